#include "odds/call_stack.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <exception>

#include "base/strings.h"
#include "lang/limits.h"

namespace muster::odds {
namespace {

constexpr uint64_t work_of_going_deep = 100'000;
constexpr std::string_view use_a_loop = "make sure that the calls come to an end, or use `repeat` or `while`";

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
  // The question itself and the innermost call are not nested calls.
  if (calls_.size() > lang::most_nested_calls + 1) {
    throw Error(Code::limit, place,
                fmt::format("calls are nested deeper than the limit of {}", lang::most_nested_calls),
                std::string(use_a_loop));
  }
  calls_.push_back({&routine, arguments_.size()});
  arguments_.insert(arguments_.end(), arguments.begin(), arguments.end());
}

void CallStack::pop() {
  arguments_.resize(calls_.back().first_argument);
  calls_.pop_back();
}

void CallStack::clear() {
  calls_.clear();
  arguments_.clear();
}

void CallStack::refuse_for_room(const Span& place) const {
  throw Error(Code::limit, place,
              fmt::format("calls are nested {} deep, which is more than there is room for here", depth()),
              std::string(use_a_loop));
}

// The work may run on another thread, so the meter and any exception are carried across.
void CallStack::run_deep(const std::function<void()>& work, const Span& place) {
  lang::Meter carried = lang::meter;
  std::exception_ptr failure;
  budget_.depth().is_deep = true;
  const bool started = budget_.stack().run_deep([&] {
    lang::meter = carried;
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    carried = lang::meter;
  });
  lang::meter = {carried.bytes, carried.work + work_of_going_deep};
  if (!started) throw Error(Code::limit, place, "there is not enough memory for calls nested this deeply");
  if (failure) std::rethrow_exception(failure);
}

void CallStack::if_room_for(size_t levels, const Span& place, const std::function<void()>& work) {
  const Descent descent(budget_.depth(), levels);
  const auto run = [&] {
    if (budget_.stack().has_room(descent.before.levels, descent.levels)) work();
  };
  descent.before.is_deep || budget_.depth().levels <= host::Stack::ordinary_levels ? run()
                                                                                   : run_deep(run, place);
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
  clear();
  return Error(std::move(finding));
}

}  // namespace muster::odds
