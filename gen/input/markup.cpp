#include "input/markup.h"

#include <md4c.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "base/diagnostic.h"
#include "base/exact.h"
#include "base/strings.h"
#include "base/utf8.h"

namespace muster::input {
namespace {

using MarkupKind = Markup::Kind;

struct Extent {
  size_t begin;
  size_t end;
};

std::vector<Extent> find_placeholders(std::string_view text) {
  std::vector<Extent> found;
  size_t open = std::string_view::npos;
  for (size_t at = 0; at + 1 < text.size(); ++at) {
    const std::string_view pair = text.substr(at, 2);
    if (pair == "{{" && (at == 0 || text[at - 1] != '\\')) open = at;
    if (pair == "\n\n" || text[at] == '`') open = std::string_view::npos;
    if (pair == "}}" && open != std::string_view::npos) {
      found.push_back({std::exchange(open, std::string_view::npos), ++at + 1});
    }
  }
  return found;
}

void add_literal(Markup& parent, SourceText text) {
  if (const size_t open = text.text().find("{{"); open != std::string::npos) {
    throw Error(Code::syntax, text.span(open, open + 2), "this {{ is never closed",
                "end it with }}, or put it between backticks to print it");
  }
  if (!text.empty()) parent.children.push_back({MarkupKind::text, std::move(text)});
}

// Adds a stretch of the source to `parent`, split at its placeholders.
void add_text(Markup& parent, const SourceText& source, Extent stretch,
              const std::vector<Extent>& placeholders) {
  auto next = std::ranges::lower_bound(placeholders, stretch.begin, {}, &Extent::begin);
  for (; next != placeholders.end() && next->end <= stretch.end; ++next) {
    add_literal(parent, source.slice(stretch.begin, next->begin));
    parent.children.push_back(
        {MarkupKind::placeholder, source.slice(next->begin + 2, next->end - 2).trimmed()});
    stretch.begin = next->end;
  }
  add_literal(parent, source.slice(stretch.begin, stretch.end));
}

std::string decode_entity(std::string_view entity) {
  static const std::map<std::string_view, const char*> named = {
      {"&amp;", "&"},   {"&lt;", "<"},    {"&gt;", ">"},     {"&quot;", "\""}, {"&nbsp;", "\u00A0"},
      {"&ndash;", "–"}, {"&mdash;", "—"}, {"&times;", "×"},  {"&minus;", "−"}, {"&frac12;", "½"},
      {"&copy;", "©"},  {"&deg;", "°"},   {"&hellip;", "…"}, {"&le;", "≤"},    {"&ge;", "≥"}};
  if (const auto found = named.find(entity); found != named.end()) return found->second;
  if (!entity.starts_with("&#")) return std::string(entity);
  const bool hexadecimal = entity[2] == 'x' || entity[2] == 'X';
  const auto code =
      std::stoul(std::string(entity.substr(hexadecimal ? 3 : 2)), nullptr, hexadecimal ? 16 : 10);
  const bool valid = code > 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  std::string text;
  append_utf8(text, valid ? static_cast<char32_t>(code) : replacement_character);
  return text;
}

// The 40 of ![Gun](gun.png "40%"). Any other title is only for screens, and gives 0.
int width_in(const MD_ATTRIBUTE& title) {
  const std::string_view text = trim({title.text, title.size});
  const auto share = text.ends_with('%') ? parse_rational(text) : std::nullopt;
  return share ? static_cast<int>(std::clamp(std::round(share->get_d() * 100), 1.0, 100.0)) : 0;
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

// md4c sees each placeholder as a word of the same length, so `{{ a * b }}` is no emphasis, and every offset
// that it gives is an offset in the source.
class MarkdownReader {
 public:
  explicit MarkdownReader(const SourceText& source)
      : source_(source), placeholders_(find_placeholders(source.text())), masked_(source.text()) {
    for (const auto& [begin, end] : placeholders_) masked_.replace(begin, end - begin, end - begin, 'x');
  }

  Markup read() {
    const MD_PARSER parser = {
        .flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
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
    md_parse(masked_.data(), masked_.size(), &parser, this);
    if (fault_) throw Error(*fault_);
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
    if (before(text.data(), masked_.data()) || !before(text.data(), masked_.data() + masked_.size()))
      return std::nullopt;
    const size_t begin = text.data() - masked_.data();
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
        return open({MarkupKind::image, target(image.src), width_in(image.title)});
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
    return extent ? source_.slice(extent->begin, extent->end) : SourceText(std::string(text), span);
  }

  void text(MD_TEXTTYPE type, std::string_view text) {
    std::vector<Markup>& siblings = open_.back().children;
    const auto extent = extent_of(text);
    if (extent) reached_ = extent->begin;
    if (type == MD_TEXT_BR) {
      siblings.push_back({MarkupKind::line_break, {"", here()}});
    } else if (type == MD_TEXT_SOFTBR || type == MD_TEXT_NULLCHAR) {
      siblings.push_back({MarkupKind::text, {" ", here()}});
    } else if (type == MD_TEXT_ENTITY || !extent) {
      siblings.push_back(
          {MarkupKind::text, {type == MD_TEXT_ENTITY ? decode_entity(text) : std::string(text), here()}});
    } else if (type == MD_TEXT_CODE) {
      siblings.push_back({MarkupKind::text, source_.slice(extent->begin, extent->end)});
    } else {
      add_text(open_.back(), source_, *extent, placeholders_);
    }
  }

  const SourceText& source_;
  std::vector<Extent> placeholders_;
  std::string masked_;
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

Markup parse_markdown(const SourceText& source) { return MarkdownReader(source).read(); }

Markup parse_plain(const SourceText& source) {
  Markup document{MarkupKind::document, {"", source.span()}};
  Markup paragraph{MarkupKind::paragraph, document.source};
  add_text(paragraph, source, {0, source.text().size()}, find_placeholders(source.text()));
  if (!paragraph.empty()) document.children.push_back(std::move(paragraph));
  return document;
}

}  // namespace muster::input
