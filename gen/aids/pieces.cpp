// Decks and counters.
#include <fmt/format.h>

#include <algorithm>

#include "aids/forces.h"
#include "aids/makers.h"
#include "aids/quotes.h"
#include "base/strings.h"
#include "doc/templates.h"
#include "lang/names.h"

namespace muster::aids {
namespace {

bool has_placeholder(const game::Prose& prose) {
  bool found = false;
  prose.markup().walk(
      [&](const input::Markup& node) { found = found || node.kind == input::Markup::Kind::placeholder; });
  return found;
}

// What Muster calls a field that a spreadsheet often calls otherwise, or nothing.
std::string usual_name_for(const std::string& field) {
  if (field == "copies" || field == "quantity" || field == "qty") return "count";
  for (const char* usual : {"icon", "colour", "template"}) {
    if (field != usual && field.starts_with(usual[0]) && field.size() <= std::string_view(usual).size() + 1 &&
        is_misspelling(field, {usual}))
      return usual;
  }
  return field == "name" ? "title" : field == "description" ? "text" : "";
}

class PieceWriter {
 public:
  PieceWriter(Composer& composer, const game::PieceSet& set, bool is_deck)
      : composer_(composer), set_(set), is_deck_(is_deck) {
    composer.context.marks = false;
    const auto side = parse_length(set.size.text());
    if (side && *side >= 5_mm && *side <= 200_mm) {
      size_ = {*side, *side};
    } else {
      size_ = set.size.empty() && !is_deck
                  ? Size{20_mm, 20_mm}
                  : composer.theme().card_size(set.size.empty() ? "poker" : set.size.text(), set.size.span());
    }
  }

  doc::Piece piece(const game::Piece& piece) {
    const game::Unit* unit = composer_.view().get(kinds::unit, piece.unit);
    const game::Face front = piece.front.over(set_.front);
    const game::Face::Field* title = front.find("title");
    doc::Piece printed{.name = unit != nullptr    ? unit->name()
                               : title != nullptr ? title->content.words()
                                                  : "",
                       .count = static_cast<size_t>(piece.count),
                       .span = piece.span};
    Context context{piece, unit, front, fmt::format("{} '{}'", is_deck_ ? "card" : "counter", printed.name)};
    const doc::Face face = front_face(context, front);
    printed.front = draw(face);
    check_fields(front, face);
    if (piece.back || set_.back) printed.back = back(context);
    return printed;
  }

 private:
  struct Context {
    const game::Piece& piece;
    const game::Unit* unit;
    const game::Face& front;
    std::string name;
  };

  std::shared_ptr<const doc::Drawing> draw(const doc::Face& face) {
    constexpr size_t face_cost = 200;
    composer_.spend(face_cost, face.span);
    return std::make_shared<const doc::Drawing>(doc::draw_face(composer_.theme(), face));
  }

  // The author's own fields are allowed, so "name" for "title" or "copies" for "count" would pass unseen.
  void check_fields(const game::Face& written, const doc::Face& face) {
    const auto [layout, is_new] = shown_fields_.try_emplace(face.layout);
    if (is_new) layout->second = doc::fields_of(composer_.theme(), face.layout);
    const std::vector<std::string>& shown = layout->second;
    const auto is_shown = [&](const std::string& name) { return std::ranges::count(shown, name) > 0; };
    const bool is_blank = !shown.empty() && std::ranges::none_of(face.fields, [&](const auto& field) {
      return is_shown(field.first);
    });
    // A placeholder may be what prints it.
    const bool has_placeholders =
        std::ranges::any_of(written.fields, has_placeholder, &game::Face::Field::content);
    for (const game::Face::Field& field : written.fields) {
      const std::string meant = usual_name_for(field.name);
      const bool is_stand_in = !meant.empty() && written.find(meant) == nullptr && !has_placeholders;
      if (is_shown(field.name) || !(is_blank || is_stand_in)) continue;
      if (!unprinted_.insert(is_blank ? "" : field.name).second) continue;
      composer_.view().diagnostics().add(
          Code::unused, field.span,
          fmt::format("nothing prints the field '{}'{}", field.name,
                      is_blank ? ", so this prints blank" : ""),
          is_stand_in
              ? fmt::format("rename it '{}'", meant)
              : fmt::format(
                    R"(the template shows {}; rename it, or give the set front = {{ title = "{{{{ {} }}}}" }})",
                    join_words(shown, "and"), field.name));
    }
  }

