#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/strings.h"
#include "base/utf8.h"
#include "input/toml.h"
#include "input/toml_scan.h"
#include "input/toml_slips.h"

namespace muster::input {
namespace {

// Turns the parser's lines and columns into offsets, in constant time however long a line is.
class Offsets {
 public:
  explicit Offsets(std::string_view text) {
    for (size_t at = 0; at < text.size();) {
      characters_.push_back(at);
      if (next_character(text, at) == '\n') line_starts_.push_back(characters_.size());
    }
    characters_.push_back(text.size());
  }

  size_t operator()(const toml::source_position& position) const {
    const size_t line = std::clamp<size_t>(position.line, 1, line_starts_.size());
    const size_t last = line < line_starts_.size() ? line_starts_[line] - 1 : characters_.size() - 1;
    return characters_[std::min(line_starts_[line - 1] + std::max<size_t>(position.column, 1) - 1, last)];
  }

 private:
  std::vector<uint32_t> characters_;
  std::vector<uint32_t> line_starts_ = {0};
};

class TreeBuilder {
 public:
  explicit TreeBuilder(std::shared_ptr<const SourceFile> file)
      : file_(std::move(file)), offsets_(file_->text) {}

  TomlValue build(const toml::node& node, const std::string& key) const {
    const size_t begin = offsets_(node.source().begin);
    TomlValue value{.key = key, .source = {"", {file_, begin, std::min(begin + 1, file_->text.size())}}};
    if (const auto* table = node.as_table()) {
      add_members(*table, value);
    } else if (const auto* array = node.as_array()) {
      value.kind = TomlValue::Kind::list;
      value.items.reserve(array->size());
      for (const toml::node& item : *array) value.items.push_back(build(item, key));
    } else if (const auto* string = node.as_string()) {
      value.kind = TomlValue::Kind::text;
      value.source = locate_string(file_, begin, string->get());
    } else {
      read_scalar(node, begin, value);
    }
    return value;
  }

 private:
  void add_members(const toml::table& table, TomlValue& value) const {
    for (const auto& [name, member] : table) {
      TomlValue& item = value.items.emplace_back(build(member, std::string(name.str())));
      const size_t begin = offsets_(name.source().begin);
      item.key_span = {file_, begin, std::min(begin + item.key.size(), file_->text.size())};
    }
    std::ranges::stable_sort(value.items, {}, [](const TomlValue& item) { return item.key_span.begin; });
  }

  // Numbers are read from their text, because 0.1 must be exactly a tenth and +1 must print as typed.
  void read_scalar(const toml::node& node, size_t begin, TomlValue& value) const {
    const std::string& text = file_->text;
    const size_t end = std::min(text.find_first_of(",]}# \t\n", begin), text.size());
    std::string typed = replace_all(std::string_view(text).substr(begin, end - begin), "_", "");
    if (node.is_integer() && !parse_rational(typed)) typed = std::to_string(node.as_integer()->get());
    if (node.is_floating_point() && !parse_rational(typed)) {
      throw Error(Code::type, {file_, begin, end}, fmt::format("{} is not an exact number", typed),
                  "write an ordinary number, or put text between quotes");
    }
    using Kind = TomlValue::Kind;
    value.kind = node.is_boolean() ? Kind::boolean : node.is_number() ? Kind::number : Kind::text;
    value.source = {std::move(typed), {file_, begin, end}};
  }

