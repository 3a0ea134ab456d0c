// Short ways to ask questions in tests.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "odds/engine.h"
#include "odds/sampler.h"
#include "system/machine.h"

namespace muster::odds::testing {

inline SourceText typed(const std::string& text) { return SourceText::standalone("steps", text); }

inline lang::Procedure procedure(const std::string& id, const std::vector<std::string>& inputs,
                                 const std::string& steps) {
  lang::Procedure made{.id = id, .steps = typed(steps)};
  for (const std::string& input : inputs) made.inputs.push_back(typed(input));
  return made;
}

inline void throw_first(const Diagnostics& diagnostics) {
  if (diagnostics.has_errors()) throw Error(diagnostics.all()[0]);
}

inline lang::Library library_of(lang::Definitions definitions) {
  Diagnostics diagnostics;
  lang::Library library(std::move(definitions), diagnostics);
  throw_first(diagnostics);
  return library;
}

inline lang::Program compiled(const std::string& steps, const lang::Library& library = {}) {
  Diagnostics diagnostics;
  const std::optional<lang::Program> program = library.compile(typed(steps), {}, diagnostics);
  throw_first(diagnostics);
  if (!program) throw Error(Code::unknown_name, {}, "the steps need an unusable item");
  return *program;
}

inline Distribution odds_of(const std::string& steps, const lang::Library& library = {}, double work = 1) {
  Budget budget(work, system::stack());
  return Engine(library, budget).distribution(compiled(steps, library));
}

// "1: 1/2, 2: 1/2", or just the value if it is certain.
inline std::string shown(const Distribution& distribution) {
  if (distribution.certain() != nullptr) return lang::to_text(*distribution.certain());
  std::string text;
  for (const Outcome& outcome : distribution.outcomes) {
    text += (text.empty() ? "" : ", ") + lang::to_text(outcome.value) + ": " +
            distribution.chance(outcome).get_str();
  }
  return text;
}

inline std::string answer(const std::string& steps, const lang::Library& library = {}) {
  return shown(odds_of(steps, library));
}

inline std::string mean_of(const std::string& steps, const lang::Library& library = {}) {
  return odds_of(steps, library).mean().value_or(-999).get_str();
}

// "type at 3: message (hint)", where 3 is the column.
template <typename Work>
std::string fault_from(Work&& work) {
  try {
    work();
  } catch (const Error& error) {
    const Diagnostic& found = error.diagnostic;
    return std::string(name_of(found.code)) + " at " + std::to_string(position_of(found.span).column) + ": " +
           found.message + " (" + found.hint.text + ")";
  }
  return "no fault";
}

inline std::string fault(const std::string& steps, const lang::Library& library = {}, double work = 1) {
  return fault_from([&] { odds_of(steps, library, work); });
}

}  // namespace muster::odds::testing
