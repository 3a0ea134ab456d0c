// Markdown and its placeholders, as content.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "aids/composer.h"
#include "aids/exhibits.h"
#include "aids/quotes.h"
#include "base/strings.h"
#include "view/odds_grid.h"

namespace muster::aids {
namespace {

using input::Markup;
using view::Placeholder;

// What a run costs in memory, as a number of characters.
constexpr size_t run_cost = 12;

class ProseWriter {
 public:
  ProseWriter(Composer& composer, const view::Scope& scope)
      : composer_(composer), view_(composer.view()), scope_(scope), quotes_(composer.kit().language) {}

  doc::Text line(const Markup& parent) { return whole_line(parent.children); }

  doc::Blocks blocks(const Markup& parent) {
    doc::Blocks blocks;
    for (const Markup& node : parent.children) add_block(node, blocks);
    return blocks;
  }

 private:
  using Node = Markup::Kind;

  Placeholder placeholder_of(const Markup& node) const { return view_.placeholder(node.source); }

  doc::Text inlines(std::span<const Markup> nodes) {
    doc::Text text;
    for (const Markup& node : nodes) text += run(node);
    return text;
  }

  // The mark of a constant waits for the end of its word, so that it follows a unit's sign: 10″‡.
  doc::Text words(const SourceText& source) {
    const std::string text = quotes_.curl(source.text());
    const Span span = source.span(0, source.text().size());
    const size_t end =
        pending_mark_ == game::Origin::published ? std::string::npos : text.find_first_of(" ,.;:)");
    if (end == std::string::npos) return {text, span};
    return doc::Text(text.substr(0, end), span) + take_mark() + doc::Text(text.substr(end), span);
  }

  doc::Text take_mark() { return composer_.mark(std::exchange(pending_mark_, game::Origin::published)); }

  doc::Text whole_line(std::span<const Markup> nodes) {
    quotes_.start_line();
    doc::Text text = inlines(nodes);
    return std::move(text) + take_mark();
  }

  doc::Text run(const Markup& node) {
    const SourceText& source = node.source;
    composer_.spend(run_cost + source.text().size(), source.span());
    switch (node.kind) {
      case Node::text: return words(source);
      case Node::code: return code(node);
      case Node::line_break: return quotes_.start_line(), doc::line_break();
      case Node::emphasis: return doc::italic(inlines(node.children));
      case Node::strong: return doc::bold(inlines(node.children));
      case Node::link: return link(node);
      case Node::placeholder: return quotes_.pass_value(), fill(node);
      default: return inlines(node.children);
    }
  }

  static doc::Text code(const Markup& node) {
    std::string printed;
    for (const Markup& part : node.children) printed += part.source.text();
    if (printed.ends_with('\n')) printed.pop_back();
    return doc::Run{.text = std::move(printed), .code = true, .span = node.source.span()};
  }

  doc::Text link(const Markup& node) {
    const std::string& address = node.source.text();
    doc::Text label = inlines(node.children);
    if (!address.starts_with('#'))
      return is_web_address(address) ? doc::linked(std::move(label), address) : label;
    const auto& has_page = composer_.context.has_page;
    const game::Name name{address.substr(1), node.source.span()};
    const view::Headings::Place* heading = view_.headings().find(name.id);
    if (heading != nullptr && !view_.has(name.id, linkable_kinds())) {
      if (label.empty()) label = doc::Text(heading->words, name.span);
      const bool is_here = has_page && view_.viewer().owns(heading->audience);
      return is_here ? doc::referring_to(std::move(label), address) : label;
    }
    const game::Item* target = view_.find(name, linkable_kinds());
    if (target == nullptr) return label;
    if (label.empty()) label = composer_.name(*target);
    return has_page && has_page(*target) ? doc::referring_to(std::move(label), anchor_of(*target)) : label;
  }

  doc::Text fill(const Markup& node) {
    const Placeholder placeholder = placeholder_of(node);
    const SourceText& argument = placeholder.argument;
    switch (placeholder.kind) {
      case Placeholder::Kind::value: return value(argument);
      case Placeholder::Kind::percent:
      case Placeholder::Kind::mean: return figure(placeholder);
      case Placeholder::Kind::icon: return doc::icon(argument.text(), argument.span());
      case Placeholder::Kind::die: return die(argument);
      case Placeholder::Kind::mark:
      case Placeholder::Kind::page: return pointer(placeholder);
      case Placeholder::Kind::show: break;
    }
    view_.diagnostics().add(Code::syntax, node.source.span(),
                            "{{ show }} cannot stand inside a title, cell or emphasis",
                            "put it on a line of its own");
    return {};
  }

  doc::Text value(const SourceText& steps) {
    const auto value = view_.value_of(steps, scope_);
    if (!value) return {};
    const auto binding = std::ranges::find(scope_, steps.text(), &view::Binding::name);
    const game::Constant* constant =
        binding == scope_.end() ? view_.get(kinds::constant, steps.text()) : nullptr;
    const std::string typed = binding != scope_.end() ? binding->typed
                              : constant != nullptr   ? constant->typed
                                                      : "";
    const std::string printed = composer_.value(*value, typed);
    composer_.spend(printed.size(), steps.span());
    if (constant != nullptr) pending_mark_ = std::max(pending_mark_, constant->origin);
    return {printed, steps.span()};
  }

