// The service's door in the WebAssembly build. studio/engine/worker.ts stands on the other side.
#include "service/service.h"
#include "system/machine.h"

extern "C" {

// Part 0 of a message is its JSON. The size of a part that the request lacks is -1.
int muster_request_size(int part);
void muster_take_request(int part, char* into);
void muster_reply(const char* part, size_t size);
void muster_progress(int stage, double share);

// Answers the request that JavaScript has ready.
[[gnu::used]] void muster_serve() {
  using namespace muster;
  static service::Service service(system::machine(), {[](engine::Monitor::Stage stage, double share) {
                                    muster_progress(static_cast<int>(stage), share);
                                  }});
  const auto take = [](int part) {
    std::string bytes(muster_request_size(part), '\0');
    muster_take_request(part, bytes.data());
    return bytes;
  };
  service::Message request{take(0)};
  for (int part = 1; muster_request_size(part) >= 0; ++part)
    request.parts.push_back(host::Bytes::of(take(part)));
  const service::Message reply = service.answer(request);
  muster_reply(reply.json.data(), reply.json.size());
  for (const host::Bytes& part : reply.parts) muster_reply(part.view.data(), part.view.size());
}
}
