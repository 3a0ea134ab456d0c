#include "input/toml_slips.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/exact.h"
#include "base/strings.h"

namespace muster::input {
namespace {

std::string with_straight_quotes(std::string_view line) {
  std::string text(line);
  for (const char* quote : {"“", "”", "„", "«", "»"}) text = replace_all(text, quote, "\"");
  // Between straight double quotes, a curly single one is an apostrophe.
  if (text.find('"') != std::string::npos) return text;
  return replace_all(replace_all(text, "‘", "'"), "’", "'");
}

std::string with_plain_spaces(std::string_view line) {
  std::string text(line);
  for (const char* space : {"\u00A0", "\u202F", "\u3000"}) text = replace_all(text, space, " ");
  return replace_all(replace_all(text, "\u200B", ""), "\uFEFF", "");
}

std::string in_quotes(std::string_view text) {
  const bool awkward = text.find_first_of("\"\\") != std::string_view::npos;
  if (awkward && text.find('\'') == std::string_view::npos) return fmt::format("'{}'", text);
  return fmt::format("\"{}\"", replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""));
}

bool is_toml_number(std::string_view text) {
  if (text.starts_with('+') || text.starts_with('-')) text.remove_prefix(1);
  const bool leading_zero = text.size() > 1 && text[0] == '0' && text[1] != '.';
  return !leading_zero && !text.starts_with('.') &&
         text.find_first_not_of("0123456789.") == std::string::npos && parse_rational(text);
}

// A value that was written with no quotes, as TOML wants it.
std::string as_toml_value(std::string_view bare) {
  std::string lowered = lower_case(bare);
  if (lowered == "true" || lowered == "false") return lowered;
  std::string number = replace_all(replace_all(bare, "−", "-"), ",", ".");
  if (number.ends_with('"')) number.pop_back();
  if (number.starts_with('.')) number.insert(0, "0");
  const bool thousands = bare.size() > 4 && bare[bare.size() - 4] == ',';
  if (thousands && is_toml_number(replace_all(bare, ",", ""))) return replace_all(bare, ",", "");
  return is_toml_number(number) ? number : in_quotes(bare);
}

// Quotes each bare value in a list or inline table.
std::string with_items_quoted(std::string_view line) {
  std::string mended;
  while (!line.empty() && line[0] != '#') {
    size_t end = 1;
    if (line[0] == '"' || line[0] == '\'') {
      end = std::min(line.find(line[0], 1), line.size() - 1) + 1;
    } else if (std::string_view("[]{},= \t").find(line[0]) == std::string_view::npos) {
      end = std::min(line.find_first_of("[]{},=#"), line.size());
      if (!line.substr(end).starts_with('=')) {
        const std::string_view bare = trim(line.substr(0, end));
        mended += as_toml_value(bare);
        line.remove_prefix(bare.empty() ? end : bare.data() + bare.size() - line.data());
        continue;
      }
    }
    mended += line.substr(0, end);
    line.remove_prefix(end);
  }
  return mended.append(line);
}

// Corrections that take all that follows the `=` as one value.
void add_whole_value(std::string_view line, std::vector<Correction>& corrections) {
  const size_t sign = line.find_first_of("=:");
  if (sign == std::string_view::npos) return;
  const std::string_view key = trim(line.substr(0, sign));
  const std::string_view rest = line.substr(sign + 1);
  const std::string_view value = trim(rest.substr(0, rest.find(" #")));
  if (key.empty() || value.empty() || key.find_first_of("[{") != std::string_view::npos) return;
  const auto add = [&](std::string_view name, std::string_view mended, const char* reason) {
    corrections.push_back({fmt::format("{} = {}", name, mended), reason});
  };
  if (const size_t slashes = value.find(" //"); slashes != std::string_view::npos)
    add(key, fmt::format("{} #{}", value.substr(0, slashes), value.substr(slashes + 3)),
        "a comment starts with #");
  if (line[sign] == '=' && (value.ends_with(';') || value.ends_with(',')))
    add(key, value.substr(0, value.size() - 1), "nothing may follow the value");
  if (line[sign] == ':') add(key, value, "a key is followed by =, not by a colon");
  add(replace_all(key, " ", "_"), value, "a key cannot hold spaces");
  if (value[0] == '[' || value[0] == '{' || value.starts_with("'''") || value.starts_with(R"(""")")) return;
  if (value[0] != '"' && value[0] != '\'') {
    const std::string mended = as_toml_value(value);
    add(key, mended,
        mended.find_first_of("\"'") == 0 ? "this value needs quotes"
                                         : "TOML cannot read this value as it is written");
  } else if (value.size() > 1 && value.back() == value[0]) {
    add(key, in_quotes(value.substr(1, value.size() - 2)), "a quote or backslash inside this text breaks it");
  } else {
    add(key, in_quotes(value.substr(1)), "this text has no closing quote");
  }
}

}  // namespace

std::vector<Correction> corrections_of(std::string_view line) {
  const std::string spaced = with_plain_spaces(line);
  const std::string straight = with_straight_quotes(spaced);
  std::vector<Correction> corrections = {
      {spaced, "this line holds an invisible character or a no-break space"},
      {straight, "TOML needs straight quotes, not curly ones"}};
  if (trim(straight).starts_with("//"))
    corrections.push_back({"#" + std::string(trim(straight).substr(2)), "a comment starts with #"});
  corrections.push_back(
      {replace_all(replace_all(straight, ", }", " }"), ",}", "}"), "no comma may come before a }"});
  add_whole_value(straight, corrections);
  const bool is_heading = trim(straight).starts_with('[') && straight.find(',') == std::string::npos;
  if (!is_heading) corrections.push_back({with_items_quoted(straight), "a value here needs quotes"});
  std::erase_if(corrections, [&](const Correction& correction) {
    return trim(correction.line) == trim(line) && spaced == line;
  });
  return corrections;
}

}  // namespace muster::input
