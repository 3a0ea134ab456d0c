// What spreadsheets do to the numbers and ranges typed into them.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/diagnostic.h"
#include "base/strings.h"
#include "input/csv.h"

namespace muster::input {
namespace {

bool is_whole_number(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

bool is_month(std::string_view word) {
  static constexpr auto months = std::to_array<std::string_view>(
      {"jan",  "feb",  "mar",  "apr", "may", "jun", "jul", "aug",  "sep",  "oct",  "nov",
       "dec",  "sept", "mrz",  "mär", "mai", "okt", "dez", "janv", "févr", "mars", "avr",
       "juin", "juil", "août", "déc", "ene", "abr", "ago", "dic",  "mrt",  "mei"});
  return std::ranges::find(months, lower_case(word)) != months.end();
}

// A spreadsheet gives a range the present year, and writes it with dashes, slashes or points.
bool is_meant_as_date(std::string_view text) {
  for (size_t at = 0; at + 4 <= text.size(); ++at) {
    if (is_whole_number(text.substr(at, 4)))
      return text[at] != '2' || text.find_first_of("-./") == std::string_view::npos;
  }
  return text.find_first_of("-./") == std::string_view::npos;
}

bool looks_like_date(std::string_view text) {
  constexpr size_t longest_date = 24;
  if (text.size() > longest_date) return false;
  std::string spaced(text.substr(0, text.find(" 00:00")));
  const bool has_space = spaced.find(' ') != std::string::npos;
  std::ranges::replace_if(
      spaced, [](char c) { return c == '-' || c == '/' || c == '.'; }, ' ');
  std::vector<std::string_view> parts = split(spaced, ' ');
  std::erase(parts, "");
  const size_t numbers = std::ranges::count_if(parts, is_whole_number);
  const size_t months = std::ranges::count_if(parts, is_month);
  if (numbers + months != parts.size()) return false;
  if (months == 1) return numbers == 1 || numbers == 2;
  // Three numbers are a date only with a year at one end, since "3/2/1" may be a unit's strengths.
  return months == 0 && numbers == 3 && !has_space &&
         (parts[0].size() == 4 || parts[2].size() == 4 ||
          (parts[2].size() == 2 && parts[0].starts_with('0')));
}

// East Asian keyboards type digits and signs in full width.
std::string in_narrow_characters(std::string text) {
  static constexpr auto wide = std::to_array<std::string_view>(
      {"０", "１", "２", "３", "４", "５", "６", "７", "８", "９", "．", "，", "＋", "－", "％"});
  static constexpr std::string_view narrow = "0123456789.,+-%";
  if (text.find(wide[0][0]) == std::string::npos) return text;
  for (size_t i = 0; i < wide.size(); ++i) text = replace_all(text, wide[i], narrow.substr(i, 1));
  return text;
}

// A spreadsheet signs its exponents (1E+02), and a results table's code (1E2) has no sign.
bool is_results_code(std::string_view text) {
  const size_t mark = text.find_first_of("eE");
  return mark != std::string_view::npos && text.find_first_of("+-", mark) != mark + 1;
}

}  // namespace

std::optional<Rational> number_in_cell(const SourceText& cell) {
  if (const StoredCell* stored = stored_at(cell.span()); stored != nullptr && !stored->number.empty())
    return parse_rational(stored->number);
  const std::string text = in_narrow_characters(cell.text());
  if (is_results_code(text)) return std::nullopt;
  const size_t comma = text.find(',');
  if (comma == std::string::npos) return parse_rational(text);
  auto number = parse_rational(replace_all(text, ",", "."));
  const bool three_places = text.size() - comma == 4 && is_digit(text.back());
  if (number && three_places && abs(*number) >= 1 && abs(*number) < 1000) {
    throw Error(Code::type, cell.span(), fmt::format("the comma in {} may mark thousands or decimals", text),
                fmt::format("write {} or {}", replace_all(text, ",", ""), replace_all(text, ",", ".")));
  }
  return number;
}

// A card may really be called Total, so the row is refused only if it holds nothing but that word and
// numbers.
void reject_total_row(const Csv& csv) {
  if (csv.rows.size() < 2) return;
  const auto is_word = [](const SourceText& cell) {
    return !cell.empty() && !parse_rational(replace_all(cell.text(), ",", "."));
  };
  const Csv::Row& last = csv.rows.back();
  const auto label = std::ranges::find_if(last, is_word);
  const auto filled = std::ranges::count(last, false, &SourceText::empty);
  if (std::ranges::count_if(last, is_word) != 1 || filled < 2) return;
  const std::string word = replace_all(lower_case(label->text()), ":", "");
  if (word != "total" && word != "totals" && word != "sum" && word != "grand total") return;
  throw Error(Code::table_shape, label->span(), "this looks like a spreadsheet's row of totals",
              "delete the row; if it is meant to print, move it up from the last row");
}

void reject_spreadsheet_damage(const SourceText& cell, bool must_be_numeric) {
  const std::string& text = cell.text();
  if (looks_like_date(text) && (must_be_numeric || !is_meant_as_date(text))) {
    throw Error(Code::type, cell.span(),
                fmt::format("'{}' looks like a range that a spreadsheet turned into a date", text),
                "format the column as Text and type the range again, or write it like 1 to 3; for a real "
                "date, write it like 10 May");
  }
  for (const std::string_view fault : {"#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#ERROR!"}) {
    if (text != fault) continue;
    throw Error(Code::type, cell.span(), fmt::format("'{}' is a spreadsheet's error message", text),
                "format the column as Text and type the cell again");
  }
}

}  // namespace muster::input
