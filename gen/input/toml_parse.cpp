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
    const auto correction = mend_line(text, *fault);
    if (!correction) return diagnostics.add(plain_fault(span, fault->description));
    diagnostics.add(Code::syntax, span, correction->reason, fmt::format("write: {}", trim(correction->line)));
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
