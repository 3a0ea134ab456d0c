#include "odds/call_stack.h"

#include <fmt/format.h>
#include <pthread.h>

#include <algorithm>
#include <bit>
#include <exception>

#include "base/strings.h"
#include "lang/limits.h"

namespace muster::odds {
namespace {

constexpr size_t height_of_a_call = 12;
constexpr size_t most_height_on_own_stack = 1000;
// Only the part that is used takes memory.
constexpr size_t large_stack_bytes = size_t{384} << 20;
constexpr size_t large_stack_margin = size_t{16} << 20;
constexpr uint64_t work_of_a_thread = 100'000;

uintptr_t stack_position() { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)); }

[[noreturn]] void refuse_depth(const Span& place) {
  throw Error(Code::limit, place,
              fmt::format("calls are nested deeper than the limit of {}", lang::most_nested_calls),
              "make sure that the calls come to an end, or use `repeat` or `while`");
}

// Runs `work` on a thread with a large stack, and waits for it. Returns whether the thread could start.
bool run_on_large_stack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, large_stack_bytes);
  const auto start = [](void* task) -> void* {
    (*static_cast<std::function<void()>*>(task))();
    return nullptr;
  };
  pthread_t thread{};
  const bool started = pthread_create(&thread, &attributes, start, &work) == 0;
  if (started) pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return started;
}

}  // namespace

std::string describe_call(const lang::Routine& routine, Row arguments) {
  std::vector<std::string> parts;
  for (size_t i = 0; i < arguments.size(); ++i) {
    parts.push_back(routine.parameters[i] + (routine.id.empty() ? " = " : ": ") +
                    lang::brief_text(arguments[i]));
  }
  return routine.id.empty() ? join(parts, ", ") : fmt::format("{}({})", routine.id, join(parts, ", "));
}

void CallStack::push(const lang::Routine& routine, Row arguments, const Span& place) {
  // Looking back to one call only, at a depth that doubles, finds any cycle within three turns of it.
  if (!calls_.empty()) {
    const Call& earlier = calls_[std::bit_floor(calls_.size()) - 1];
    if (earlier.routine == &routine && std::ranges::equal(arguments_of(earlier), arguments)) {
      throw Error(Code::never_ends, place, "this call comes back to itself with the same inputs",
                  "for something that is rolled again until it is settled, use `while`");
    }
  }
  const bool out_of_room =
      large_stack_top_ != 0 && large_stack_top_ - stack_position() > large_stack_bytes - large_stack_margin;
  // The question itself and the innermost call are not nested calls.
  if (calls_.size() > lang::most_nested_calls + 1 || out_of_room) refuse_depth(place);
  calls_.push_back({&routine, arguments_.size()});
  arguments_.insert(arguments_.end(), arguments.begin(), arguments.end());
  height_ += routine.height + height_of_a_call;
}

void CallStack::pop() {
  height_ -= routine().height + height_of_a_call;
  arguments_.resize(calls_.back().first_argument);
  calls_.pop_back();
}

bool CallStack::needs_large_stack() const {
  return large_stack_top_ == 0 && height_ > most_height_on_own_stack;
}

void CallStack::on_large_stack(const std::function<void()>& work, const Span& place) {
  lang::Meter carried = lang::meter;
  std::exception_ptr failure;
  const bool started = run_on_large_stack([&] {
    lang::meter = carried;
    large_stack_top_ = stack_position();
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    large_stack_top_ = 0;
    carried = lang::meter;
  });
  lang::meter = {carried.bytes, carried.work + work_of_a_thread};
  if (!started) throw Error(Code::limit, place, "there is not enough memory for calls nested this deeply");
  if (failure) std::rethrow_exception(failure);
}

Error CallStack::explained(const Error& error) {
  Diagnostic finding = error.diagnostic;
  const auto is_named = [](const Call& call) { return !call.routine->id.empty(); };
  const auto outermost = std::ranges::find_if(calls_, is_named);
  if (outermost != calls_.end()) {
    const Call& innermost = *std::find_if(calls_.rbegin(), calls_.rend(), is_named);
    finding.message += ", in " + describe_call(*innermost.routine, arguments_of(innermost));
    if (&innermost != &*outermost) {
      finding.message += ", reached from " + describe_call(*outermost->routine, arguments_of(*outermost));
    }
  }
  if (!calls_.empty() && !is_named(calls_[0]) && !calls_[0].routine->parameters.empty()) {
    finding.message += ", with " + describe_call(*calls_[0].routine, arguments_of(calls_[0]));
  }
  *this = {};
  return Error(std::move(finding));
}

}  // namespace muster::odds