  // A face's text can read its unit, or its card's other fields.
  static view::Scope scope_of(const Context& context) {
    if (context.unit != nullptr) return view::scope_of(*context.unit);
    view::Scope scope;
    for (const game::Face::Field& field : context.front.fields) {
      if (lang::id_problem(field.name) || has_placeholder(field.content)) continue;
      const std::string words = field.content.words();
      const auto number = parse_rational(words);
      scope.push_back({field.name, number ? lang::Value::number(*number) : lang::Value::text(words),
                       number ? words : ""});
    }
    return scope;
  }

  doc::Face blank_face(const Context& context, const game::Face& written, const std::string& layout) {
    const std::string& side = written.side              ? written.side.id
                              : context.unit != nullptr ? context.unit->side.id
                                                        : "";
    return {.layout = written.layout ? written.layout.id : layout,
            .layout_span = written.layout.span,
            .size = size_,
            .accent = composer_.colour(written.colour,
                                       side.empty() ? composer_.accent() : composer_.colour_of_side(side)),
            .name = context.name,
            .span = context.piece.span};
  }

  void fill(doc::Face& face, const Context& context, const game::Face& written) {
    std::optional<view::Scope> scope;
    for (const game::Face::Field& field : written.fields) {
      if (!scope && has_placeholder(field.content)) scope = scope_of(context);
      doc::Field& content = face.fields[field.name == "symbol" ? "icon" : field.name];
      if (game::is_picture_field(field.name)) {
        content = composer_.picture(field.content.words());
      } else if (field.content.is_markdown()) {
        content = composer_.blocks(field.content, scope.value_or(view::Scope()));
      } else {
        content = composer_.text(field.content, scope.value_or(view::Scope()));
      }
      if (field.name == "title" && written.find("label") == nullptr) face.fields["label"] = content;
    }
  }

  doc::Blocks unit_text(const game::Unit& unit) {
    if (!unit.card.empty()) return composer_.blocks(unit.card, view::scope_of(unit));
    constexpr size_t most_lines = 4;
    doc::Blocks lines = {
        doc::Paragraph{composer_.words().figures + " " + doc::bold(std::to_string(unit.figures.size()))}};
    for (const game::Stat& stat : unit.stats) {
      if (lines.size() < most_lines)
        lines.emplace_back(
            doc::Paragraph{stat_title(composer_, stat.id) + " " + doc::bold(stat_value(composer_, stat))});
    }
    return lines;
  }

  doc::Face front_face(const Context& context, const game::Face& written) {
    const game::Unit* unit = context.unit;
    doc::Face face = blank_face(context, written,
                                is_deck_     ? (unit != nullptr ? "unit" : "card")
                                : set_.round ? "marker"
                                             : "counter");
    if (const game::Side* side =
            composer_.view().get(kinds::side, unit != nullptr ? unit->side.id : written.side.id)) {
      face.fields["band"] = composer_.name(*side);
    }
    if (unit != nullptr) {
      const game::Name symbol = symbol_of(composer_, *unit);
      face.fields["icon"] = doc::Text(symbol.id, symbol.span);
      face.fields["title"] = face.fields["label"] = composer_.name(*unit);
      face.fields["subtitle"] = type_name(composer_, *unit);
      if (is_deck_) face.fields["text"] = unit_text(*unit);
    }
    fill(face, context, written);
    return face;
  }

