#include "aids/exhibits.h"

#include <fmt/format.h>

#include "aids/forces.h"
#include "aids/map/figure.h"
#include "aids/tracks.h"

namespace muster::aids {
namespace {

template <typename Item>
const Item& as(const game::Item& item) {
  return static_cast<const Item&>(item);
}

Exhibit formula_exhibit(Composer& composer, const game::Procedure& procedure) {
  if (procedure.formula.empty()) return {};
  return {{doc::Panel{.content = {doc::Paragraph{composer.text(procedure.formula), "formula"}},
                      .span = procedure.span}}};
}

Exhibit deck_exhibit(Composer& composer, const game::PieceSet& deck) {
  doc::Table table{.columns = {{}, {.stretch = 1}, {doc::Align::right}}, .span = deck.span};
  for (const game::Piece& piece : deck.pieces) {
    composer.spend(3 * cell_cost, piece.span);
    const game::Face::Field* title = piece.front.find("title");
    const game::Face::Field* text = piece.front.find("text");
    const check::Scope scope = {{"value", piece.value}};
    table.rows.push_back(
        {{.text = title != nullptr ? composer.text(title->content, scope) : composer.value(piece.value),
          .bold = true},
         {text != nullptr ? composer.text(text->content, scope) : doc::Text()},
         {fmt::format("×\u00A0{}", piece.count)}});
  }
  return {{std::move(table)}};
}

Exhibit exhibit_of(Composer& composer, game::Kind kind, const game::Item& item) {
  using game::Kind;
  switch (kind) {
    case Kind::table: return exhibit(composer, as<game::Table>(item));
    case Kind::modifiers: return exhibit(composer, as<game::ModifierSet>(item));
    case Kind::odds: return exhibit(composer, as<game::OddsTable>(item));
    case Kind::procedure: return formula_exhibit(composer, as<game::Procedure>(item));
    case Kind::deck: return deck_exhibit(composer, as<game::PieceSet>(item));
    case Kind::side:
      return {{order_of_battle(composer, units_of_side(composer.game(), item.id), {}, item.span)}};
    case Kind::track: return {track_blocks(composer, as<game::Track>(item), {}, {})};
    case Kind::constant:
      return {
          {doc::Paragraph{composer.value(as<game::Constant>(item).value, as<game::Constant>(item).typed)}}};
    default: return {};
  }
}

// Those that carry their own title, or need none.
std::optional<doc::Blocks> untitled(Composer& composer, game::Kind kind, const game::Item& item) {
  using game::Kind;
  switch (kind) {
    case Kind::map:
      return doc::Blocks{
          doc::Section{.content = {map_figure(composer, as<game::Map>(item), 0.6)}, .wide = true}};
    case Kind::unit:
    case Kind::unit_type: return doc::Blocks{unit_sheet(composer, as<game::Unit>(item))};
    case Kind::rule: return composer.blocks(as<game::Rule>(item).text);
    case Kind::track:
      // Its title labels the boxes, as those of the linked rows do theirs.
      if (as<game::Track>(item).linked.empty()) return std::nullopt;
      return track_blocks(composer, as<game::Track>(item), {}, {.labelled = true});
    case Kind::ruling:
      return doc::Blocks{doc::Panel{.content = composer.blocks(item.note),
                                    .look = doc::Panel::Look::quoted,
                                    .title = composer.title(item),
                                    .span = item.span}};
    case Kind::example: {
      const auto worked = check::work_example(composer.view(), as<game::Example>(item));
      return worked ? doc::Blocks{example_panel(composer, as<game::Example>(item), *worked)} : doc::Blocks();
    }
    default: return std::nullopt;
  }
}

// Within a titled block, only odds take a caption: whatever is read in play needs its name above it.
Titling titling_of(Composer& composer, game::Kind kind, const game::Item& item, const Exhibit& exhibit,
                   Titling asked) {
  if (asked == Titling::heading) return asked;
  const bool repeats = doc::plain_text(composer.name(item)) == composer.manner.heading;
  if (repeats && asked == Titling::caption) {
    composer.manner.heading_origin = std::max(composer.manner.heading_origin, item.origin);
    return Titling::none;
  }
  const bool stands_alone = asked == Titling::subheading && composer.shows_open == 0;
  const bool needs_no_name =
      (kind == game::Kind::procedure && !stands_alone) || (repeats && exhibit.aside.empty());
  if (needs_no_name && item.origin == game::Origin::published) return Titling::none;
  const bool takes_caption = kind == game::Kind::odds || kind == game::Kind::procedure;
  return asked == Titling::caption && !takes_caption ? Titling::subheading : asked;
}

doc::Blocks titled(Composer& composer, game::Kind kind, const game::Item& item, Titling asked) {
  Exhibit exhibit = exhibit_of(composer, kind, item);
  if (exhibit.content.empty()) return {};
  const Titling titling = titling_of(composer, kind, item, exhibit, asked);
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

}  // namespace

const std::vector<game::Kind>& linkable_kinds() {
  using game::Kind;
  static const std::vector<Kind> kinds = {Kind::rule,      Kind::table,    Kind::modifiers, Kind::procedure,
                                          Kind::odds,      Kind::deck,     Kind::map,       Kind::example,
                                          Kind::ruling,    Kind::side,     Kind::track,     Kind::unit,
                                          Kind::unit_type, Kind::constant, Kind::scenario,  Kind::reference,
                                          Kind::counters,  Kind::tool,     Kind::form};
  return kinds;
}

doc::Blocks show_named(Composer& composer, const game::Name& name) {
  constexpr int deepest = 8;
  // A rule often has the id of the table that it shows, so here rules come last.
  std::vector<game::Kind> kinds(linkable_kinds().begin() + 1,
                                std::ranges::find(linkable_kinds(), game::Kind::scenario));
  kinds.push_back(game::Kind::rule);
  const auto target = composer.view().find(name, kinds);
  if (!target) return {};
  if (composer.shows_open >= deepest) {
    throw Error(Code::limit, name.span,
                fmt::format("'{}' shows itself, or shows are nested beyond the limit of 8", name.id),
                "link to it instead, with [words](#id)");
  }
  if (target->kind == game::Kind::procedure && as<game::Procedure>(*target->item).formula.empty()) {
    composer.view().diagnostics().add(Code::missing_key, name.span,
                                      fmt::format("the procedure '{}' has no 'formula' to show", name.id),
                                      "give it a formula, since its steps never print");
  }
  composer.spend(cell_cost, name.span);
  ++composer.shows_open;
  doc::Blocks blocks = show(composer, target->kind, *target->item, composer.manner.titling);
  --composer.shows_open;
  return blocks;
}

doc::Blocks show(Composer& composer, game::Kind kind, const game::Item& item, Titling titling) {
  if (item.broken) return {};
  std::optional<doc::Blocks> blocks = untitled(composer, kind, item);
  if (kind == game::Kind::rule && titling == Titling::heading)
    blocks->insert(blocks->begin(), doc::Heading{composer.title(item)});
  if (kind == game::Kind::rule || kind == game::Kind::ruling) return std::move(*blocks);
  if (!blocks) blocks = titled(composer, kind, item, titling);
  if (blocks->empty()) return {};
  if (auto* wide = std::get_if<doc::Section>(&blocks->front().kind())) {
    wide->anchor = composer.claim_anchor(kind, item);
    return std::move(*blocks);
  }
  return {doc::Section{
      .content = std::move(*blocks), .keep_whole = true, .anchor = composer.claim_anchor(kind, item)}};
}

doc::Blocks show(Composer& composer, const game::Passage& passage) {
  doc::Text title = composer.text(passage.title);
  composer.manner.heading = doc::plain_text(title);
  composer.manner.titling = title.empty() ? Titling::heading : Titling::caption;
  composer.manner.heading_origin = game::Origin::published;
  doc::Blocks blocks = composer.blocks(passage.text);
  if (title.empty()) return blocks;
  title += composer.mark(composer.manner.heading_origin);
  blocks.insert(blocks.begin(),
                doc::Heading{.text = std::move(title), .aside = composer.text(passage.aside)});
  return blocks;
}

}  // namespace muster::aids
