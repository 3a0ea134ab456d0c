#include "base/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster {
namespace {

struct CodeInfo {
  Code code;
  std::string_view name;
  Severity severity;
};

constexpr auto code_table = std::to_array<CodeInfo>({
    {Code::syntax, "syntax", Severity::error},
    {Code::encoding, "encoding", Severity::error},
    {Code::missing_file, "missing-file", Severity::error},
    {Code::unknown_key, "unknown-key", Severity::error},
    {Code::missing_key, "missing-key", Severity::error},
    {Code::unknown_name, "unknown-name", Severity::error},
    {Code::duplicate, "duplicate", Severity::error},
    {Code::type, "type", Severity::error},
    {Code::limit, "limit", Severity::error},
    {Code::table_shape, "table-shape", Severity::error},
    {Code::table_overlap, "table-overlap", Severity::error},
    {Code::table_gap, "table-gap", Severity::error},
    {Code::off_table, "off-table", Severity::error},
    {Code::never_ends, "never-ends", Severity::error},
    {Code::example_failed, "example-failed", Severity::error},
    {Code::secret_leak, "secret-leak", Severity::error},
    {Code::overflow, "overflow", Severity::error},
    {Code::wrong_total, "wrong-total", Severity::error},
    {Code::illegal_roster, "illegal-roster", Severity::error},
    {Code::off_map, "off-map", Severity::error},
    {Code::output, "output", Severity::error},
    {Code::unreachable_row, "unreachable-row", Severity::warning},
    {Code::not_monotonic, "not-monotonic", Severity::warning},
    {Code::missing_glyph, "missing-glyph", Severity::warning},
    {Code::missing_font, "missing-font", Severity::warning},
    {Code::no_effect, "no-effect", Severity::warning},
    {Code::no_match, "no-match", Severity::warning},
    {Code::unused, "unused", Severity::warning},
    {Code::stale_accept, "stale-accept", Severity::warning},
    {Code::low_resolution, "low-resolution", Severity::warning},
    {Code::unsafe_zone, "unsafe-zone", Severity::warning},
    {Code::not_printed, "not-printed", Severity::warning},
    {Code::sampled, "sampled", Severity::note},
    {Code::summed_dice, "summed-dice", Severity::note},
    {Code::assumed, "assumed", Severity::note},
    {Code::unbridged, "unbridged", Severity::note},
    {Code::moved_aside, "moved-aside", Severity::note},
    {Code::withdrawn, "withdrawn", Severity::note},
});

// A file of nothing but faults must not take minutes to report.
constexpr size_t most_findings = 500;

const CodeInfo& info_of(Code code) { return *std::ranges::find(code_table, code, &CodeInfo::code); }

std::string_view skip_characters(std::string_view text, size_t count) {
  size_t at = 0;
  for (; count > 0 && at < text.size(); --count) next_character(text, at);
  return text.substr(at);
}

// The source line with a caret under the fault. A long line is cut to the part around it.
std::string render_excerpt(const Span& span, std::string_view paint, std::string_view plain) {
  constexpr size_t width = 110;
  constexpr size_t lead_in = 40;
  const Position at = position_of(span);
  const size_t skipped = at.column > width - lead_in ? at.column - lead_in : 0;
  const std::string_view rest = skip_characters(line_of(span), skipped);
  const std::string_view cut = skip_characters(rest, width);
  const std::string line =
      fmt::format("{}{}{}", skipped > 0 ? "…" : "", printable(rest.substr(0, rest.size() - cut.size())),
                  cut.empty() ? "" : "…");
  const size_t indent = at.column - 1 - skipped + (skipped > 0 ? 1 : 0);
  const std::string_view text = span.file->text;
  const std::string_view marked = text.substr(std::min(span.begin, text.size()), span.end - span.begin);
  const size_t carets =
      std::clamp<size_t>(count_characters(marked.substr(0, marked.find('\n'))), 1, width - indent);
  return fmt::format("{:>5} | {}\n      | {}{}{}{}\n", at.line, line, std::string(indent, ' '), paint,
                     std::string(carets, '^'), plain);
}

std::string key_of(const Span& span) {
  return span ? fmt::format("{}:{}:{}", span.file->name, span.file->sheet, span.begin) : "";
}

// Empty if no other finding can have the same. In a spreadsheet, what one remedy mends has one cause.
std::string cause_of(const Diagnostic& finding) {
  if (finding.row) return fmt::format("{} {}", name_of(finding.code), key_of(finding.span));
  if (!finding.span || !is_sheet(finding.span.file->name)) return {};
  return fmt::format("{} {} {}", name_of(finding.code), key_of({finding.span.file}),
                     finding.hint.empty() ? finding.message : finding.hint.text);
}

}  // namespace

