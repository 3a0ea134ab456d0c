#include "input/markup_scan.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/strings.h"

namespace muster::input {
namespace {

constexpr size_t nowhere = std::string_view::npos;

// Where YAML, TOML or Homebrewery's front matter ends, or 0.
size_t end_of_front_matter(std::string_view text) {
  const std::string_view opening = trim(line_at(text, 0));
  if (opening != "---" && opening != "+++" && opening != "```metadata") return 0;
  size_t at = line_at(text, 0).size() + 1;
  const std::string_view first = line_at(text, at);
  const size_t sign = first.find_first_of(":=");
  const std::string_view key = trim(first.substr(0, sign));
  if (sign == nowhere || key.empty() || key.find_first_of(" *") != nowhere) return 0;
  for (; at < text.size(); at += line_at(text, at).size() + 1) {
    const std::string_view line = trim(line_at(text, at));
    if (line == opening.substr(0, 3) || line == "...") return at + line_at(text, at).size();
  }
  return 0;
}

class Scanner {
 public:
  Scanner(const SourceText& source, Dialect dialect, Diagnostics& warnings)
      : source_(source),
        dialect_(dialect),
        warnings_(warnings),
        masked_{source.text(), placeholder_inserts(source)},
        text_(masked_.text) {}

  MaskedText scan() && {
    // As words, since that is what they will be.
    for (const Insert& placeholder : masked_.inserts) fill(placeholder.extent, 'x');
    const auto placeholders = static_cast<ptrdiff_t>(masked_.inserts.size());
    if (dialect_ == Dialect::cell) mask_cell_signs(text_);
    size_t at = dialect_ == Dialect::document ? end_of_front_matter(text_) : 0;
    hide({0, at});
    while (at < text_.size()) at = scan_line(at) + 1;
    std::ranges::inplace_merge(masked_.inserts, masked_.inserts.begin() + placeholders, {},
                               [](const Insert& insert) { return insert.extent.begin; });
    return std::move(masked_);
  }

 private:
  void fill(Extent extent, char mask) {
    text_.replace(extent.begin, extent.end - extent.begin, extent.end - extent.begin, mask);
  }
  size_t hide(Extent extent) {
    std::replace_if(
        text_.data() + extent.begin, text_.data() + extent.end, [](char c) { return c != '\n'; }, ' ');
    return extent.end;
  }
  size_t add(Insert insert) {
    fill(insert.extent, mask_character);
    return masked_.inserts.emplace_back(std::move(insert)).extent.end;
  }
  size_t add_block(Insert insert) {
    if (insert.nodes.empty()) return hide(insert.extent);
    text_.replace(insert.extent.begin, 2, "# ");
    insert.extent.begin += 2;
    return add(std::move(insert));
  }
  // Its marks may hold Markdown, so only its opening is masked.
  size_t leave_as_typed(Extent opening, Unhonoured doubt) {
    return add(
        {opening, {{Markup::Kind::text, source_.slice(opening.begin, opening.end)}}, std::move(doubt)});
  }
  Markup node_at(Markup::Kind kind, size_t at, std::string text = {}) const {
    return {kind, {std::move(text), source_.span(at, at)}};
  }

  // Gives the end of the last line that it has dealt with.
  size_t scan_line(size_t at) {
    const std::string_view line = line_at(text_, at), content = trim(line);
    const size_t end = at + line.size();
    const bool starts_block = std::exchange(after_blank_, content.empty() || content[0] == '#');
    follows_text_ = !starts_block;
    if (content.empty() || is_in_fence(content)) return end;
    std::optional<size_t> block_end =
        line.find_first_not_of(' ') < 4 ? scan_block({at, end}, content) : std::nullopt;
    if (!block_end && dialect_ == Dialect::document && (starts_block || content.starts_with("--"))) {
      if (auto table = lined_table_at(source_, at, warnings_)) block_end = add_block(std::move(*table));
    }
    if (block_end) return after_blank_ = true, *block_end;
    return scan_inline(at);
  }

  bool is_in_fence(std::string_view content) {
    content.remove_prefix(std::min(content.find_first_not_of("> "), content.size()));
    if (!fence_.empty()) {
      if (content.starts_with(fence_)) fence_.clear();
      return true;
    }
    if (!content.starts_with("```") && !content.starts_with("~~~")) return false;
    const size_t length = std::min(content.find_first_not_of(content[0]), content.size());
    if (content.find('`', length) == nowhere) fence_ = content.substr(0, length);
    return !fence_.empty();
  }

