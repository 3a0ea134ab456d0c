// The rulebook: the rules, then whatever they did not show, then the designer's notes.
#include <fmt/format.h>

#include <algorithm>

#include "aids/designers_notes.h"
#include "aids/exhibits.h"
#include "aids/makers.h"

namespace muster::aids {
namespace {

class Rulebook {
 public:
  Rulebook(Studio& studio, check::View& view) : composer_(studio, view), view_(view), game_(view.game()) {
    for (const check::Target& target : own_mechanics(composer_)) with_pages_.insert(target.item);
    composer_.manner.number_heading = [this](int level) { return next_number(level); };
    composer_.manner.has_page = [this](game::Kind kind, const game::Item& item) {
      const bool always_printed = kind == game::Kind::rule || kind == game::Kind::ruling;
      return (always_printed && view_.owns(item.audience)) || with_pages_.contains(&item);
    };
  }

  std::optional<Aid> make() {
    for (const game::Rule& rule : game_.rules) {
      if (view_.owns(rule.audience)) add_rule(rule);
    }
    composer_.manner.heading.clear();
    add_section(game_.words.tables, unshown_mechanics());
    add_section(game_.words.examples, unshown_examples());
    add_section(game_.words.notes, designers_notes(composer_));
    if (content_.empty()) return std::nullopt;
    if (view_.viewer().is_public()) add_section(game_.words.credit, composer_.blocks(game_.kit.credit));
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
    composer_.manner.heading_level = titled ? rule.level : 0;
    composer_.manner.heading = doc::plain_text(composer_.name(rule));
    if (rule.new_page) content_.emplace_back(doc::PageBreak{});
    if (titled) {
      content_.emplace_back(doc::Heading{.text = composer_.title(rule),
                                         .level = rule.level,
                                         .number = rule.level < 3 ? next_number(rule.level) : "",
                                         .anchor = composer_.claim_anchor(game::Kind::rule, rule),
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

  doc::Blocks unshown_mechanics() {
    doc::Blocks blocks;
    for (const check::Target& target : own_mechanics(composer_)) {
      if (!composer_.has_shown(*target.item))
        append(blocks, show(composer_, target.kind, *target.item, Titling::subheading));
    }
    return blocks;
  }

  // This is also where every example is run. Those with nothing to walk through share one table.
  doc::Blocks unshown_examples() {
    doc::Blocks blocks;
    doc::Table answers{.columns = {{.stretch = 1}, {doc::Align::right}}};
    for (const game::Example& example : game_.examples) {
      if (!view_.owns(example.audience) || composer_.has_shown(example)) continue;
      const auto worked = check::work_example(view_, example);
      if (!worked || !example.print) continue;
      if (example.dice || !example.text.empty()) {
        blocks.emplace_back(example_panel(composer_, example, *worked));
      } else {
        doc::Text title = example.title.empty() && example.id.empty() ? doc::Text(game_.words.example)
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
                      doc::Section{.content = {doc::Heading{.text = game_.words.contents, .listed = false},
                                               doc::Contents{}},
                                   .keep_whole = true});
    }
    const game::Kit& kit = game_.kit;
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
    return composer_.finish(Kind::rulebook, "rulebook", game_.words.rulebook, nullptr, std::move(document));
  }

  Composer composer_;
  check::View& view_;
  const game::Game& game_;
  std::set<const game::Item*> with_pages_;
  doc::Blocks content_;
  int section_ = 0, subsection_ = 0, listed_ = 0;
};

}  // namespace

void add_rulebook(Studio& studio, check::View& view, Aids& aids) {
  if (auto aid = Rulebook(studio, view).make()) aids.push_back(std::move(*aid));
}

}  // namespace muster::aids
