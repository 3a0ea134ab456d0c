// How deeply the host lets calls nest.
#pragma once

namespace muster::host {

class Stack {
 public:
  virtual ~Stack() = default;
};

}  // namespace muster::host
