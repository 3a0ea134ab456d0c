#include "input/markup.h"

#include <md4c.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>

#include "base/strings.h"
#include "input/markup_scan.h"

namespace muster::input {
namespace {

using MarkupKind = Markup::Kind;

void add_literal(Markup& parent, SourceText text) {
  if (const size_t open = text.text().find("{{"); open != std::string::npos) {
    throw Error(Code::syntax, text.span(open, open + 2), "this {{ is never closed",
                "end it with }}, or put it between backticks to print it");
  }
  if (!text.empty()) parent.children.push_back({MarkupKind::text, std::move(text)});
}

// An image with no target gives its width to the one before.
void add_inserted(Markup& parent, Markup node) {
  if (node.kind != MarkupKind::image || !node.source.empty())
    return parent.children.push_back(std::move(node));
  if (!parent.empty() && parent.children.back().kind == MarkupKind::image)
    parent.children.back().number = node.number;
}

// Adds a stretch of the source to `parent`, with its inserts in their places. Gives those.
std::span<Insert> add_text(Markup& parent, const SourceText& source, Extent stretch,
                           std::span<Insert> inserts) {
  const auto first = std::ranges::lower_bound(inserts, stretch.begin, {},
                                              [](const Insert& insert) { return insert.extent.begin; });
  auto next = first;
  for (; next != inserts.end() && next->extent.end <= stretch.end; ++next) {
    // A placeholder within a comment or a table has gone with it.
    if (next->extent.begin < stretch.begin) continue;
    add_literal(parent, source.slice(stretch.begin, next->extent.begin));
    for (Markup& node : next->nodes) add_inserted(parent, std::move(node));
    stretch.begin = next->extent.end;
  }
  add_literal(parent, source.slice(stretch.begin, stretch.end));
  return {first, next};
}

// The 40 of ![Gun](gun.png "40%"). Any other title is only for screens, and gives 0.
int width_in(const MD_ATTRIBUTE& title) {
  const std::string_view text = trim({title.text, title.size});
  return text.ends_with('%') ? share_of_column(text) : 0;
}

Markup::Reach reach_in(const MD_ATTRIBUTE& title) {
  const std::string_view text = trim({title.text, title.size});
  return text == "wide"   ? Markup::Reach::wide
         : text == "edge" ? Markup::Reach::edge
         : text == "page" ? Markup::Reach::page
                          : Markup::Reach::column;
}

// A string in TOML may be indented to suit its file, and is not all code for that.
SourceText without_indent(const SourceText& source) {
  constexpr size_t code_indent = 4;
  const std::string_view text = source.text();
  size_t indent = text.size();
  for (size_t at = 0; at < text.size(); at += line_at(text, at).size() + 1) {
    indent = std::min(indent, line_at(text, at).find_first_not_of(" \t"));
    if (indent == 0) return source;
  }
  const bool is_whole_file = source.span() && source.span().begin == 0;
  if (is_whole_file || (indent < code_indent && text.substr(0, indent).find('\t') == std::string_view::npos))
    return source;
  std::string plain;
  std::vector<SourceText::Anchor> anchors;
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view rest = line.substr(std::min(indent, line.size()));
    const size_t at = rest.data() - text.data();
    anchors.push_back({plain.size(), source.span(at, at).begin});
    plain.append(rest) += '\n';
  }
  return {std::move(plain), source.span(), std::move(anchors)};
}

bool is_inline(const Markup& node) { return node.kind >= MarkupKind::text; }

// md4c leaves the paragraphs out of a tight list's items.
void wrap_loose_text(Markup& item) {
  std::vector<Markup> blocks;
  bool in_text = false;
  for (Markup& child : item.children) {
    if (is_inline(child) && !in_text) blocks.push_back({MarkupKind::paragraph});
    in_text = is_inline(child);
    (in_text ? blocks.back().children : blocks).push_back(std::move(child));
  }
  item.children = std::move(blocks);
}

std::optional<Markup> block_node(MD_BLOCKTYPE type, const void* detail) {
  switch (type) {
    case MD_BLOCK_QUOTE: return Markup{MarkupKind::quote};
    case MD_BLOCK_UL: return Markup{MarkupKind::bullets};
    case MD_BLOCK_OL:
      return Markup{
          MarkupKind::numbered, {}, static_cast<int>(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start)};
    case MD_BLOCK_LI: return Markup{MarkupKind::item};
    case MD_BLOCK_HR: return Markup{MarkupKind::rule};
    case MD_BLOCK_H:
      return Markup{
          MarkupKind::heading, {}, static_cast<int>(static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level)};
    case MD_BLOCK_CODE: return Markup{MarkupKind::code_block};
    case MD_BLOCK_P: return Markup{MarkupKind::paragraph};
    case MD_BLOCK_TABLE: return Markup{MarkupKind::table};
    case MD_BLOCK_TR: return Markup{MarkupKind::row};
    case MD_BLOCK_TH:
    case MD_BLOCK_TD:
      return Markup{
          .kind = MarkupKind::cell,
          .align = static_cast<Markup::Align>(static_cast<const MD_BLOCK_TD_DETAIL*>(detail)->align)};
    default: return std::nullopt;
  }
}

class MarkdownReader {
 public:
  MarkdownReader(const SourceText& source, Dialect dialect, Diagnostics& warnings)
      : source_(source),
        dialect_(dialect),
        warnings_(warnings),
        masked_(mask_markdown(source, dialect, warnings)) {}