  std::shared_ptr<const SourceFile> file_;
  Offsets offsets_;
};

struct Fault {
  toml::source_position position;
  std::string description;
};

std::optional<Fault> parse_into(std::string_view text, toml::table& table) {
  try {
    table = toml::parse(text);
    return std::nullopt;
  } catch (const toml::parse_error& error) {
    return Fault{error.source().begin, std::string(error.description())};
  }
}

bool is_redefinition(const std::string& description) {
  return description.find("redefine") != std::string::npos;
}

// Names the first definition: the parser's message gives only the second.
Diagnostic redefinition(const Span& span, const std::string& description) {
  const size_t open = description.find('\'');
  const std::string name = description.substr(open + 1, description.find('\'', open + 1) - open - 1);
  const std::string_view line = trim(line_of(span));
  const std::string_view start = trim(line.substr(0, line.find_first_of("=#")));
  const std::string_view text = span.file->text;
  const auto offset = [&](std::string_view part) { return static_cast<size_t>(part.data() - text.data()); };
  std::string first;
  for (const std::string_view earlier : split(text.substr(0, offset(line)), '\n')) {
    const std::string_view its_start = trim(earlier.substr(0, earlier.find_first_of("=#")));
    if (its_start == start)
      first = ", first at " + place_name({span.file, offset(its_start), offset(its_start)});
  }
  const bool whole_line = !first.empty();
  return {Code::duplicate, whole_line ? Span{span.file, offset(start), offset(start) + start.size()} : span,
          fmt::format("'{}' is defined twice{}", name, first), "rename or remove one of them"};
}

Diagnostic plain_fault(const Span& span, const std::string& description) {
  if (is_redefinition(description)) return redefinition(span, description);
  const size_t colon = description.find(": ");
  const std::string detail = colon == std::string::npos ? description : description.substr(colon + 2);
  const char* hint = "a line is a [heading] or key = value, with text between straight quotes";
  if (description.find("array") != std::string::npos)
    hint = "look for a missing comma or ], here or just above";
  if (description.find("inline table") != std::string::npos)
    hint = "a { … } stays on one line, with commas between its keys";
  if (description.find("string") != std::string::npos)
    hint = "close the quotes; text of several lines goes between ''' and '''";
  if (detail.starts_with("expected value")) hint = "give a value after the =, on the same line";
  if (span.begin < span.file->text.size() &&
      static_cast<unsigned char>(span.file->text[span.begin]) >= 0x80 &&
      description.find("key") != std::string::npos)
    hint = "keys and ids use only the letters A to Z, digits and _; put the full name in 'title'";
  return {Code::syntax, span, "this is not valid TOML: " + detail, hint};
}

// Mends the faulty line in `text`, if some correction takes the parser past it.
std::optional<Correction> mend_line(std::string& text, const Fault& fault) {
  constexpr size_t longest_line = 2000;
  const size_t at = Offsets(text)(fault.position);
  const size_t begin = std::string_view(text).substr(0, at).rfind('\n') + 1;
  const size_t end = std::min(text.find('\n', begin), text.size());
  if (end - begin > longest_line || is_redefinition(fault.description)) return std::nullopt;
  for (const Correction& correction : corrections_of(std::string_view(text).substr(begin, end - begin))) {
    std::string mended = text.substr(0, begin) + correction.line + text.substr(end);
    toml::table ignored;
    const auto next = parse_into(mended, ignored);
    if (next && next->position.line <= fault.position.line) continue;
    text = std::move(mended);
    return correction;
  }
  return std::nullopt;
}

// The last line before the one at `at` that is not blank, without its comment.
std::string_view line_above(std::string_view text, size_t at) {
  for (size_t end = text.substr(0, at).rfind('\n'); end != std::string_view::npos;) {
    const size_t start = text.substr(0, end).rfind('\n');
    const std::string_view line = trim(text.substr(start + 1, end - start - 1));
    if (!line.empty() && line[0] != '#') return trim(line.substr(0, line.find(" #")));
    end = start;
  }
  return {};
}

// A row that follows another with no comma between them. The fault is at the end of the line above.
bool mend_missing_comma(std::string& text, const Fault& fault, const std::shared_ptr<const SourceFile>& file,
                        Diagnostics& diagnostics) {
  if (fault.description.find("expected comma or closing ']'") == std::string::npos) return false;
  const size_t at = Offsets(text)(fault.position);
  const size_t begin = std::string_view(text).substr(0, at).rfind('\n') + 1;
  const std::string_view line = trim(std::string_view(text).substr(begin, text.find('\n', at) - begin));
  // A heading or a key here means that the list was never closed.
  const bool is_item = line.starts_with('{') || line.starts_with('"') ||
                       (line.starts_with('[') && line.find(',') != std::string_view::npos);
  const std::string_view above = line_above(text, at);
  const std::string_view written = line_above(file->text, Offsets(file->text)(fault.position));
  const bool ends_item = above.ends_with(']') || above.ends_with('}') || above.ends_with('"');
  if (!is_item || line.data() != text.data() + at || !ends_item || written.empty()) return false;
  const size_t end = written.data() + written.size() - file->text.data();
  diagnostics.add(Code::syntax, {file, end - 1, end}, "a comma is missing after this",
                  {fmt::format("write: {},", above), {std::string(written), std::string(above) + ","}});
  text.insert(above.data() + above.size() - text.data(), ",");
  return true;
}

// Whether the text that this line leaves open ends on a later one, before any other key or heading.
bool runs_over_lines(const Span& span) {
  const std::string_view text = span.file->text;
  if (span.begin >= text.size() || text[span.begin] != '\n') return false;
  const size_t quote = text.find('"', span.begin);
  if (quote == std::string_view::npos ||
      !trim(text.substr(quote + 1, text.find('\n', quote) - quote)).empty())
    return false;
  return text.substr(span.begin, quote - span.begin).find('=') == std::string_view::npos;
}

// Carries on in a corrected copy, so that one run reports every slip.
void report_faults(const std::shared_ptr<const SourceFile>& file, Fault first, Diagnostics& diagnostics,
                   ValueAllowance& allowance) {
  // Each slip costs a few more parses of the file.
  const size_t most_slips = std::clamp<size_t>(1'000'000 / (file->text.size() + 1), 1, 30);
  const Offsets offsets(file->text);
  std::string text = file->text;
  std::optional<Fault> fault = std::move(first);
  for (size_t slips = 0; fault && slips < most_slips; ++slips) {
    const size_t at = offsets(fault->position);
    const Span span{file, at, at};
    if (fault->description.find("string") != std::string::npos && runs_over_lines(span)) {
      return diagnostics.add(Code::syntax, span, "text between ordinary quotes must end on the same line",
                             "put text of several lines between ''' and '''");
    }
    if (!mend_missing_comma(text, *fault, file, diagnostics)) {
      const auto correction = mend_line(text, *fault);
      if (!correction) return diagnostics.add(plain_fault(span, fault->description));
      diagnostics.add(
          Code::syntax, span, correction->reason,
          {fmt::format("write: {}", trim(correction->line)), {std::string(line_of(span)), correction->line}});
    }
    check_toml_size(std::make_shared<const SourceFile>(SourceFile{file->name, text}), allowance);
    toml::table ignored;
    fault = parse_into(text, ignored);
  }
}

}  // namespace

std::optional<TomlValue> parse_toml(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics,
                                    ValueAllowance& allowance) {
  std::optional<TomlValue> tree;
  diagnostics.attempt([&] {
    check_toml_size(file, allowance);
    toml::table table;
    if (auto fault = parse_into(file->text, table)) {
      report_faults(file, std::move(*fault), diagnostics, allowance);
    } else {
      tree = TreeBuilder(file).build(table, "");
    }
  });
  return tree;
}

std::optional<TomlValue> parse_toml(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics) {
  ValueAllowance allowance;
  return parse_toml(file, diagnostics, allowance);
}

}  // namespace muster::input
