// From a run's aids to the files of one format.
#pragma once

#include "engine/formats.h"
#include "engine/print/pack.h"

namespace muster::engine {

class Export {
 public:
  // The request must have a format.
  Export(const RenderRequest& request, const FileSink& sink, view::Model& model, const Design& design,
         const host::Files& own, std::string kit_name);

  // What the run must make of an aid.
  Need need_of(const aids::Entry& aid) const;
  // Gives the findings of the exporter, and any secret words that it let through.
  Diagnostics write(const std::vector<MadeAid>& aids, const host::Executor& executor, const Monitor& monitor,
                    output::Cache& cache) const;

 private:
  // One file, or set of files: an aid, or an audience's pack.
  struct Job {
    std::string kind, audience, stem;
    std::vector<const MadeAid*> parts;
    size_t secret_parts = 0;  // at the front of a pack
    size_t deck_number = 0;
  };

  bool is_usual() const { return &format_ == all_formats().data(); }
  bool is_for(const std::string& audience) const {
    return request_.audience.empty() || request_.audience == audience;
  }
  bool wants_single(const aids::Entry& aid) const;
  bool wants_packs() const;
  bool leaves_out(const aids::Entry& aid) const;
  Job job_for(Pack pack) const;
  std::vector<Job> jobs_for(const std::vector<MadeAid>& aids) const;
  output::Sink sink_for(const Job& job, Diagnostics& diagnostics) const;
  output::Pages pages_for(const Job& job) const;
  DocumentPack documents_of(const Job& job) const;
  void write_job(const Job& job, output::Cache& cache, Diagnostics& diagnostics) const;
  TableExporter* table_exporter() const;
  void write_table(const Pack& pack, output::Cache& cache, Diagnostics& diagnostics) const;
  Diagnostics write_views(ViewExporter& exporter) const;

  const RenderRequest& request_;
  const Format& format_;
  const FileSink& sink_;
  view::Model& model_;
  const Design& design_;
  const host::Files& own_;
  std::string kit_name_;
  std::vector<game::Viewer> viewers_;
};

}  // namespace muster::engine