  // A counter's back is its front in a paler colour, with whatever the author changes.
  doc::Face counter_back(const Context& context, const game::Face& written) {
    doc::Face face = front_face(context, written.over(context.front));
    if (written.colour.empty() && !written.side) face.accent = page::mix(*face.accent, page::white, 0.6);
    return face;
  }

  // The cards of a deck share one back, so that nothing on it tells them apart.
  std::shared_ptr<const doc::Drawing> back(const Context& context) {
    const game::Face written =
        context.piece.back.value_or(game::Face()).over(set_.back.value_or(game::Face()));
    if (!is_deck_) return draw(counter_back(context, written));
    const bool shared = !context.piece.back &&
                        std::ranges::none_of(written.fields, has_placeholder, &game::Face::Field::content);
    if (shared && shared_back_) return shared_back_;
    doc::Face face =
        blank_face({context.piece, nullptr, context.front, "the back of " + context.name}, written, "back");
    // A secret card goes into the public deck, so its back cannot take its owner's colour.
    if (!written.side) face.accent = composer_.colour(written.colour, composer_.colours().accent);
    face.fields["title"] = composer_.name(set_);
    if (set_.name() != composer_.kit().title)
      face.fields["subtitle"] = doc::Text(curled(composer_.kit().title));
    fill(face, context, written);
    auto drawing = draw(face);
    check_fields(written, face);
    if (shared) shared_back_ = drawing;
    return drawing;
  }

  Composer& composer_;
  const game::PieceSet& set_;
  bool is_deck_;
  Size size_;
  std::map<std::string, std::vector<std::string>> shown_fields_;  // by template
  std::set<std::string> unprinted_;  // reported so far; all blank faces count as ""
  std::shared_ptr<const doc::Drawing> shared_back_;
};

doc::Pieces::Backs backs_for(game::PieceSet::Duplex duplex) {
  using Backs = doc::Pieces::Backs;
  switch (duplex) {
    case game::PieceSet::Duplex::long_edge: return Backs::long_edge;
    case game::PieceSet::Duplex::short_edge: return Backs::short_edge;
    case game::PieceSet::Duplex::fold: break;
  }
  return Backs::fold;
}

std::optional<Aid> compose_pieces(Composer& composer, const game::PieceSet& set) {
  const bool is_deck = set.is(kinds::deck);
  const game::Viewer& viewer = composer.view().viewer();
  doc::Pieces pieces{.kind = is_deck ? doc::Pieces::Kind::cards : doc::Pieces::Kind::counters,
                     .bleed = set.bleed,
                     .backs = backs_for(set.duplex)};
  PieceWriter writer(composer, set, is_deck);
  for (const game::Piece& piece : set.pieces) {
    if (viewer.owns(set.audience) || viewer.owns(piece.audience))
      pieces.pieces.push_back(writer.piece(piece));
  }
  if (pieces.pieces.empty()) return std::nullopt;
  return composer.finish(is_deck ? composer.words().cards : composer.words().counters, &set,
                         {.body = std::move(pieces)});
}

std::optional<Aid> compose_deck(Composer& composer, const std::string& id) {
  return compose_pieces(composer, *composer.view().get(kinds::deck, id));
}

std::optional<Aid> compose_counters(Composer& composer, const std::string& id) {
  return compose_pieces(composer, *composer.view().get(kinds::counters, id));
}

Plans plan_decks(const view::View& view) {
  Plans plans;
  for (const game::PieceSet& deck : view.all(kinds::deck)) {
    if (!deck.broken) plans.push_back({"deck-" + deck.id, deck.id, compose_deck});
  }
  return plans;
}

Plans plan_counters(const view::View& view) {
  Plans plans;
  for (const game::PieceSet& set : view.all(kinds::counters)) {
    if (!set.broken) plans.push_back({"counters-" + set.id, set.id, compose_counters});
  }
  return plans;
}

}  // namespace

const Maker makers::deck{"deck", plan_decks, Maker::Stock::card};
const Maker makers::counters{"counters", plan_counters, Maker::Stock::card};

}  // namespace muster::aids