  Markup read() {
    const MD_PARSER parser = {
        .flags =
            MD_FLAG_TABLES | MD_FLAG_NOHTML | (dialect_ == Dialect::cell ? MD_FLAG_NOINDENTEDCODEBLOCKS : 0U),
        .enter_block = [](MD_BLOCKTYPE type, void* detail,
                          void* self) { return guarded(self, &MarkdownReader::enter_block, type, detail); },
        .leave_block = [](MD_BLOCKTYPE type, void* detail,
                          void* self) { return guarded(self, &MarkdownReader::leave_block, type, detail); },
        .enter_span = [](MD_SPANTYPE type, void* detail,
                         void* self) { return guarded(self, &MarkdownReader::enter_span, type, detail); },
        .leave_span = [](MD_SPANTYPE, void*,
                         void* self) { return guarded(self, &MarkdownReader::leave_span); },
        .text =
            [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
              return guarded(self, &MarkdownReader::text, type, std::string_view(text, size));
            }};
    open_.push_back({MarkupKind::document, {"", source_.span()}});
    md_parse(masked_.text.data(), masked_.text.size(), &parser, this);
    if (fault_) throw Error(*fault_);
    for (auto& doubt : doubts_) warnings_.add(std::move(doubt.second));
    return std::move(open_.front());
  }

 private:
  // An exception must not pass through md4c, which is C. After a fault the rest is passed over.
  template <typename Method, typename... Arguments>
  static int guarded(void* self, Method method, Arguments... arguments) {
    auto& reader = *static_cast<MarkdownReader*>(self);
    try {
      if (!reader.fault_) (reader.*method)(arguments...);
    } catch (const Error& error) {
      reader.fault_ = error.diagnostic;
    }
    return reader.fault_ ? -1 : 0;
  }

  Span here() const { return source_.span(reached_, reached_); }

  std::optional<Extent> extent_of(std::string_view text) const {
    const std::less<> before;
    if (before(text.data(), masked_.text.data()) ||
        !before(text.data(), masked_.text.data() + masked_.text.size()))
      return std::nullopt;
    const size_t begin = text.data() - masked_.text.data();
    return Extent{begin, begin + text.size()};
  }

  void open(Markup node) {
    constexpr size_t deepest = 64;
    // Short rows of a wide table are padded, so a small file can hold any number of cells.
    constexpr size_t most_nodes = 500'000;
    if (open_.size() > deepest) {
      throw Error(Code::limit, here(), "this text is nested beyond the limit of 64 levels",
                  "use fewer levels of lists and quotes");
    }
    if (++nodes_ > most_nodes) {
      throw Error(Code::limit, here(), "this text is over the limit of 500,000 paragraphs, cells and marks",
                  "split it into several rules");
    }
    open_.push_back(std::move(node));
  }

  void close() {
    Markup node = std::move(open_.back());
    open_.pop_back();
    if (node.kind == MarkupKind::item) wrap_loose_text(node);
    if (node.kind == MarkupKind::heading && !node.empty() && !is_inline(node.children[0]))
      return open_.back().children.push_back(std::move(node.children[0]));
    if (!node.source.span()) node.source = {"", node.empty() ? here() : node.children.front().source.span()};
    open_.back().children.push_back(std::move(node));
  }

  void enter_block(MD_BLOCKTYPE type, void* detail) {
    leave_spans();
    if (auto node = block_node(type, detail)) open(std::move(*node));
  }

  void leave_block(MD_BLOCKTYPE type, void* detail) {
    leave_spans();
    if (block_node(type, detail)) close();
  }

  // md4c does not pair its calls where links overlap, as in `[a](b![) ](c)`.
  void leave_span() {
    if (open_spans_ == 0) return;
    --open_spans_;
    close();
  }

  void leave_spans() {
    while (open_spans_ > 0) leave_span();
  }

