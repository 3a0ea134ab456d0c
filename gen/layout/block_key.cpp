// Each struct is taken apart by a structured binding, so that a new field fails to compile until it is added
// here.
#include "layout/block_key.h"

#include <type_traits>

namespace muster::layout {
namespace {

class KeyWriter {
 public:
  explicit KeyWriter(Context& context) : context_(context) { key_.bytes.reserve(512); }

  template <typename... Parts>
  void all(const Parts&... parts) {
    (add(parts), ...);
  }

  std::optional<BlockKey> finish() { return is_complete_ ? std::optional(std::move(key_)) : std::nullopt; }

 private:
  template <typename Plain>
  requires std::is_arithmetic_v<Plain> || std::is_enum_v<Plain> || std::is_same_v<Plain, Length> ||
      std::is_same_v<Plain, Colour>
  void add(const Plain& value) {
    if constexpr (sizeof value == 1) {
      key_.bytes += static_cast<char>(value);
    } else {
      key_.bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
  }

  // Seven bits to a byte, since most are small.
  void add(size_t count) {
    for (; count >= 0x80; count >>= 7) key_.bytes += static_cast<char>(count | 0x80);
    key_.bytes += static_cast<char>(count);
  }

  void add(const std::string& text) {
    add(text.size());
    key_.bytes += text;
  }

  template <typename Value>
  void add(const std::optional<Value>& value) {
    add(value.has_value());
    if (value) add(*value);
  }

  template <typename Value>
  void add(const std::vector<Value>& values) {
    add(values.size());
    for (size_t n = 0; n < values.size() && is_complete_; ++n) add(values[n]);
  }

  void add(const Span& span) {
    const bool is_new = span && (key_.spans.empty() || key_.spans.back() != span);
    if (is_new) key_.spans.push_back(span);
    key_.bytes += is_new ? 'n' : span ? 's' : '-';
  }

  void add(const Setting& setting) {
    const auto& [context, diagnostics, width, height, wide_width, style, accent, scale, floor, air, align,
                 ink, bold, splits_word, element, is_in_flow] = setting;
    const auto& [font, size, line_height, is_bold, italic, capitals, letter_spacing, paint, style_align,
                 space_above, space_below] = *style;
    all(context->document.language, width, height, wide_width, accent, scale, floor, air, align, ink, bold);
    all(font, size, line_height, is_bold, italic, capitals, letter_spacing, style_align, space_above,
        space_below);
    // Content may change the accent, so the style's colour is noted with two.
    all(setting.theme().resolve(paint, page::black), setting.theme().resolve(paint, page::white));
    add(style == &setting.theme().style("body"));
  }

  void add(const doc::Run& run) {
    const auto& [text, kind, bold, italic, code, superscript, colour, link, is_term, sides, drawing, picture,
                 span, anchors] = run;
    all(text, static_cast<uint8_t>(kind), bold, italic, code, superscript, colour, link, is_term, span,
        anchors);
    if (kind == doc::Run::Kind::die) add(sides);
    if (kind == doc::Run::Kind::page_number) add(context_.page_number_of(text));
    if (kind == doc::Run::Kind::reference)
      all(context_.page_number_of(text), context_.is_on_its_own_page(run), context_.document.words.see_page);
    if (!link.empty()) add(context_.can_follow(link));
    if (drawing || picture) is_complete_ = false;
  }

  void add(const doc::Text& text) { add(text.runs); }

  void add(const doc::Block& block) {
    add(block.index());
    std::visit([&](const auto& kind) { add(kind); }, block.kind());
  }

  void add(const doc::Paragraph& paragraph) {
    const auto& [text, style, align, keep_with_next] = paragraph;
    all(text, style, align, keep_with_next);
  }

  void add(const doc::Heading& heading) {
    const auto& [text, level, number, aside, anchor, listed] = heading;
    all(text, level, number, aside, context_.anchor_of(heading), listed);
  }

  void add(const doc::Contents& contents) {
    const auto& [depth] = contents;
    all(depth, context_.headings.size());
    for (const doc::Heading* heading : context_.headings)
      all(*heading, context_.page_number_of(context_.anchor_of(*heading)));
  }

  void add(const doc::List& list) {
    const auto& [items, numbered, start] = list;
    all(items, numbered, start);
  }

  void add(const doc::Panel& panel) {
    const auto& [content, kind, title, aside, icon, colour, anchor, bookmark, may_break, span] = panel;
    all(kind, title, aside, icon, colour, anchor, bookmark, may_break, content, span);
  }

  void add(const doc::Cell& cell) {
    const auto& [text, blocks, align, fill, ink, bold, columns] = cell;
    all(text, blocks, align, fill, ink, bold, columns);
  }

  void add(const doc::Column& column) {
    const auto& [align, stretch, min_width] = column;
    all(align, stretch, min_width);
  }

  void add(const doc::Table& table) {
    const auto& [columns, header, rows, caption, min_row_height, grid, key_columns, heading_rows, span] =
        table;
    all(columns, header, rows, caption, min_row_height, grid, key_columns, heading_rows, span);
  }

  void add(const doc::Track::LinkedRow& row) {
    const auto& [label, values] = row;
    all(label, values);
  }

  void add(const doc::Track& track) {
    const auto& [label, count, shape, numbers, group, linked, colour, box_size, span] = track;
    all(label, count, shape, numbers, group, linked, colour, box_size, span);
  }

  void add(const doc::Bar::Part& part) {
    const auto& [share, colour] = part;
    all(share, colour);
  }

  void add(const doc::Bar& bar) {
    const auto& [parts, outlined] = bar;
    all(parts, outlined);
  }

  void add(const doc::Grid& grid) {
    const auto& [items, across] = grid;
    all(items, across);
  }

  void add(const doc::Section& section) {
    const auto& [content, keep_whole, wide, anchor, style, bleed] = section;
    all(content, keep_whole, wide, anchor, style, bleed);
  }

  void add(const doc::WritingLines& lines) {
    const auto& [count, label] = lines;
    all(count, label);
  }

  void add(const doc::Divider& divider) {
    const auto& [colour, thickness] = divider;
    all(colour, thickness);
  }

  void add(const doc::PageBreak&) {}
  void add(const doc::Index&) { is_complete_ = false; }
  void add(const doc::Image&) { is_complete_ = false; }
  void add(const doc::Figure&) { is_complete_ = false; }

  Context& context_;
  BlockKey key_;
  bool is_complete_ = true;
};

}  // namespace

std::optional<BlockKey> key_of(const doc::Block& block, const Setting& setting) {
  KeyWriter writer(*setting.context);
  writer.all(setting, block);
  return writer.finish();
}

}  // namespace muster::layout