std::string full_message(const Diagnostic& finding) {
  constexpr size_t most_listed = 5;
  const std::vector<Span>& rows = finding.other_rows;
  if (rows.empty()) return finding.message;
  std::vector<std::string> lines;
  size_t listed = 0;
  for (; listed < std::min(rows.size(), most_listed) && rows[listed].file->name == rows[0].file->name;
       ++listed) {
    const std::string line = std::to_string(position_of(rows[listed]).line);
    if (lines.empty() || lines.back() != line) lines.push_back(line);
  }
  const bool is_elsewhere = !finding.span || finding.span.file->name != rows[0].file->name;
  return fmt::format("{} (and {} more, on {}{} {}{}{})", finding.message, rows.size(),
                     rows[0].file->sheet.empty() ? "line" : "row", lines.size() > 1 ? "s" : "",
                     join(lines, ", "), listed < rows.size() ? "…" : "",
                     is_elsewhere ? " of " + rows[0].file->name : "");
}

std::string_view name_of(Code code) { return info_of(code).name; }

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "note";
}

Severity severity_of(Code code) { return info_of(code).severity; }

std::vector<std::string> code_names() {
  std::vector<std::string> names;
  for (const CodeInfo& info : code_table) names.emplace_back(info.name);
  return names;
}

std::optional<Code> code_named(std::string_view name) {
  const auto found = std::ranges::find(code_table, name, &CodeInfo::name);
  return found == code_table.end() ? std::nullopt : std::optional(found->code);
}

// The typed text lies within the finding's span, which may take in its quotes, or else around it, as a whole
// line does.
std::optional<Edit> suggested_edit(const Diagnostic& finding) {
  const Span& span = finding.span;
  if (!span || !span.file->sheet.empty() || !finding.hint.replacement ||
      finding.hint.replacement->typed.empty())
    return std::nullopt;
  const auto& [typed, meant] = *finding.hint.replacement;
  const std::string_view text = span.file->text;
  const auto find_in = [&, wanted = lower_case(typed)](size_t begin, size_t end) {
    const size_t at = lower_case(text.substr(std::min(begin, text.size()), end - begin)).rfind(wanted);
    return at == std::string::npos ? at : begin + at;
  };
  size_t at = find_in(span.begin, span.end);
  if (at == std::string::npos)
    at = find_in(span.begin - std::min(span.begin, typed.size()), span.begin + typed.size());
  if (at == std::string::npos) return std::nullopt;
  return Edit{{span.file, at, at + typed.size()}, meant};
}

void Diagnostics::add_row(const std::string& cause, const Span& row) {
  if (seen_.insert(cause + key_of(row)).second) findings_[by_cause_.at(cause)].other_rows.push_back(row);
}

void Diagnostics::add(Diagnostic finding) {
  const std::string cause = cause_of(finding);
  const Span row = finding.row ? finding.row : finding.span;
  const std::vector<Span> other_rows =
      cause.empty() ? std::vector<Span>() : std::exchange(finding.other_rows, {});
  if (by_cause_.contains(cause)) {
    add_row(cause, row);
  } else {
    const bool first_error = finding.severity == Severity::error && !has_errors_;
    if (findings_.size() >= most_findings && !first_error) return;
    if (!seen_.insert(key_of(finding.span) + finding.message).second) return;
    has_errors_ = has_errors_ || first_error;
    findings_.push_back(std::move(finding));
    if (cause.empty()) return;
    by_cause_[cause] = findings_.size() - 1;
    seen_.insert(cause + key_of(row));
  }
  for (const Span& other : other_rows) add_row(cause, other);
}

void Diagnostics::add(Code code, Span span, std::string message, Hint hint) {
  add({code, std::move(span), std::move(message), std::move(hint)});
}

void Diagnostics::merge(const Diagnostics& other) {
  for (const Diagnostic& finding : other.findings_) add(finding);
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  std::vector<Diagnostic> ordered = findings_;
  std::ranges::stable_sort(ordered, {}, [](const Diagnostic& finding) {
    const Span& span = finding.span;
    return std::tuple(!span, span ? std::string_view(span.file->name) : "", span.begin);
  });
  return ordered;
}

Diagnostics Diagnostics::errors() const {
  Diagnostics errors;
  for (const Diagnostic& finding : findings_) {
    if (finding.severity == Severity::error) errors.add(finding);
  }
  return errors;
}

size_t Diagnostics::count(Severity severity) const {
  return std::ranges::count(findings_, severity, &Diagnostic::severity);
}

std::string render(const Diagnostic& finding, bool colour) {
  static constexpr std::array<std::string_view, 3> paints = {"\033[1;36m", "\033[1;33m", "\033[1;31m"};
  const std::string_view paint = colour ? paints[static_cast<size_t>(finding.severity)] : "";
  const std::string_view plain = colour ? "\033[0m" : "";
  std::string text = finding.span ? printable(place_name(finding.span)) + ": " : "";
  text += fmt::format("{}{}{}: {} [{}]\n", paint, name_of(finding.severity), plain,
                      printable(full_message(finding)), name_of(finding.code));
  if (finding.span) text += render_excerpt(finding.span, paint, plain);
  if (!finding.hint.empty()) text += fmt::format("      hint: {}\n", printable(finding.hint.text));
  return text;
}

}  // namespace muster
