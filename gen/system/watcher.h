#pragma once

#include <filesystem>
#include <memory>
#include <set>

namespace muster::system {

// Sleeps until some files may have changed. It can wake for nothing, so look at them afterwards.
class Watcher {
 public:
  Watcher();
  ~Watcher();

  // Takes the place of those followed so far. They need not exist, and a folder stands for the names in it. A
  // change is noticed only from now on, so look at the files after this call and before wait().
  void follow(const std::set<std::filesystem::path>& paths);
  // Returns once the files have been still for a moment.
  void wait();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace muster::system