  doc::Text figure(const Placeholder& placeholder) {
    const Span& place = placeholder.argument.span();
    const auto odds = view_.odds_of(placeholder.argument, scope_);
    std::string printed;
    if (!odds) return {};
    view_.diagnostics().attempt([&] {
      if (placeholder.kind == Placeholder::Kind::mean) {
        printed = typeset_mean(view::mean_of(*odds, {}, place));
      } else {
        const lang::Value* certain = odds->certain();
        printed =
            percent_text(certain != nullptr && certain->is_number() ? certain->rational()
                                                                    : view::chance_of_true(*odds, place));
      }
    });
    return {printed, place};
  }

  doc::Text die(const SourceText& argument) {
    constexpr int most_faces = 100;
    const std::string text = lower_case(argument.text());
    const size_t gap = text.find(' ');
    const bool named = text.size() > 1 && text[0] == 'd' && is_digit(text[1]) && gap != std::string::npos;
    const auto sides = named ? parse_rational(text.substr(1, gap - 1)) : Rational(6);
    const auto face = view_.number_of(named ? argument.slice(gap, text.size()) : argument, scope_);
    if (!face) return {};
    if (sides && *sides <= most_faces && face->get_den() == 1 && *face >= 0 && *face <= *sides) {
      return doc::die_face(static_cast<int>(face->get_d()), static_cast<int>(sides->get_d()));
    }
    view_.diagnostics().add(Code::type, argument.span(), "no such die face can be drawn",
                            "write {{ die 5 }} or {{ die d10 7 }}");
    return {};
  }

  doc::Text pointer(const Placeholder& placeholder) {
    const bool is_mark = placeholder.kind == Placeholder::Kind::mark;
    view::Kinds sought = linkable_kinds();
    if (is_mark) sought.insert(sought.begin(), &kinds::ruling);
    const game::Item* target = view_.find({placeholder.argument.text(), placeholder.argument.span()}, sought);
    if (target == nullptr) return {};
    const std::string anchor = anchor_of(*target);
    return doc::linked(is_mark ? composer_.mark(target->origin) : doc::page_number_of(anchor), "#" + anchor);
  }

  bool is_block(const Markup& node) const {
    return node.kind == Node::image ||
           (node.kind == Node::placeholder && placeholder_of(node).kind == Placeholder::Kind::show);
  }

  // Pictures and shown items stand between paragraphs, wherever in one they are written.
  void add_paragraph(const Markup& paragraph, doc::Blocks& blocks) {
    std::span<const Markup> rest = paragraph.children;
    while (!rest.empty()) {
      const size_t length =
          std::ranges::find_if(rest, [&](const Markup& node) { return is_block(node); }) - rest.begin();
      doc::Text text = whole_line(rest.first(length));
      const auto is_blank = [](const doc::Run& run) {
        return run.kind == doc::Run::Kind::words && trim(run.text).empty();
      };
      if (!std::ranges::all_of(text.runs, is_blank)) {
        const bool introduces = text.runs.back().text.ends_with(':');
        blocks.emplace_back(doc::Paragraph{.text = std::move(text), .keep_with_next = introduces});
      }
      if (length == rest.size()) break;
      add_exhibit(rest[length], blocks);
      rest = rest.subspan(length + 1);
    }
  }

  void add_exhibit(const Markup& node, doc::Blocks& blocks) {
    if (node.kind == Node::placeholder) {
      const SourceText id = placeholder_of(node).argument;
      return append(blocks, show_named(composer_, {id.text(), id.span()}));
    }
    if (const page::Asset file = composer_.picture(node.source.text())) {
      blocks.emplace_back(doc::Image{.file = file,
                                     .caption = inlines(node.children),
                                     .width = node.number / 100.0,
                                     .span = node.source.span()});
    }
  }

  doc::Heading heading(const Markup& node) {
    const Composer::ProseContext& context = composer_.context;
    // Whichever level of # the author starts with is one below the heading above.
    top_level_ = top_level_ == 0 ? node.number : std::min(top_level_, node.number);
    const int level = std::min(context.heading_level + 1 + node.number - top_level_, 3);
    const bool numbered = context.number_heading && level < 3;
    return {.text = line(node),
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
      for (const Markup& cell : row.children) cells.push_back({line(cell)});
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
      case Node::rule: blocks.emplace_back(doc::Divider{}); break;
      case Node::code_block: blocks.emplace_back(doc::Paragraph{code(node), "code"}); break;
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

  Composer& composer_;
  view::View& view_;
  const view::Scope& scope_;
  Quotes quotes_;
  int top_level_ = 0;
  game::Origin pending_mark_ = game::Origin::published;
};

}  // namespace

doc::Text Composer::text(const game::Prose& prose, const view::Scope& scope) {
  ProseWriter writer(*this, scope);
  doc::Text text;
  prose.markup().walk([&](const Markup& node) {
    if (node.kind != Markup::Kind::paragraph && node.kind != Markup::Kind::heading) return;
    if (!text.empty()) text += doc::line_break();
    text += writer.line(node);
  });
  return text;
}

doc::Blocks Composer::blocks(const game::Prose& prose, const view::Scope& scope) {
  return ProseWriter(*this, scope).blocks(prose.markup());
}

}  // namespace muster::aids
