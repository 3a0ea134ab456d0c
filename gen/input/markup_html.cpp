// The little HTML that Markdown files need. The rest stays text.
#include <fmt/format.h>
#include <md4c-html.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/exact.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "input/markup_scan.h"

namespace muster::input {
namespace {

struct Tag {
  std::string name;
  bool closes = false;
  Extent extent;
};

// Anything else in angle brackets, such as <unit>, is the author's own text.
bool is_html_name(const std::string& name) {
  static const std::vector<std::string_view> names = split(
      "a abbr b big blockquote br caption center code dd del details div dl dt em figcaption figure font h1 "
      "h2 h3 h4 "
      "h5 h6 hr i iframe img kbd li mark ol p pre s script section small span strike strong style sub "
      "summary sup "
      "table tbody td th thead tr tt u ul video",
      ' ');
  return std::ranges::count(names, name) > 0;
}

std::optional<Tag> tag_at(std::string_view text, size_t at) {
  constexpr size_t longest_tag = 4000;
  const std::string_view rest = text.substr(at, longest_tag);
  if (rest.size() < 3 || rest[0] != '<') return std::nullopt;
  const size_t begin = rest[1] == '/' ? 2 : 1, close = rest.find_first_of("<>", 1);
  if (close == std::string_view::npos || rest[close] != '>') return std::nullopt;
  const size_t end = rest.find_first_of(" \n/>", begin);
  Tag tag{lower_case(rest.substr(begin, end - begin)), begin == 2, {at, at + close + 1}};
  const std::string_view attributes = trim(rest.substr(end, close - end));
  const bool is_prose = attributes.size() > 1 && attributes.find('=') == std::string_view::npos;
  const bool holds_more =
      attributes.find("\n\n") != std::string_view::npos || attributes.find("{{") != std::string_view::npos;
  return is_html_name(tag.name) && !is_prose && !holds_more ? std::optional(tag) : std::nullopt;
}

SourceText attribute_of(const SourceText& source, const Tag& tag, const std::string& name) {
  const SourceText whole = source.slice(tag.extent.begin, tag.extent.end);
  const std::string text = replace_all(lower_case(whole.text()), "\n", " ");
  size_t at = text.find(" " + name + "=");
  if (at == std::string::npos) return {};
  at += name.size() + 2;
  const bool is_quoted = text[at] == '"' || text[at] == '\'';
  const size_t end = is_quoted ? text.find(text[at], at + 1) : text.find_first_of(" >", at);
  const SourceText value = whole.slice(at + (is_quoted ? 1 : 0), end);
  return {decode_entities(value.text()), value.span()};
}

std::optional<Markup> picture_of(const SourceText& source, const Tag& tag) {
  Markup picture{.kind = Markup::Kind::image,
                 .source = attribute_of(source, tag, "src"),
                 .number = share_of_column(attribute_of(source, tag, "width").text()),
                 .is_html = true};
  if (picture.source.empty()) return std::nullopt;
  if (SourceText words = attribute_of(source, tag, "alt"); !words.empty())
    picture.children.push_back({Markup::Kind::text, std::move(words)});
  return picture;
}

// <a name="fire"></a>
std::optional<Insert> anchor_of(const SourceText& source, const Tag& tag) {
  SourceText name = attribute_of(source, tag, "name");
  if (name.empty()) name = attribute_of(source, tag, "id");
  const auto next = tag_at(source.text(), tag.extent.end);
  const bool is_closed = next && next->closes && next->name == "a";
  if (name.empty() || (!is_closed && source.text()[tag.extent.end - 2] != '/')) return std::nullopt;
  return Insert{{tag.extent.begin, (is_closed ? *next : tag).extent.end}, {{Markup::Kind::anchor, name}}};
}

// The tags of a line that holds nothing else.
std::vector<Tag> tags_filling(std::string_view text, Extent line) {
  std::vector<Tag> tags;
  for (size_t at = line.begin; (at = text.find_first_not_of(" \t", at)) < line.end;
       at = tags.back().extent.end) {
    const auto tag = tag_at(text, at);
    if (!tag || tag->extent.end > line.end) return {};
    tags.push_back(*tag);
  }
  return tags;
}

bool breaks_page(const SourceText& source, const Tag& tag) {
  const std::string style =
      lower_case(attribute_of(source, tag, "style").text() + attribute_of(source, tag, "class").text());
  const std::string packed = replace_all(style, " ", "");
  return packed.find("avoid") == std::string::npos &&
         (packed.find("page-break") != std::string::npos || packed.find("pagebreak") != std::string::npos ||
          packed.find(":page") != std::string::npos);
}

// md4c has the table of names, and gives it out only by writing HTML.
std::string decode_entity(std::string_view entity) {
  std::string html;
  const auto take = [](const MD_CHAR* text, MD_SIZE size, void* into) {
    static_cast<std::string*>(into)->append(text, size);
  };
  md_html(entity.data(), entity.size(), take, &html, 0, 0);
  constexpr std::string_view opening = "<p>", closing = "</p>\n";
  if (!html.starts_with(opening) || !html.ends_with(closing)) return std::string(entity);
  std::string text = html.substr(opening.size(), html.size() - opening.size() - closing.size());
  for (const auto& [name, sign] : {std::pair("&lt;", "<"), {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}})
    text = replace_all(text, name, sign);
  std::string sound;
  for (size_t at = 0; at < text.size();) append_utf8(sound, next_character(text, at));
  return sound;
}

}  // namespace

std::optional<Insert> html_at(const SourceText& source, size_t at) {
  const auto tag = tag_at(source.text(), at);
  if (!tag) return std::nullopt;
  SourceText typed = source.slice(tag->extent.begin, tag->extent.end);
  if (tag->name == "br") return Insert{tag->extent, {{Markup::Kind::line_break, {"", typed.span()}}}};
  if (auto picture = tag->name == "img" ? picture_of(source, *tag) : std::nullopt)
    return Insert{tag->extent, {std::move(*picture)}};
  if (auto anchor = tag->name == "a" ? anchor_of(source, *tag) : std::nullopt) return anchor;
  Insert insert{tag->extent, {{Markup::Kind::text, std::move(typed)}}};
  if (!tag->closes)
    insert.doubt = {fmt::format("the HTML tag <{}> prints as typed", tag->name),
                    "write it in Markdown; of HTML, Muster knows <br>, <img>, comments and page breaks"};
  return insert;
}

std::optional<Insert> html_line_at(const SourceText& source, size_t at) {
  const std::string_view text = source.text();
  Extent lines{at, at + line_at(text, at).size()};
  std::vector<Tag> tags = tags_filling(text, lines);
  const auto is_wrapper = [](const Tag& tag) {
    return tag.name == "div" || tag.name == "p" || tag.name == "center" || tag.name == "figure";
  };
  // A wrapper may close some lines further on.
  for (int more = 0; more < 4 && !tags.empty() && is_wrapper(tags[0]) && !tags.back().closes; ++more) {
    const Extent next{lines.end + 1, lines.end + 1 + line_at(text, lines.end + 1).size()};
    const std::vector<Tag> following = tags_filling(text, next);
    if (following.empty()) break;
    tags.insert(tags.end(), following.begin(), following.end());
    lines.end = next.end;
  }
  Markup paragraph{Markup::Kind::paragraph, {"", source.span(at, at)}};
  for (const Tag& tag : tags) {
    if (breaks_page(source, tag)) return Insert{lines, {{Markup::Kind::page_break, paragraph.source}}};
    auto picture = tag.name == "img" ? picture_of(source, tag) : std::nullopt;
    if (!picture && !is_wrapper(tag)) return std::nullopt;
    if (picture) paragraph.children.push_back(std::move(*picture));
  }
  return paragraph.empty() ? std::nullopt : std::optional(Insert{lines, {std::move(paragraph)}});
}

int share_of_column(std::string_view width) {
  constexpr double pixels_in_a_column = 400;
  const std::string text = replace_all(replace_all(trim(width), "px", ""), "\"", "");
  const auto number = parse_rational(text);
  if (!number) return 0;
  const double share = number->get_d() / (text.ends_with('%') ? 1 : pixels_in_a_column);
  return static_cast<int>(std::clamp(std::round(share * 100), 1.0, 100.0));
}

std::string decode_entities(std::string_view text) {
  std::string decoded;
  for (size_t at = 0; (at = text.find('&')) != std::string_view::npos;) {
    const auto is_in_name = [](char c) { return is_letter(c) || is_digit(c) || c == '#'; };
    const size_t end = std::find_if_not(text.begin() + at + 1, text.end(), is_in_name) - text.begin();
    const bool is_entity = text.substr(end).starts_with(';');
    decoded += is_entity ? std::string(text.substr(0, at)) + decode_entity(text.substr(at, end + 1 - at))
                         : std::string(text.substr(0, end));
    text.remove_prefix(end + (is_entity ? 1 : 0));
  }
  return decoded.append(text);
}

std::string percent_decoded(std::string_view address) {
  std::string decoded;
  for (size_t at = 0; at < address.size(); ++at) {
    const std::string_view digits = address.substr(at + 1, 2);
    unsigned byte = 0;
    const bool is_escape =
        address[at] == '%' && digits.size() == 2 &&
        std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr == digits.data() + 2 && byte >= ' ';
    decoded += is_escape ? static_cast<char>(byte) : address[at];
    if (is_escape) at += 2;
  }
  return find_invalid_utf8(decoded) == std::string::npos ? decoded : std::string(address);
}

}  // namespace muster::input