  std::optional<size_t> scan_block(Extent line, std::string_view content) {
    if (content == R"(\page)" || content == R"(\pagebreak)" || content == R"(\newpage)" ||
        content == R"(\clearpage)")
      return add_block({line, {node_at(Markup::Kind::page_break, line.begin)}});
    if (content.starts_with("<!--")) {
      const size_t close = end_of_comment(line.begin);
      if (close != nowhere && trim(line_at(text_, close)).empty())
        return hide({line.begin, close + line_at(text_, close).size()});
    }
    if (dialect_ == Dialect::cell) return std::nullopt;
    // Pandoc's divisions, and Homebrewery's blank space.
    if (content.starts_with(":::") || content.find_first_not_of(':') == nowhere) return hide(line);
    std::optional<Insert> block = content[0] == '<' ? html_line_at(source_, line.begin) : std::nullopt;
    return block ? std::optional(add_block(std::move(*block))) : std::nullopt;
  }

  size_t end_of_comment(size_t at) {
    const size_t close = has_no_more_comments_ ? nowhere : text_.find("-->", at + 2);
    has_no_more_comments_ = close == nowhere;
    return close == nowhere ? close : close + 3;
  }

  size_t scan_inline(size_t at) {
    line_start_ = at;
    while ((at = text_.find_first_of("\n\\`<[{*~$", at)) != nowhere && text_[at] != '\n')
      at = std::max(scan_mark(at), at + 1);
    return std::min(at, text_.size());
  }

  // Gives the end of whatever starts at this mark, or 0.
  size_t scan_mark(size_t at) {
    constexpr size_t farthest = 400;
    const std::string_view rest = line_at(std::string_view(text_).substr(at, farthest), 0);
    const char before = at > line_start_ ? text_[at - 1] : ' ';
    switch (rest[0]) {
      case '\\': return scan_backslash(at, rest);
      case '`': return skip_code(at, rest);
      case '<': return before == '(' && at > 1 && text_[at - 2] == ']' ? 0 : scan_tag(at, rest);
      case '[': return rest.starts_with("[^") ? scan_footnote(at, rest) : scan_task(at, rest);
      case '{': return scan_attributes(at, rest, before);
      case '~': return scan_struck(at, rest);
      case '$': return scan_formula(at, rest);
      default: break;
    }
    // 2*3 is a product.
    if (is_digit(before) && rest.size() > 1 && (is_digit(rest[1]) || rest[1] == '('))
      text_[at] = mask_character;
    return 0;
  }

  // Pandoc takes one at the end of any line for a break, even at the end of a paragraph.
  size_t scan_backslash(size_t at, std::string_view rest) {
    if (trim(rest) == "\\" && dialect_ == Dialect::document) {
      const std::string_view next = trim(line_at(text_, at + rest.size() + 1));
      Insert insert{{at, at + 1}};
      if (!next.empty() && !next.starts_with("- ") && !next.starts_with("* "))
        insert.nodes.push_back(node_at(Markup::Kind::line_break, at));
      return add(std::move(insert));
    }
    const size_t length = std::find_if_not(rest.begin() + 1, rest.end(), is_letter) - rest.begin();
    if (at > line_start_ || length < 4) return at + std::min<size_t>(rest.size(), 2);
    return leave_as_typed({at, at + length},
                          {"this command prints as typed",
                           R"(delete it; of such commands, Muster knows \page, \pagebreak and \newpage)"});
  }

  static size_t skip_code(size_t at, std::string_view rest) {
    const std::string_view ticks = rest.substr(0, rest.find_first_not_of('`'));
    const size_t close = rest.find(ticks, ticks.size());
    return at + (close == nowhere ? 0 : close) + ticks.size();
  }

  size_t scan_tag(size_t at, std::string_view rest) {
    if (rest.starts_with("<!--")) {
      const size_t close = end_of_comment(at);
      return close == nowhere ? 0 : add({{at, close}});
    }
    std::optional<Insert> tag = html_at(source_, at);
    return tag ? add(std::move(*tag)) : 0;
  }

  // A note prints where it is written, after the same raised number as its mark.
  size_t scan_footnote(size_t at, std::string_view rest) {
    const size_t close = rest.find_first_of("] ");
    if (close == nowhere || close == 2 || rest[close] != ']') return 0;
    const size_t number = footnotes_.emplace(rest.substr(0, close), footnotes_.size() + 1).first->second;
    const bool is_note = at == line_start_ && rest.substr(close).starts_with("]:");
    Insert insert{{at, at + close + (is_note ? 2 : 1)}};
    if (is_note && follows_text_) insert.nodes.push_back(node_at(Markup::Kind::line_break, at));
    insert.nodes.emplace_back(node_at(Markup::Kind::superscript, at))
        .children.push_back(node_at(Markup::Kind::text, at, std::to_string(number)));
    return add(std::move(insert));
  }

  size_t scan_task(size_t at, std::string_view rest) {
    const bool is_done = rest.starts_with("[x] ") || rest.starts_with("[X] ");
    if (!is_done && !rest.starts_with("[ ] ")) return 0;
    const std::string_view marker = trim(std::string_view(text_).substr(line_start_, at - line_start_));
    if (marker != "-" && marker != "*") return 0;
    return add({{at, at + 3}, {node_at(Markup::Kind::text, at, is_done ? "☑" : "☐")}});
  }

