// The rulebook: the rules, then whatever they did not show, then the designer's notes.
#include <algorithm>

#include "aids/covers.h"
#include "aids/designers_notes.h"
#include "aids/equipment.h"
#include "aids/exhibits.h"
#include "aids/makers.h"
#include "aids/mechanics.h"
#include "aids/numbering.h"

namespace muster::aids {
namespace {

class Rulebook {
 public:
  explicit Rulebook(Composer& composer)
      : composer_(composer), view_(composer.view()), mechanics_(own_mechanics(view_)) {
    composer_.context.is_book = composer_.context.is_rulebook = true;
    composer_.context.marks = view_.kit().marks != game::Kit::Marks::none;
    composer_.context.has_page =
        [this, with_pages = std::set(mechanics_.begin(), mechanics_.end())](const game::Item& item) {
          const bool always_printed =
              item.print && (item.is(kinds::rule) || item.is(kinds::ruling) || item.is(kinds::ability));
          return (always_printed && view_.viewer().owns(item.audience)) || with_pages.contains(&item);
        };
  }

  std::optional<Aid> make() {
    for (const game::Rule* rule : view_.own(kinds::rule)) {
      if (rule->print) add_rule(*rule);
    }
    if (view_.numbering().has_cases()) run_cases_in(content_);
    composer_.context.heading.clear();
    const bool has_rules = !content_.empty();
    add_section(view_.words().tables, unshown_mechanics());
    const size_t with_tables = content_.size();
    add_section(view_.words().weapons, armoury(composer_, unshown(kinds::weapon)));
    add_section(view_.words().glossary, glossary(composer_, unshown(kinds::ability)));
    add_section(view_.words().examples, unshown_examples());
    add_section(view_.words().notes, designers_notes(composer_));
    if (content_.empty()) return std::nullopt;
    if (view_.viewer().is_public()) add_section(view_.words().credit, composer_.blocks(view_.kit().credit));
    // The reference card that a kit gets unasked has those same tables.
    const bool adds_nothing = !has_rules && content_.size() == with_tables &&
                              view_.all(kinds::reference).empty() && view_.kit().subtitle.empty() &&
                              view_.kit().author.empty() && !view_.kit().cover;
    if (doc::Index index = composer_.terms.index(); !index.entries.empty())
      add_section(view_.words().index, {std::move(index)});
    Aid aid = finish();
    if (adds_nothing) aid.packed = Packed::for_public;
    return aid;
  }

 private:
  void add_rule(const game::Rule& rule) {
    const view::Numbering& numbering = view_.numbering();
    const bool is_headed = view::has_heading(rule, numbering.has_cases());
    composer_.context.heading_level = is_headed ? rule.level : 0;
    composer_.context.heading = doc::plain_text(composer_.name(rule));
    if (rule.new_page) content_.emplace_back(doc::PageBreak{});
    if (is_headed) {
      const bool is_only_numbered = rule.title.empty() && rule.level > 1 && numbering.has_cases();
      if (!is_only_numbered) composer_.context.last_heading = composer_.context.heading;
      content_.emplace_back(book_heading(composer_,
                                         {.text = is_only_numbered ? doc::Text() : composer_.title(rule),
                                          .level = rule.level,
                                          .anchor = composer_.claim_anchor(rule)},
                                         numbering.of(rule)));
    }
    append(content_, marked(composer_.blocks(rule.text), rule.origin));
    if (!rule.note.empty() && rule.origin == game::Origin::published)
      content_.emplace_back(doc::Paragraph{composer_.text(rule.note), "note"});
  }

  // Where its title has no mark, its first paragraph ends in one.
  doc::Blocks marked(doc::Blocks blocks, game::Origin origin) {
    doc::Text note = composer_.origin_note(origin);
    if (note.empty()) return blocks;
    auto* first = blocks.empty() ? nullptr : std::get_if<doc::Paragraph>(&blocks.front().kind());
    if (first != nullptr) {
      first->text += composer_.mark(origin);
    } else {
      blocks.emplace_back(doc::Paragraph{std::move(note), "caption"});
    }
    return blocks;
  }

