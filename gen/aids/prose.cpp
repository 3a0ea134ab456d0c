// Markdown, as blocks of content.
#include <algorithm>
#include <array>

#include "aids/exhibits.h"
#include "aids/line_writer.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

using input::Markup;

// The picture that a node is, or that is all that its link or emphasis holds.
const Markup* sole_picture(const Markup& node) {
  if (node.kind == Markup::Kind::image) return &node;
  return node.children.size() == 1 ? sole_picture(node.children[0]) : nullptr;
}

// A paragraph's lines, as they were typed.
bool ends_typed_line(const Markup& node) {
  const Span& place = node.source.span();
  return node.kind == Markup::Kind::line_break ||
         (node.kind == Markup::Kind::text && node.source.text() == " " && place.begin == place.end);
}

class ProseWriter {
 public:
  ProseWriter(Composer& composer, const view::Scope& scope)
      : composer_(composer), view_(composer.view()), lines_(composer, scope) {}

  doc::Blocks blocks(const Markup& parent) {
    doc::Blocks blocks;
    for (const Markup& node : parent.children) add_block(node, blocks);
    return blocks;
  }

 private:
  using Node = Markup::Kind;

  // A picture stays in its sentence, unless it is large and words do not stand on both sides of it.
  bool stands_apart(const Markup& picture, std::span<const Markup> nodes, size_t index) const {
    constexpr int widest_in_line = 25;
    constexpr Length tallest_in_line = 1_in;
    size_t begin = index, end = index + 1;
    while (begin > 0 && !ends_typed_line(nodes[begin - 1]) && index - begin < nearest_nodes) --begin;
    while (end < nodes.size() && !ends_typed_line(nodes[end]) && end - index < nearest_nodes) ++end;
    const bool follows_words = has_words(nodes.subspan(begin, index - begin)),
               leads_words = has_words(nodes.subspan(index + 1, end - index - 1));
    if (!follows_words && !leads_words) return true;
    if (picture.number > 0) return picture.number > widest_in_line;
    const page::Asset file = composer_.picture(picture.source.text());
    if (!file || (follows_words && leads_words)) return false;
    return composer_.natural_size(file).value_or(Size()).height > tallest_in_line;
  }

  bool is_block(std::span<const Markup> nodes, size_t index) const {
    const Markup& node = nodes[index];
    if (node.kind == Node::placeholder)
      return view_.placeholder(node.source).kind == view::Placeholder::Kind::show;
    const Markup* picture = sole_picture(node);
    return picture != nullptr && stands_apart(*picture, nodes, index);
  }

  void add_words(std::span<const Markup> nodes, doc::Blocks& blocks) {
    while (!nodes.empty() && ends_typed_line(nodes.front())) nodes = nodes.subspan(1);
    doc::Text text = lines_.line(nodes);
    const auto is_blank = [](const doc::Run& run) {
      return run.kind == doc::Run::Kind::words && trim(run.text).empty();
    };
    if (std::ranges::all_of(text.runs, is_blank)) return;
    const bool introduces = text.runs.back().text.ends_with(':');
    blocks.emplace_back(doc::Paragraph{.text = std::move(text), .keep_with_next = introduces});
  }

  // Shown items stand between paragraphs, wherever in one they are written.
  void add_paragraph(const Markup& paragraph, doc::Blocks& blocks) {
    const std::span<const Markup> nodes = paragraph.children;
    size_t start = 0;
    for (size_t i = 0; i < nodes.size(); ++i) {
      if (!is_block(nodes, i)) continue;
      add_words(nodes.subspan(start, i - start), blocks);
      add_exhibit(nodes[i], blocks);
      start = i + 1;
    }
    add_words(nodes.subspan(start), blocks);
  }

  void add_exhibit(const Markup& node, doc::Blocks& blocks) {
    if (node.kind == Node::placeholder) {
      const SourceText id = view_.placeholder(node.source).argument;
      return append(blocks, show_named(composer_, {id.text(), id.span()}));
    }
    const Markup& picture = *sole_picture(node);
    const page::Asset file = composer_.picture(picture.source.text());
    if (!file) return add_words(picture.children, blocks);
    blocks.emplace_back(doc::Image{.file = file,
                                   .caption = lines_.line(picture.children),
                                   .width = picture.number / 100.0,
                                   .span = picture.source.span()});
  }

  doc::Heading heading(const Markup& node) {
    const Composer::ProseContext& context = composer_.context;
    // Whichever level of # the author starts with is one below the heading above.
    top_level_ = top_level_ == 0 ? node.number : std::min(top_level_, node.number);
    const int level = std::min(context.heading_level + 1 + node.number - top_level_, 3);
    const bool numbered = context.number_heading && level < 3;
    return {.text = lines_.line(node.children),
            .level = level,
            .number = numbered ? context.number_heading(level) : "",
            .anchor = view_.headings().address_of(node),
            .listed = numbered};
  }

  doc::Table table(const Markup& node) {
    static constexpr std::array aligns = {doc::Align::left, doc::Align::left, doc::Align::centre,
                                          doc::Align::right};
    doc::Table table{.span = node.source.span()};
    for (const Markup& cell : node.children.front().children)
      table.columns.push_back({aligns[static_cast<size_t>(cell.align)]});
    for (const Markup& row : node.children) {
      doc::Row& cells = (table.header.empty() ? table.header : table.rows).emplace_back();
      composer_.spend(cell_cost * row.children.size(), table.span);
      for (const Markup& cell : row.children) cells.push_back({lines_.cell(cell)});
    }
    if (std::ranges::all_of(table.header.front(), [](const doc::Cell& cell) { return cell.text.empty(); }))
      table.header.clear();
    return table;
  }

  void add_block(const Markup& node, doc::Blocks& blocks) {
    switch (node.kind) {
      case Node::heading: blocks.emplace_back(heading(node)); break;
      case Node::quote:
        blocks.emplace_back(doc::Panel{.content = this->blocks(node), .span = node.source.span()});
        break;
      case Node::page_break: blocks.emplace_back(doc::PageBreak{}); break;
      case Node::rule: blocks.emplace_back(doc::Divider{}); break;
      case Node::code_block: blocks.emplace_back(doc::Paragraph{LineWriter::code(node), "code"}); break;
      case Node::table: blocks.emplace_back(table(node)); break;
      case Node::bullets:
      case Node::numbered: {
        doc::List list{.numbered = node.kind == Node::numbered, .start = node.number};
        for (const Markup& item : node.children) list.items.push_back(this->blocks(item));
        blocks.emplace_back(std::move(list));
        break;
      }
      default: add_paragraph(node, blocks);
    }
  }

  // A paragraph may hold thousands of pictures, so each looks only so far for words.
  static constexpr size_t nearest_nodes = 40;

  Composer& composer_;
  view::View& view_;
  LineWriter lines_;
  int top_level_ = 0;
};

}  // namespace

doc::Text Composer::text(const game::Prose& prose, const view::Scope& scope) {
  return LineWriter(*this, scope).lines(prose.markup());
}

doc::Blocks Composer::blocks(const game::Prose& prose, const view::Scope& scope) {
  return ProseWriter(*this, scope).blocks(prose.markup());
}

}  // namespace muster::aids
