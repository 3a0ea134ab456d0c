// Findings about a kit: what is wrong, where, and what to do about it.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/hint.h"
#include "base/source.h"

namespace muster {

enum class Severity { note, warning, error };

// Each has an entry in docs/checks.md. Names and severities are in diagnostic.cpp.
enum class Code {
  syntax,
  encoding,
  missing_file,
  unknown_key,
  missing_key,
  unknown_name,
  duplicate,
  type,
  limit,
  table_shape,
  table_overlap,
  table_gap,
  off_table,
  never_ends,
  example_failed,
  secret_leak,
  overflow,
  wrong_total,
  illegal_roster,
  off_map,
  output,
  unreachable_row,
  not_monotonic,
  missing_glyph,
  missing_font,
  no_effect,
  no_match,
  unused,
  stale_accept,
  low_resolution,
  unsafe_zone,
  not_printed,
  sampled,
  summed_dice,
  assumed,
  unbridged,
  moved_aside,
  withdrawn,
};

std::string_view name_of(Code code);
std::string_view name_of(Severity severity);
Severity severity_of(Code code);
std::vector<std::string> code_names();
std::optional<Code> code_named(std::string_view name);

struct Diagnostic {
  Code code = Code::syntax;
  Span span;
  std::string message;  // lower case, no full stop, names in 'single quotes'
  Hint hint;
  Severity severity = severity_of(code);
  // Where the fault is in something that rows share, such as a deck's front: the row that met it.
  Span row;
  std::vector<Span> other_rows;  // that have the same fault, and get no finding of their own
};

// The message, and the other rows.
std::string full_message(const Diagnostic& finding);

// A change to a file that would probably mend a finding.
struct Edit {
  Span span;
  std::string text;
};
std::optional<Edit> suggested_edit(const Diagnostic& finding);

// Thrown where work cannot go on. Whoever can carry on with the next item catches it and records it.
class Error : public std::exception {
 public:
  explicit Error(Diagnostic finding) : diagnostic(std::move(finding)) {}
  Error(Code code, Span span, std::string message, Hint hint = {})
      : diagnostic{code, std::move(span), std::move(message), std::move(hint)} {}
  const char* what() const noexcept override { return diagnostic.message.c_str(); }

  Diagnostic diagnostic;
};

// Thrown when the caller has asked for work to stop. It says nothing about the kit, so it is never recorded.
class Stopped : public std::exception {
 public:
  const char* what() const noexcept override { return "stopped"; }
};

// The findings of one run, each kept once. Those with one cause are one finding, however many rows they
// touch. Not for sharing between threads: give each its own and merge.
class Diagnostics {
 public:
  void add(Diagnostic finding);
  void add(Code code, Span span, std::string message, Hint hint = {});
  void merge(const Diagnostics& other);

  // Runs `work`, and records the error that stops it, if one does. Returns whether it finished.
  template <typename Work>
  bool attempt(Work&& work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      add(error.diagnostic);
      return false;
    }
  }

  const std::vector<Diagnostic>& all() const { return findings_; }
  // By file, then by place.
  std::vector<Diagnostic> sorted() const;
  Diagnostics errors() const;
  size_t count(Severity severity) const;
  bool has_errors() const { return has_errors_; }

 private:
  void add_row(const std::string& cause, const Span& row);

  std::vector<Diagnostic> findings_;
  std::unordered_set<std::string> seen_;
  std::unordered_map<std::string, size_t> by_cause_;
  bool has_errors_ = false;
};

// The place, message, source line with its caret, and hint, safe for a terminal.
std::string render(const Diagnostic& finding, bool colour = false);

}  // namespace muster