  void add_section(const std::string& title, doc::Blocks blocks) {
    if (blocks.empty()) return;
    content_.emplace_back(doc::Heading{title});
    append(content_, std::move(blocks));
  }

  template <typename SomeItem>
  std::vector<const SomeItem*> unshown(const game::KindOf<SomeItem>& kind) const {
    std::vector<const SomeItem*> items;
    for (const SomeItem& item : view_.all(kind)) {
      if (item.prints() && view_.adds_to_public(item) && !composer_.has_shown(item)) items.push_back(&item);
    }
    return items;
  }

  doc::Blocks unshown_mechanics() {
    doc::Blocks blocks;
    for (const game::Item* item : mechanics_) {
      if (!composer_.has_shown(*item)) append(blocks, show(composer_, *item, Titling::subheading));
    }
    return blocks;
  }

  // Those with nothing to walk through share one table.
  doc::Blocks unshown_examples() {
    doc::Blocks blocks;
    doc::Table answers{.columns = {{.stretch = 1}, {doc::Align::right}}};
    for (const game::Example* own : view_.own(kinds::example)) {
      const game::Example& example = *own;
      if (!example.print || composer_.has_shown(example)) continue;
      const view::ExampleOutcome outcome = view::work_example(view_, example);
      const auto* worked = std::get_if<view::Worked>(&outcome);
      if (worked == nullptr) continue;
      if (is_worked_through(example, *worked)) {
        append(blocks, example_panels(composer_, example, *worked));
      } else {
        doc::Text title = example.title.empty() && example.id.empty() ? doc::Text(view_.words().example)
                                                                      : composer_.title(example);
        answers.rows.push_back(
            {{std::move(title)}, {.text = example_answer(composer_, example, *worked), .bold = true}});
        answers.span = example.span;
      }
    }
    if (!answers.rows.empty()) blocks.emplace_back(std::move(answers));
    return blocks;
  }

  Aid finish() {
    constexpr int fewest_for_contents = 4;
    const auto is_listed = [](const doc::Block& block) {
      const auto* heading = std::get_if<doc::Heading>(&block.kind());
      return heading != nullptr && heading->listed;
    };
    if (std::ranges::count_if(content_, is_listed) >= fewest_for_contents) {
      content_.insert(content_.begin(),
                      doc::Section{.content = {doc::Heading{.text = view_.words().contents, .listed = false},
                                               doc::Contents{}},
                                   .keep_whole = true});
    }
    const game::Kit& kit = view_.kit();
    const bool is_public = view_.viewer().is_public();
    doc::Document document{.body = doc::Flow{.content = std::move(content_),
                                             .columns = kit.booklet ? 1 : kit.columns,
                                             .opening = is_public ? doc::Flow::Opening::title_block
                                                                  : doc::Flow::Opening::masthead,
                                             .booklet = kit.booklet}};
    if (is_public) {
      document.subtitle = composer_.text(kit.subtitle);
      document.byline = composer_.text(kit.author);
      add_covers(composer_, document);
    }
    std::get<doc::Flow>(document.body).background = page_background(composer_);
    return composer_.finish(view_.words().rulebook, nullptr, std::move(document));
  }

  Composer& composer_;
  view::View& view_;
  std::vector<const game::Item*> mechanics_;
  doc::Blocks content_;
};

std::optional<Aid> compose_rulebook(Composer& composer, const std::string& /*subject*/) {
  return Rulebook(composer).make();
}

Plans plan_rulebook(const view::View& /*view*/) { return {{"rulebook", "", compose_rulebook}}; }

}  // namespace

const Maker makers::rulebook{"rulebook", plan_rulebook};

}  // namespace muster::aids
