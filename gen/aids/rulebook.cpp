// The rulebook: the rules, then whatever they did not show, then the designer's notes.
#include <fmt/format.h>

#include <algorithm>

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
    composer_.context.number_heading = [this](int level) { return next_number(level); };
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
    settle_numbering(content_, view_.kit().numbering);
    composer_.context.heading.clear();
    add_section(view_.words().tables, unshown_mechanics());
    add_section(view_.words().weapons, armoury(composer_, unshown(kinds::weapon)));
    add_section(view_.words().glossary, glossary(composer_, unshown(kinds::ability)));
    add_section(view_.words().examples, unshown_examples());
    add_section(view_.words().notes, designers_notes(composer_));
    if (content_.empty()) return std::nullopt;
    if (view_.viewer().is_public()) add_section(view_.words().credit, composer_.blocks(view_.kit().credit));
    return finish();
  }

 private:
  std::string next_number(int level) {
    ++listed_;
    if (level == 1) subsection_ = 0;
    return level == 1      ? std::to_string(++section_)
           : section_ == 0 ? ""
                           : fmt::format("{}.{}", section_, ++subsection_);
  }

  void add_rule(const game::Rule& rule) {
    const bool titled = !rule.title.empty() || !rule.id.empty();
    composer_.context.heading_level = titled ? rule.level : 0;
    composer_.context.heading = doc::plain_text(composer_.name(rule));
    if (rule.new_page) content_.emplace_back(doc::PageBreak{});
    if (titled) {
      content_.emplace_back(doc::Heading{.text = composer_.title(rule),
                                         .level = rule.level,
                                         .number = rule.level < 3 ? next_number(rule.level) : "",
                                         .anchor = composer_.claim_anchor(rule),
                                         .listed = rule.level < 3});
    }
    append(content_, composer_.blocks(rule.text));
    if (!rule.note.empty() && rule.origin == game::Origin::published)
      content_.emplace_back(doc::Paragraph{composer_.text(rule.note), "note"});
  }

  void add_section(const std::string& title, doc::Blocks blocks) {
    if (blocks.empty()) return;
    ++listed_;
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
    if (listed_ >= fewest_for_contents) {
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
    }
    return composer_.finish(view_.words().rulebook, nullptr, std::move(document));
  }

  Composer& composer_;
  view::View& view_;
  std::vector<const game::Item*> mechanics_;
  doc::Blocks content_;
  int section_ = 0, subsection_ = 0, listed_ = 0;
};

std::optional<Aid> compose_rulebook(Composer& composer, const std::string& /*subject*/) {
  return Rulebook(composer).make();
}

Plans plan_rulebook(const view::View& /*view*/) { return {{"rulebook", "", compose_rulebook}}; }

}  // namespace

const Maker makers::rulebook{"rulebook", plan_rulebook};

}  // namespace muster::aids