  // "## Fire {#fire .unnumbered}" and "![](map.png){width=50%}"
  size_t scan_attributes(size_t at, std::string_view rest, char before) {
    const std::string_view inside = rest.substr(1, rest.find('}') - 1);
    if (inside.empty() || inside.size() + 1 == rest.size() || inside[0] == '{') return 0;
    Insert insert{{at, at + inside.size() + 2}};
    const auto word_at = [&](size_t start) {
      return inside.substr(start, inside.find_first_of(" ,;", start) - start);
    };
    if (before == ')' && inside.find_first_of("=:") != nowhere && follows_picture(at)) {
      if (const size_t width = inside.find("width"); width != nowhere && width + 6 < inside.size())
        insert.nodes.push_back({.kind = Markup::Kind::image, .number = share_of_column(word_at(width + 6))});
      return add(std::move(insert));
    }
    const bool ends_heading = text_[line_start_] == '#' && trim(rest.substr(inside.size() + 2)).empty();
    if (!ends_heading || (inside[0] != '#' && inside[0] != '.' && inside != "-")) return 0;
    while (insert.extent.begin > line_start_ + 2 && text_[insert.extent.begin - 1] == ' ' &&
           text_[insert.extent.begin - 2] != '#')
      --insert.extent.begin;
    if (inside[0] == '#') insert.nodes.push_back(node_at(Markup::Kind::anchor, at, std::string(word_at(1))));
    return add(std::move(insert));
  }

  bool follows_picture(size_t at) const {
    constexpr size_t longest_picture = 1000;
    const size_t from = at - std::min(at - line_start_, longest_picture);
    return std::string_view(text_).substr(from, at - from).find("![") != nowhere;
  }

  size_t scan_struck(size_t at, std::string_view rest) {
    const size_t close = rest.find("~~", 3);
    if (!rest.starts_with("~~") || close == nowhere || rest[2] == '~' || rest[2] == ' ') return 0;
    return leave_as_typed({at, at + 2},
                          {"text between ~~ is not struck out", "delete the words, or just the marks"});
  }

  size_t scan_formula(size_t at, std::string_view rest) {
    const size_t close = rest.find('$', 2);
    if (close == nowhere || (rest[close - 1] == ' ' && rest[1] != '$') ||
        rest.substr(0, close).find_first_of("^_\\") == nowhere)
      return 0;
    return leave_as_typed({at, at + close + 1},
                          {"this formula prints as typed", "write it with real signs, such as ° × ½ and ²"});
  }

  const SourceText& source_;
  Dialect dialect_;
  Diagnostics& warnings_;
  MaskedText masked_;
  std::string& text_;
  std::string fence_;  // that is open
  std::map<std::string, size_t, std::less<>> footnotes_;
  size_t line_start_ = 0;
  bool after_blank_ = true, follows_text_ = false, has_no_more_comments_ = false;
};

}  // namespace

std::vector<Extent> find_placeholders(std::string_view text) {
  std::vector<Extent> found;
  if (text.find("{{") == nowhere) return found;
  size_t open = nowhere;
  for (size_t at = 0; at + 1 < text.size(); ++at) {
    const std::string_view pair = text.substr(at, 2);
    if (pair == "{{" && (at == 0 || text[at - 1] != '\\')) open = at;
    if (pair == "\n\n" || text[at] == '`') open = nowhere;
    if (pair == "}}" && open != nowhere) found.push_back({std::exchange(open, nowhere), ++at + 1});
  }
  return found;
}

std::vector<Insert> placeholder_inserts(const SourceText& source) {
  std::vector<Insert> inserts;
  for (const Extent extent : find_placeholders(source.text()))
    inserts.push_back(
        {extent, {{Markup::Kind::placeholder, source.slice(extent.begin + 2, extent.end - 2).trimmed()}}});
  return inserts;
}

MaskedText mask_markdown(const SourceText& source, Dialect dialect, Diagnostics& warnings) {
  return Scanner(source, dialect, warnings).scan();
}

SourceText front_matter_audience(const SourceText& file) {
  constexpr std::string_view key = "\naudience";
  const std::string matter = lower_case(file.text().substr(0, end_of_front_matter(file.text())));
  for (size_t at = 0; (at = matter.find(key, at)) != nowhere;) {
    const size_t sign = matter.find_first_not_of(' ', at += key.size());
    if (sign == nowhere || (matter[sign] != ':' && matter[sign] != '=')) continue;
    // A list may go on over the following lines.
    size_t end = matter.find('\n', sign);
    while (end != nowhere && (matter.compare(end, 2, "\n ") == 0 || matter.compare(end, 3, "\n- ") == 0))
      end = matter.find('\n', end + 1);
    std::string names = file.text().substr(sign + 1, end - sign - 1);
    std::ranges::replace_if(
        names, [](char c) { return !is_word_character(c); }, ' ');
    return {names, file.span(sign + 1, end)};
  }
  return {};
}

}  // namespace muster::input
