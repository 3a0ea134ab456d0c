// The language's built-in functions, as data for the resolver, for completion and for the manual's test.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/routine.h"

namespace muster::lang {

// One way to call a function. Those of one name differ in how many inputs they take, except for `count`.
struct Function {
  struct Parameter {
    std::string_view name;
    bool wants_list = false;  // so that dice which are already added up are refused
    bool repeats = false;     // it may be given more than once
  };

  std::string_view name;
  std::vector<Parameter> parameters;
  Value::Kind result = Value::Kind::none;  // `none` if it depends on the inputs
  // Throws Error. Null for rolls and for what reads the kit, which the sampler and the solver know by `op`.
  Value (*apply)(std::span<const Value> inputs, const Span& place) = nullptr;
  std::string_view example;
  std::string_view help;  // in Markdown
  // Only a function that the solver treats specially needs one of its own.
  Op op = Op::function;

  bool takes(size_t inputs) const;
  // "clamp(x, low, high)"
  std::string signature() const;
};

// In the manual's order.
const std::vector<Function>& functions();

}  // namespace muster::lang
