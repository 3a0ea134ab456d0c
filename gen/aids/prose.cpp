// Markdown, as blocks of content.
#include <algorithm>
#include <array>

#include "aids/exhibits.h"
#include "aids/line_writer.h"
#include "aids/numbering.h"
#include "aids/piece_pictures.h"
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

doc::Section spread(doc::Blocks blocks, Markup::Reach reach) {
  using Bleed = doc::Section::Bleed;
  return {.content = std::move(blocks),
          .wide = reach != Markup::Reach::page,
          .bleed = reach == Markup::Reach::page   ? Bleed::page
                   : reach == Markup::Reach::edge ? Bleed::sides
                                                  : Bleed::none};
}

class ProseWriter {
 public:
  ProseWriter(Composer& composer, const view::Scope& scope)
      : composer_(composer), view_(composer.view()), lines_(composer, scope) {}

  doc::Blocks blocks(const Markup& parent) {
    doc::Blocks blocks;
    for (const Markup& node : parent.children) {
      add_block(node, blocks);
      spread_last(blocks);
    }
    if (across_ && across_->holder == &blocks) {
      view_.diagnostics().add(Code::syntax, std::exchange(across_, {})->span,
                              "nothing follows this {{ across }}",
                              "put it on the line before a table, a quotation or a {{ show }}");
    }
    for (size_t n = blocks.size(); n-- > 0;) {
      if (auto* paragraph = std::get_if<doc::Paragraph>(&blocks[n].kind()))
        lines_.settle_anchors(paragraph->text);
    }
    return blocks;
  }

 private:
  using Node = Markup::Kind;

  // An {{ across }} that waits for its block.
  struct Across {
    Markup::Reach reach = Markup::Reach::wide;
    Span span;
    const doc::Blocks* holder = nullptr;
    size_t first = 0;
  };

  void note_across(const SourceText& argument, const doc::Blocks& blocks) {
    const bool is_page = argument.text() == "page";
    if (is_page || argument.text() == "columns") {
      across_ = {is_page ? Markup::Reach::edge : Markup::Reach::wide, argument.span(), &blocks,
                 blocks.size()};
    } else {
      view_.diagnostics().add(Code::syntax, argument.span(), "a block goes across the columns or the page",
                              "write {{ across columns }} or {{ across page }}");
    }
  }

  void spread_last(doc::Blocks& blocks) {
    if (!across_ || across_->holder != &blocks || blocks.size() == across_->first) return;
    const auto first = blocks.begin() + static_cast<ptrdiff_t>(across_->first);
    doc::Section section =
        spread({std::make_move_iterator(first), std::make_move_iterator(blocks.end())}, across_->reach);
    blocks.erase(first, blocks.end());
    blocks.emplace_back(std::move(section));
    across_.reset();
  }

  // A picture stays in its sentence, unless it is large and words do not stand on both sides of it.
  bool stands_apart(const Markup& picture, std::span<const Markup> nodes, size_t index) const {
    constexpr int widest_in_line = 25;
    constexpr Length tallest_in_line = 1_in;
    if (picture.reach != Markup::Reach::column) return true;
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
    if (node.kind == Node::placeholder) {
      const view::Placeholder::Kind kind = view_.placeholder(node.source).kind;
      return kind == view::Placeholder::Kind::show || kind == view::Placeholder::Kind::across;
    }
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

  // A piece that opens a paragraph stands beside it, and several such make one table.
  bool add_pictured(std::span<const Markup> nodes, doc::Blocks& blocks) {
    if (nodes.size() < 2 || nodes[0].kind != Node::placeholder) return false;
    const view::Placeholder first = view_.placeholder(nodes[0].source);
    if (first.kind != view::Placeholder::Kind::piece) return false;
    doc::Cell picture{piece_picture(
        composer_, counter_named(composer_, {first.argument.text(), first.argument.span()}), 13_mm)};
    doc::Text words = lines_.line(nodes.subspan(1));
    if (!words.empty() && words.runs[0].text.starts_with(' ')) words.runs[0].text.erase(0, 1);
    if (pictured_ != std::pair(&blocks, blocks.size()) || blocks.empty() ||
        !std::holds_alternative<doc::Table>(blocks.back().kind()))
      blocks.emplace_back(
          doc::Table{.columns = {{doc::Align::centre}, {.stretch = 1}}, .span = nodes[0].source.span()});
    pictured_ = {&blocks, blocks.size()};
    std::get<doc::Table>(blocks.back().kind())
        .rows.push_back({std::move(picture), {.blocks = {doc::Paragraph{std::move(words)}}}});
    return true;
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
    if (!add_pictured(nodes.subspan(start), blocks)) add_words(nodes.subspan(start), blocks);
  }

  void add_exhibit(const Markup& node, doc::Blocks& blocks) {
    if (node.kind == Node::placeholder) {
      const view::Placeholder placeholder = view_.placeholder(node.source);
      const SourceText& id = placeholder.argument;
      if (placeholder.kind == view::Placeholder::Kind::across) return note_across(id, blocks);
      append(blocks, show_named(composer_, {id.text(), id.span()}));
      return spread_last(blocks);
    }
    const Markup& picture = *sole_picture(node);
    const page::Asset file = composer_.picture(picture.source.text());
    if (!file) return add_words(picture.children, blocks);
    const bool spreads = picture.reach != Markup::Reach::column;
    doc::Image image{.file = file,
                     .caption = lines_.line(picture.children),
                     .width = spreads ? 1 : picture.number / 100.0,
                     .span = picture.source.span()};
    blocks.push_back(spreads ? doc::Block(spread({std::move(image)}, picture.reach)) : std::move(image));
  }

  doc::Heading heading(const Markup& node) {
    Composer::ProseContext& context = composer_.context;
    doc::Heading heading{.text = lines_.line(node.children),
                         .level = levels_.next(node, context.heading_level),
                         .anchor = view_.headings().address_of(node),
                         .listed = false};
    context.last_heading = doc::plain_text(heading.text);
    if (!context.is_rulebook || composer_.shows_open > 0) return heading;
    return book_heading(composer_, std::move(heading), view_.numbering().of(node));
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
  view::HeadingLevels levels_;
  std::optional<Across> across_;
  std::pair<doc::Blocks*, size_t> pictured_;  // where the last table of pieces ended
};

}  // namespace

doc::Text Composer::text(const game::Prose& prose, const view::Scope& scope) {
  return LineWriter(*this, scope).lines(prose.markup());
}

doc::Blocks Composer::blocks(const game::Prose& prose, const view::Scope& scope) {
  return ProseWriter(*this, scope).blocks(prose.markup());
}

}  // namespace muster::aids
