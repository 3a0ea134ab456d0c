// The output formats.
#pragma once

#include "build/request.h"
#include "output/output.h"

namespace muster::build {

using RenderedFile = output::File;

// Gives `take` each file that a volume makes in one format. Their names begin with `stem`. Several threads
// may use it at once, and the volumes must outlive it.
class Renderer {
 public:
  explicit Renderer(FormatOptions format) : format_(std::move(format)) {}

  void render(const page::Volume& volume, const std::string& stem, const output::TakeFile& take,
              Diagnostics& diagnostics);
  void render_pack(const std::string& title, const std::vector<const page::Volume*>& parts,
                   const std::string& stem, const output::TakeFile& take, Diagnostics& diagnostics);

 private:
  FormatOptions format_;
  output::PdfWriter pdf_;
};

}  // namespace muster::build
