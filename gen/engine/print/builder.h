// What a workspace keeps from one run to the next, so that an edit costs only the tasks that read it.
#pragma once

#include "check/mechanics.h"
#include "engine/print/design.h"
#include "output/output.h"

namespace muster::engine {

// A pure function's record. Its result holds for as long as its reads do.
struct Task {
  view::Record record;
  bool is_sound = false;  // it ran to its end without an error; nothing else is used again
};

struct MechanicsTask : Task {
  check::MechanicsReport report;
};

struct AidTask : Task {
  aids::Entry entry;
  bool has_content = false;
  std::string title;
  aids::Packed packed = aids::Packed::for_players;
  size_t characters = 0;
  Digest catalogue;
  std::shared_ptr<const page::Volume> volume;  // null until it is laid out without errors
  Diagnostics layout_findings;
};

// Tasks are known by their audience, its side, their maker, stem and subject.
using TaskKey = std::tuple<std::string, std::string, const aids::Maker*, std::string, std::string>;

class Builder {
 public:
  explicit Builder(const host::Host& host) : exports(host) {}

  // Every aid rests on the design, so a new one ends them all.
  std::unique_ptr<Design> design;
  Digest game;
  MechanicsTask mechanics;
  std::map<TaskKey, Task> examples;
  std::map<TaskKey, std::shared_ptr<AidTask>> aids;
  output::Cache exports;
};

}  // namespace muster::engine