  void enter_span(MD_SPANTYPE type, void* detail) {
    ++open_spans_;
    switch (type) {
      case MD_SPAN_A: return open({MarkupKind::link, target(static_cast<MD_SPAN_A_DETAIL*>(detail)->href)});
      case MD_SPAN_IMG: {
        const auto& image = *static_cast<MD_SPAN_IMG_DETAIL*>(detail);
        return open({.kind = MarkupKind::image,
                     .source = target(image.src),
                     .number = width_in(image.title),
                     .reach = reach_in(image.title)});
      }
      case MD_SPAN_STRONG: return open({MarkupKind::strong});
      case MD_SPAN_CODE: return open({MarkupKind::code});
      default: return open({MarkupKind::emphasis});
    }
  }

  SourceText target(const MD_ATTRIBUTE& attribute) {
    constexpr size_t longest = 2048;
    // A reference link repeats its target at every use.
    constexpr size_t most_in_all = size_t{16} << 20;
    const std::string_view text(attribute.text, attribute.size);
    const auto extent = extent_of(text);
    const Span span = extent ? source_.span(extent->begin, extent->end) : here();
    if (text.size() > longest)
      throw Error(Code::limit, span, "this link is over the limit of 2 KB", "use a shorter address");
    if ((target_bytes_ += text.size()) > most_in_all) {
      throw Error(Code::limit, span, "this text's links are over the limit of 16 MiB in all",
                  "use fewer or shorter links");
    }
    SourceText typed =
        extent ? source_.slice(extent->begin, extent->end) : SourceText(std::string(text), span);
    return text.find('&') == std::string_view::npos ? typed : SourceText(decode_entities(typed.text()), span);
  }

  void text(MD_TEXTTYPE type, std::string_view text) {
    std::vector<Markup>& siblings = open_.back().children;
    const auto extent = extent_of(text);
    if (extent) reached_ = extent->begin;
    if (type == MD_TEXT_BR || (type == MD_TEXT_SOFTBR && dialect_ == Dialect::cell)) {
      // A <br> often ends its line too.
      const bool is_broken =
          type != MD_TEXT_BR && !siblings.empty() && siblings.back().kind == MarkupKind::line_break;
      if (!is_broken) siblings.push_back({MarkupKind::line_break, {"", here()}});
    } else if (type == MD_TEXT_SOFTBR || type == MD_TEXT_NULLCHAR) {
      siblings.push_back({MarkupKind::text, {" ", here()}});
    } else if (type == MD_TEXT_ENTITY || !extent) {
      siblings.push_back(
          {MarkupKind::text, {type == MD_TEXT_ENTITY ? decode_entities(text) : std::string(text), here()}});
    } else if (type == MD_TEXT_CODE) {
      siblings.push_back({MarkupKind::text, source_.slice(extent->begin, extent->end)});
    } else {
      for (const Insert& insert : add_text(open_.back(), source_, *extent, masked_.inserts))
        note_doubt(insert);
    }
  }

  // Once for all that have the same remedy.
  void note_doubt(const Insert& insert) {
    if (!insert.doubt) return;
    const Span place = source_.span(insert.extent.begin, insert.extent.end);
    const auto [noted, is_new] = doubts_.try_emplace(
        insert.doubt->hint,
        Diagnostic{Code::not_printed, place, insert.doubt->message, std::string(insert.doubt->hint)});
    if (!is_new) noted->second.other_rows.push_back(place);
  }

  const SourceText& source_;
  Dialect dialect_;
  Diagnostics& warnings_;
  MaskedText masked_;
  std::map<std::string_view, Diagnostic> doubts_;
  std::vector<Markup> open_;
  std::optional<Diagnostic> fault_;
  size_t open_spans_ = 0;
  size_t reached_ = 0;
  size_t nodes_ = 0;
  size_t target_bytes_ = 0;
};

}  // namespace

void Markup::walk(const std::function<void(const Markup&)>& visit) const {
  visit(*this);
  for (const Markup& child : children) child.walk(visit);
}

Markup parse_markdown(const SourceText& source, Dialect dialect, Diagnostics& warnings) {
  return MarkdownReader(without_indent(source), dialect, warnings).read();
}

Markup parse_plain(const SourceText& source) {
  Markup document{MarkupKind::document, {"", source.span()}};
  Markup paragraph{MarkupKind::paragraph, document.source};
  std::vector<Insert> placeholders = placeholder_inserts(source);
  add_text(paragraph, source, {0, source.text().size()}, placeholders);
  if (!paragraph.empty()) document.children.push_back(std::move(paragraph));
  return document;
}

}  // namespace muster::input
