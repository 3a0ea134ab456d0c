// A workspace behind messages, for a front end in another language. studio/engine/protocol.ts has the shape
// of each request and reply.
#pragma once

#include "engine/workspace.h"

namespace muster::service {

struct Message {
  std::string json;
  std::vector<host::Bytes> parts;  // files, and other bytes that would not sit well in JSON
};

// It holds one kit, in memory. Not for sharing between threads.
class Service {
 public:
  Service(host::Host host, engine::Monitor monitor);
  ~Service();

  // A request that cannot be met gives {"failure": …}, and the service can still be used.
  Message answer(const Message& request);

 private:
  class Calls;
  std::unique_ptr<Calls> calls_;
};

}  // namespace muster::service
