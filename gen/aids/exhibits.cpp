#include "aids/exhibits.h"

#include <fmt/format.h>

#include <algorithm>

#include "aids/armies.h"
#include "aids/diagram/illustration.h"
#include "aids/equipment.h"
#include "aids/handouts.h"
#include "aids/map/figure.h"
#include "aids/map/terrain_chart.h"
#include "aids/numbering.h"
#include "aids/piece_pictures.h"
#include "aids/piece_scope.h"
#include "aids/tracks.h"

namespace muster::aids {
namespace {

Exhibit formula_exhibit(Composer& composer, const game::Procedure& procedure) {
  if (procedure.formula.empty()) return {};
  return {{doc::Panel{.content = {doc::Paragraph{composer.text(procedure.formula), "formula"}},
                      .span = procedure.span}}};
}

Exhibit deck_exhibit(Composer& composer, const game::PieceSet& deck) {
  doc::Table table{.columns = {{}, {.stretch = 1}, {doc::Align::right}}, .span = deck.span};
  constexpr size_t most_pictured = 60;
  const bool has_pictures = deck.is(kinds::counters) && deck.pieces.size() <= most_pictured;
  if (has_pictures) table.columns.insert(table.columns.begin(), {doc::Align::centre});
  const PieceScopes scopes(composer.view(), deck);
  for (const game::Piece& piece : deck.pieces) {
    composer.spend(3 * cell_cost, piece.span);
    const game::Face front = piece.front.over(deck.front);
    const game::Face::Field* title = front.find("title");
    const game::Face::Field* text = front.find("text");
    view::Scope scope = scopes.of(piece, front, 1);
    if (front.find("value") == nullptr) view::set_binding(scope, {"value", piece.value});
    table.rows.push_back(
        {{.text = title != nullptr ? composer.text(title->content, scope) : composer.value(piece.value),
          .bold = true},
         {text != nullptr ? composer.text(text->content, scope) : doc::Text()},
         {fmt::format("×\u00A0{}", piece.count)}});
    if (has_pictures)
      table.rows.back().insert(table.rows.back().begin(),
                               {piece_picture(composer, face_of(composer, deck, piece), 10_mm)});
  }
  return {{std::move(table)}};
}

Exhibit exhibit_of(Composer& composer, const game::Item& item) {
  if (const auto* table = item.as(kinds::table)) return exhibit(composer, *table);
  if (const auto* set = item.as(kinds::modifiers)) return exhibit(composer, *set);
  if (const auto* odds = item.as(kinds::odds)) return exhibit(composer, *odds);
  if (const auto* procedure = item.as(kinds::procedure)) return formula_exhibit(composer, *procedure);
  if (const auto* deck = item.as(kinds::deck)) return deck_exhibit(composer, *deck);
  if (const auto* counters = item.as(kinds::counters)) return deck_exhibit(composer, *counters);
  if (const auto* track = item.as(kinds::track)) return {track_blocks(composer, *track, {}, {})};
  if (const auto* constant = item.as(kinds::constant))
    return {{doc::Paragraph{composer.value(constant->value, constant->typed)}}};
  if (const auto* roster = item.as(kinds::roster)) return {roster_summary(composer, *roster)};
  if (item.is(kinds::side))
    return {{order_of_battle(composer, units_of_side(composer.view(), item.id), {}, item.span)}};
  return {};
}

template <typename SomeItem>
std::vector<const SomeItem*> printed(game::ItemRange<SomeItem> all) {
  std::vector<const SomeItem*> items;
  for (const SomeItem& item : all) {
    if (item.prints()) items.push_back(&item);
  }
  return items;
}

doc::Blocks example_blocks(Composer& composer, const game::Example& example) {
  const view::ExampleOutcome outcome = view::work_example(composer.view(), example);
  const auto* worked = std::get_if<view::Worked>(&outcome);
  // In a section of its own, so that it is not kept whole.
  return worked != nullptr ? doc::Blocks{doc::Section{example_panels(composer, example, *worked)}}
                           : doc::Blocks();
}

// Its title runs into its first words, unless the heading above names it.
doc::Blocks rule_blocks(Composer& composer, const game::Rule& rule, Titling titling) {
  doc::Blocks blocks = composer.blocks(rule.text);
  if (titling == Titling::heading) {
    blocks.insert(blocks.begin(), doc::Heading{composer.title(rule)});
    return blocks;
  }
  const bool is_headed = titling == Titling::caption && !composer.context.shows_several;
  if (is_headed || rule.title.empty() || doc::plain_text(composer.name(rule)) == composer.context.heading)
    return blocks;
  return run_in(composer.title(rule), std::move(blocks));
}

// It may come on the page after its heading, so it says what it is.
doc::Figure captioned_map(Composer& composer, const game::Map& map) {
  const bool marks = composer.context.marks;
  composer.context.marks = composer.kit().marks == game::Kit::Marks::everywhere;
  doc::Figure figure = map_figure(composer, map, 0.6);
  composer.context.marks = marks;
  if (figure.caption.empty() && composer.context.is_rulebook)
    figure.caption = map.title.empty() ? composer.context.last_heading : composer.name(map);
  return figure;
}

// Those that carry their own title, or need none.
std::optional<doc::Blocks> untitled(Composer& composer, const game::Item& item) {
  if (const auto* map = item.as(kinds::map))
    return doc::Blocks{doc::Section{.content = {captioned_map(composer, *map)}, .wide = true}};
  if (const auto* unit = item.as(kinds::unit)) return doc::Blocks{unit_sheet(composer, {unit})};
  if (const auto* type = item.as(kinds::unit_type)) return doc::Blocks{unit_sheet(composer, {type})};
  if (const auto* scenario = item.as(kinds::scenario))
    return doc::Blocks{doc::Section{scenario_blocks(composer, *scenario)}};
  if (const auto* faction = item.as(kinds::faction))
    return doc::Blocks{doc::Section{army_list(composer, *faction)}};
  if (const auto* weapon = item.as(kinds::weapon)) return armoury(composer, {weapon});
  if (const auto* ability = item.as(kinds::ability))
    return doc::Blocks{doc::Section{glossary(composer, {ability})}};
  if (const auto* example = item.as(kinds::example)) return example_blocks(composer, *example);
  // Its title labels the boxes, as those of the linked rows do theirs.
  if (const auto* track = item.as(kinds::track); track != nullptr && !track->linked.empty())
    return track_blocks(composer, *track, {}, {.labelled = true});
  if (!item.is(kinds::ruling)) return std::nullopt;
  return doc::Blocks{doc::Panel{.content = composer.blocks(item.note),
                                .kind = doc::Panel::Kind::quoted,
                                .title = composer.title(item),
                                .span = item.span}};
}

// In the order in which an id that names several is resolved. A rule often has the id of the table that it
// shows, so it comes late.
const view::Kinds& showable_kinds() {
  static const view::Kinds all = {&kinds::table,    &kinds::modifiers, &kinds::procedure, &kinds::odds,
                                  &kinds::deck,     &kinds::map,       &kinds::diagram,   &kinds::flowchart,
                                  &kinds::example,  &kinds::ruling,    &kinds::side,      &kinds::track,
                                  &kinds::unit,     &kinds::unit_type, &kinds::constant,  &kinds::rule,
                                  &kinds::scenario, &kinds::counters,  &kinds::ability,   &kinds::weapon,
                                  &kinds::roster,   &kinds::faction};
  return all;
}

// Within a titled block, only odds take a caption: whatever is read in play needs its name above it.
Titling titling_of(Composer& composer, const game::Item& item, const Exhibit& exhibit, Titling asked) {
  if (asked == Titling::heading) return asked;
  const bool repeats = doc::plain_text(composer.name(item)) == composer.context.heading;
  if (repeats && asked == Titling::caption) {
    composer.context.heading_origin = std::max(composer.context.heading_origin, item.origin);
    return Titling::none;
  }
  const bool stands_alone = asked == Titling::subheading && composer.shows_open == 0;
  const bool needs_no_name =
      (item.is(kinds::procedure) && !stands_alone) || (repeats && exhibit.aside.empty());
  if (needs_no_name && item.origin == game::Origin::published) return Titling::none;
  const bool takes_caption = item.is(kinds::odds) || item.is(kinds::procedure);
  return asked == Titling::caption && !takes_caption ? Titling::subheading : asked;
}

doc::Blocks titled(Composer& composer, const game::Item& item, Titling asked) {
  Exhibit exhibit = exhibit_of(composer, item);
  if (exhibit.content.empty()) return {};
  const Titling titling = titling_of(composer, item, exhibit, asked);
  doc::Blocks blocks;
  if (titling == Titling::heading || titling == Titling::subheading) {
    const bool top = titling == Titling::heading;
    blocks.emplace_back(doc::Heading{
        .text = composer.title(item), .level = top ? 1 : 3, .aside = exhibit.aside, .listed = top});
  }
  append(blocks, std::move(exhibit.content));
  doc::Text caption = titling == Titling::caption ? composer.title(item) : doc::Text();
  // A reference card has no room for notes, and those of rulings are among the designer's notes.
  if (!item.note.empty() && item.origin == game::Origin::published && caption.empty())
    caption = composer.text(item.note);
  if (doc::Text origin = composer.origin_note(item.origin); !origin.empty())
    caption += (caption.empty() ? "" : " · ") + std::move(origin);
  auto* table = std::get_if<doc::Table>(&blocks.back().kind());
  if (table != nullptr) {
    const bool runs_on = !caption.empty() && !table->caption.empty();
    table->caption = std::move(caption) +
                     (!runs_on                      ? ""
                      : titling == Titling::caption ? ". "
                                                    : " ") +
                     std::move(table->caption);
  } else if (!caption.empty()) {
    blocks.emplace_back(doc::Paragraph{std::move(caption), "caption"});
  }
  return blocks;
}

// Each under a heading that is in the contents, and all but the first on a fresh page.
template <typename SomeItem>
doc::Blocks sections_of(Composer& composer, const std::vector<const SomeItem*>& items) {
  doc::Blocks blocks;
  if (composer.shows_open > 2)
    throw Error(Code::limit, composer.kit().span, "a list of scenarios or factions shows itself",
                "link to it instead, with [words](#id)");
  ++composer.shows_open;
  for (const game::Item* item : items) {
    const std::string outer = std::exchange(composer.context.heading, doc::plain_text(composer.name(*item)));
    if (!blocks.empty()) blocks.emplace_back(doc::PageBreak{});
    blocks.emplace_back(doc::Heading{.text = composer.title(*item), .level = 2});
    append(blocks, show(composer, *item, Titling::none));
    composer.context.heading = outer;
  }
  --composer.shows_open;
  return blocks;
}

}  // namespace

const game::Item* sole_exhibit(Composer& composer, const game::Prose& text) {
  std::vector<SourceText> ids;
  text.markup().walk([&](const input::Markup& node) {
    if (node.kind != input::Markup::Kind::placeholder) return;
    const view::Placeholder placeholder = composer.view().placeholder(node.source);
    if (placeholder.kind == view::Placeholder::Kind::show) ids.push_back(placeholder.argument);
  });
  if (ids.size() != 1 || !composer.view().has(ids[0].text(), showable_kinds())) return nullptr;
  return composer.view().find({ids[0].text(), ids[0].span()}, showable_kinds());
}

const view::Kinds& linkable_kinds() {
  static const view::Kinds all = [] {
    view::Kinds linkable = showable_kinds();
    const auto rule = std::ranges::find(linkable, &kinds::rule);
    std::rotate(linkable.begin(), rule, rule + 1);
    linkable.insert(linkable.end(), {&kinds::reference, &kinds::tool, &kinds::form});
    return linkable;
  }();
  return all;
}

doc::Blocks show_named(Composer& composer, const game::Name& name) {
  constexpr int deepest = 8;
  if (!composer.view().has(name.id, showable_kinds())) {
    if (name.id == "glossary" || name.id == "abilities")
      return glossary(composer, printed(composer.view().all(kinds::ability)));
    if (name.id == "weapons") return armoury(composer, printed(composer.view().all(kinds::weapon)));
    if (name.id == "terrain") return terrain_chart(composer, name.span);
    if (name.id == "scenarios") return sections_of(composer, printed(composer.view().all(kinds::scenario)));
    if (name.id == "factions") return sections_of(composer, printed(composer.view().all(kinds::faction)));
  }
  const game::Item* item = composer.view().find(name, showable_kinds());
  if (item == nullptr) return {};
  if (composer.shows_open >= deepest) {
    throw Error(Code::limit, name.span,
                fmt::format("'{}' shows itself, or shows are nested beyond the limit of 8", name.id),
                "link to it instead, with [words](#id)");
  }
  if (const auto* procedure = item->as(kinds::procedure);
      procedure != nullptr && procedure->formula.empty()) {
    composer.view().diagnostics().add(Code::missing_key, name.span,
                                      fmt::format("the procedure '{}' has no 'formula' to show", name.id),
                                      "give it a formula, since its steps never print");
  }
  composer.spend(cell_cost, name.span);
  ++composer.shows_open;
  doc::Blocks blocks = show(composer, *item, composer.context.titling);
  --composer.shows_open;
  return blocks;
}

doc::Blocks show(Composer& composer, const game::Item& item, Titling titling) {
  if (item.broken) return {};
  if (const auto* rule = item.as(kinds::rule)) return rule_blocks(composer, *rule, titling);
  std::optional<doc::Blocks> blocks = illustration(composer, item, titling);
  if (!blocks) blocks = untitled(composer, item);
  if (item.is(kinds::ruling)) return std::move(*blocks);
  if (!blocks) blocks = titled(composer, item, titling);
  if (blocks->empty()) return {};
  if (auto* wide = std::get_if<doc::Section>(&blocks->front().kind())) {
    wide->anchor = composer.claim_anchor(item);
    return std::move(*blocks);
  }
  return {
      doc::Section{.content = std::move(*blocks), .keep_whole = true, .anchor = composer.claim_anchor(item)}};
}

doc::Blocks show(Composer& composer, const game::Passage& passage) {
  doc::Text title = composer.text(passage.title);
  composer.context.heading = doc::plain_text(title);
  composer.context.titling = title.empty() ? Titling::heading : Titling::caption;
  composer.context.heading_origin = game::Origin::published;
  size_t shown = 0;
  passage.text.markup().walk([&](const input::Markup& node) {
    if (node.kind == input::Markup::Kind::placeholder &&
        composer.view().placeholder(node.source).kind == view::Placeholder::Kind::show)
      ++shown;
  });
  composer.context.shows_several = shown > 1;
  doc::Blocks blocks = composer.blocks(passage.text);
  if (title.empty() && !blocks.empty() && (passage.icon || passage.rule)) {
    composer.view().diagnostics().add(
        {Code::not_printed, passage.icon ? passage.icon.span : passage.rule.span,
         "this stands beside a block's title, and the block has none", "give it a title", Severity::warning});
  }
  if (title.empty()) return blocks;
  title += composer.title_mark(composer.context.heading_origin);
  composer.use_icon(passage.icon);
  if (passage.icon) title = doc::icon(passage.icon.id, passage.icon.span) + "\u00A0" + std::move(title);
  doc::Text aside = composer.text(passage.aside);
  if (passage.rule)
    aside = with_rule_number(composer, std::move(aside), cited_number(composer, passage.rule));
  blocks.insert(blocks.begin(), doc::Heading{.text = std::move(title), .aside = std::move(aside)});
  return blocks;
}

}  // namespace muster::aids
