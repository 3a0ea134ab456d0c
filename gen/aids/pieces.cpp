// Decks and counters.
#include "aids/pieces.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "aids/forces.h"
#include "aids/makers.h"
#include "aids/piece_scope.h"
#include "aids/quotes.h"
#include "art/unit_symbols.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "doc/templates.h"

namespace muster::aids {
namespace {

// What Muster calls a field that is often called otherwise, or nothing.
std::string usual_name_for(const std::string& field) {
  for (const char* usual : {"icon", "colour", "template"}) {
    if (field != usual && field.starts_with(usual[0]) && field.size() <= std::string_view(usual).size() + 1 &&
        is_misspelling(field, {usual}))
      return usual;
  }
  return field == "description" ? "text" : "";
}

doc::Text with_minus_sign(doc::Text text) {
  if (text.runs.size() == 1 && text.runs[0].text.starts_with('-') && parse_rational(text.runs[0].text))
    text.runs[0].text.replace(0, 1, "−");
  return text;
}

// Muster gives these to a template, for it to test.
constexpr const char *back_flag = "back_face", *die_flag = "die_cut";
bool is_flag(std::string_view field) { return field == back_flag || field == die_flag; }

bool has_placeholder(const game::Face::Field& field) { return field.content.has_placeholder(); }

class PieceWriter {
 public:
  PieceWriter(Composer& composer, const game::PieceSet& set, bool is_deck)
      : composer_(composer), set_(set), is_deck_(is_deck), scopes_(composer.view(), set) {
    const auto side = parse_length(set.size.text());
    if (side && *side >= 5_mm && *side <= 200_mm) {
      size_ = page::size_of(set.shape, *side);
    } else if (set.size.empty() && !is_deck) {
      size_ = set.front.layout.id == "label" ? Size{40_mm, 9_mm} : page::size_of(set.shape, 20_mm);
    } else {
      size_ = composer.theme().card_size(set.size.empty() ? "poker" : set.size.text(), set.size.span());
    }
  }

  void add(const game::Piece& piece, std::vector<doc::Piece>& printed) {
    const game::Face front = piece.front.over(set_.front);
    const int versions = scopes_.numbers_copies(piece, front) ? piece.count : 1;
    for (int number = 1; number <= versions; ++number) {
      Context context{piece, composer_.view().get(kinds::unit, piece.unit), front,
                      scopes_.of(piece, front, number)};
      printed.push_back({.count = static_cast<size_t>(piece.count / versions), .span = piece.span});
      Diagnostics earlier = std::exchange(composer_.view().diagnostics(), {});
      is_sound_ = composer_.view().diagnostics().attempt([&] { draw_sides(context, printed.back()); });
      name_piece_in(std::exchange(composer_.view().diagnostics(), std::move(earlier)), context);
      if (!is_sound_) return;
    }
  }

  // Whether it could go on after the last piece.
  bool is_sound() const { return is_sound_; }

 private:
  struct Context {
    const game::Piece& piece;
    const game::Unit* unit;
    const game::Face& front;
    view::Scope scope;
    std::string name;
  };

  void draw_sides(Context& context, doc::Piece& printed) {
    doc::Face face = front_face(context, context.front);
    for (const char* field : {"title", "label", "value"}) {
      const auto found = face.fields.find(field);
      const auto* words = found == face.fields.end() ? nullptr : std::get_if<doc::Text>(&found->second);
      if (printed.name.empty() && words != nullptr) printed.name = doc::plain_text(*words);
    }
    const char* noun = is_deck_ ? "card" : "counter";
    face.name = context.name =
        printed.name.empty() ? fmt::format("this {}", noun) : fmt::format("{} '{}'", noun, printed.name);
    printed.front = draw(face, context.front);
    if (context.piece.back || set_.back) printed.back = back(context);
  }

  // A fault in what the pieces share is one finding, and says which piece first met it.
  void name_piece_in(const Diagnostics& findings, const Context& context) const {
    for (Diagnostic finding : findings.all()) {
      const bool is_of_values = finding.code == Code::type || finding.code == Code::off_table;
      if (is_of_values && !is_sheet(finding.span ? finding.span.file->name : "")) {
        if (!context.name.empty()) finding.message += ", on " + context.name;
        finding.row = context.piece.span;
      }
      composer_.view().diagnostics().add(std::move(finding));
    }
  }

  // A card may be printed or shown by itself, so it carries the credit for its own icons.
  doc::Drawing draw_with_credit(doc::Face& face, std::set<std::string_view>& used) {
    std::set<std::string> credits;
    face.on_icon = [&](const doc::Icon& icon) {
      const bool is_drawn_here =
          icon.role == doc::Icon::Role::echelon ||
          (icon.role == doc::Icon::Role::unit_symbol && art::is_unit_symbol(icon.name));
      if (!is_drawn_here || composer_.view().own_icon({icon.name, icon.span}) != nullptr)
        credits.insert(composer_.use_icon({icon.name, icon.span}));
    };
    doc::Drawing drawing = doc::draw_face(composer_.theme(), face, &used);
    credits.erase("");
    const bool has_room = size_.width >= 44_mm && size_.height >= 63_mm;
    if (credits.empty() || !has_room ||
        !face.fields.emplace("icon_credit", doc::Text(join({credits.begin(), credits.end()}, " · "))).second)
      return drawing;
    return doc::draw_face(composer_.theme(), face);
  }

  std::shared_ptr<const doc::Drawing> draw(doc::Face face, const game::Face& written) {
    constexpr size_t face_cost = 200;
    composer_.spend(face_cost, face.span);
    std::set<std::string_view> used;
    auto drawing = std::make_shared<const doc::Drawing>(draw_with_credit(face, used));
    std::erase_if(used, is_flag);
    if (used.contains("icon")) used.insert("symbol");
    // A piece's title and value also name it, and tell what it is worth.
    if (!used.empty()) used.insert({"title", "value"});
    for (const game::Face::Field& field : written.fields) {
      if (!field.content.empty() && !used.contains(field.name))
        report_unprinted(field, written, face, used.empty());
    }
    return drawing;
  }

  // The author's own fields are allowed, so one that the template lacks would pass unseen.
  void report_unprinted(const game::Face::Field& field, const game::Face& written, const doc::Face& face,
                        bool is_blank) {
    // The maps read where a counter starts, whether or not it shows that.
    if (field.name == "setup" && !is_blank) return;
    if (!unprinted_.insert(is_blank ? "" : face.layout + " " + field.name).second) return;
    std::vector<std::string> shown = doc::fields_of(composer_.theme(), face.layout);
    std::erase_if(shown, is_flag);
    if (shown.empty() || (!is_blank && set_.names_read.contains(field.name))) return;
    const std::string meant = usual_name_for(field.name);
    const bool is_stand_in = !meant.empty() && written.find(meant) == nullptr;
    if (!is_blank && !is_stand_in && !game::is_usual_field(field.name)) return;
    // One spreadsheet may serve both a deck and its counters.
    const bool is_for_nato = field.name == "echelon" || field.name == "stripe";
    const bool is_spare =
        !is_blank && !is_stand_in && (is_for_nato || (field.span && is_sheet(field.span.file->name)));
    const char* other = is_for_nato ? R"(write template = "nato")" : "choose another template";
    const std::string mapping =
        fmt::format(R"(give the set front = {{ title = "{{{{ {} }}}}" }})", field.name);
    composer_.view().diagnostics().add(
        {Code::unused, field.span,
         fmt::format("nothing prints the field '{}'{}", field.name, is_blank ? ", so this prints blank" : ""),
         is_stand_in ? fmt::format("rename it '{}'", meant)
                     : fmt::format("the template '{}' shows {}; rename it, or {}", face.layout,
                                   join_words(shown, "and"), is_blank ? mapping : other),
         is_spare ? Severity::note : Severity::warning});
  }

  doc::Face blank_face(const Context& context, const game::Face& written, const std::string& layout) {
    const std::string& side = written.side              ? written.side.id
                              : context.unit != nullptr ? context.unit->side.id
                                                        : "";
    return {.layout = written.layout ? written.layout.id : layout,
            .layout_span = written.layout.span,
            .size = size_,
            .shape = set_.shape,
            .accent = composer_.colour(
                written.colour, side.empty() ? (context.unit != nullptr ? composer_.colour_of(*context.unit)
                                                                        : composer_.accent())
                                             : composer_.colour_of_side(side)),
            .name = context.name,
            .span = context.piece.span};
  }

  void fill(doc::Face& face, const Context& context, const game::Face& written) {
    for (const game::Face::Field& field : written.fields) {
      const std::string name = field.name == "symbol" ? "icon" : field.name;
      doc::Field& content = face.fields[name];
      if (game::is_picture_field(field.name)) {
        content = composer_.picture(field.content.words());
      } else if (field.content.is_markdown()) {
        content = composer_.blocks(field.content, context.scope);
      } else {
        content = with_minus_sign(composer_.text(field.content, context.scope));
      }
      face.places[name] = field.span;
      if (name != "title" || written.find("label") != nullptr) continue;
      face.fields["label"] = content;
      face.places["label"] = field.span;
    }
  }

  // A short value is repeated in the top corner, where it shows when a hand is fanned.
  void add_index(doc::Face& face) const {
    constexpr size_t longest = 2;
    const auto value = face.fields.find("value");
    const auto* words = value == face.fields.end() ? nullptr : std::get_if<doc::Text>(&value->second);
    const bool has_room = size_.width >= 55_mm && size_.height >= 80_mm;
    if (has_room && words != nullptr && count_characters(doc::plain_text(*words)) <= longest)
      face.fields.emplace("corner_index", *words);
  }

  doc::Face front_face(const Context& context, const game::Face& written) {
    const game::Unit* unit = context.unit;
    doc::Face face = blank_face(
        context, written,
        is_deck_                          ? (unit == nullptr                                                       ? "card"
                                             : (unit->equipment.empty() && !unit->imported) || !unit->card.empty() ? "unit"
                                                                                                                   : "profile")
        : set_.shape == PieceShape::round ? "marker"
                                          : "counter");
    if (const game::Side* side =
            composer_.view().get(kinds::side, unit != nullptr ? unit->side.id : written.side.id)) {
      face.fields["band"] = composer_.name(*side);
      if (side->emblem) face.fields["side_emblem"] = doc::Text(side->emblem.id, side->emblem.span);
    }
    if (unit != nullptr) {
      const game::Name symbol = unit->symbol ? unit->symbol : game::Name{"unit", unit->span};
      face.fields["icon"] = doc::Text(symbol.id, symbol.span);
      face.fields["title"] = face.fields["label"] = composer_.name(*unit);
      face.fields["subtitle"] = type_name(composer_, *unit);
      if (is_deck_) face.fields["text"] = card_text(composer_, *unit);
      if (face.layout == "profile") fill_profile_card(composer_, *unit, face);
      if (face.layout == "label" && !unit->formation.empty())
        face.fields["subtitle"] = doc::Text(curled(unit->formation.back()), unit->span);
    }
    if (set_.cutting.tool == Cutting::Tool::die) face.fields[die_flag] = doc::Text("yes");
    fill(face, context, written);
    add_index(face);
    return face;
  }

  // A counter's back is its front in a paler colour, with whatever the author changes.
  doc::Face counter_back(const Context& context, const game::Face& written) {
    doc::Face face = front_face(context, written.over(context.front));
    if (!written.colour.empty() || written.side) return face;
    face.accent = page::mix(*face.accent, page::white, 0.6);
    face.fields[back_flag] = doc::Text("yes");
    return face;
  }

  // The cards of a deck share one back, so that nothing on it tells them apart.
  std::shared_ptr<const doc::Drawing> back(const Context& context) {
    const game::Face written =
        context.piece.back.value_or(game::Face()).over(set_.back.value_or(game::Face()));
    if (!is_deck_) return draw(counter_back(context, written), written);
    const bool shared = !context.piece.back && std::ranges::none_of(written.fields, has_placeholder);
    if (shared && shared_back_) return shared_back_;
    doc::Face face = blank_face({context.piece, nullptr, context.front, {}, "the back of " + context.name},
                                written, "back");
    // A secret card goes into the public deck, so its back cannot take its owner's colour.
    if (!written.side) face.accent = composer_.colour(written.colour, composer_.colours().accent);
    // A picture is left clear, unless the author gives words to go over it.
    const game::Face::Field* picture = written.find("image");
    const bool is_plain = (picture == nullptr || picture->content.empty()) || written.layout;
    if (const game::Side* side = composer_.view().get(kinds::side, written.side.id);
        side != nullptr && side->emblem)
      face.fields["icon"] = doc::Text(side->emblem.id, side->emblem.span);
    if (is_plain) face.fields["title"] = composer_.name(set_);
    if (is_plain && set_.name() != composer_.kit().title)
      face.fields["subtitle"] = doc::Text(curled(composer_.kit().title));
    fill(face, context, written);
    auto drawing = draw(face, written);
    if (shared) shared_back_ = drawing;
    return drawing;
  }

  Composer& composer_;
  const game::PieceSet& set_;
  bool is_deck_;
  Size size_;
  PieceScopes scopes_;
  bool is_sound_ = true;
  std::set<std::string>
      unprinted_;  // each template and field looked into so far; all blank faces count as ""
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
                     .backs = backs_for(set.duplex),
                     .shape = set.shape,
                     .cutting = set.cutting};
  composer.context.marks = false;
  PieceWriter writer(composer, set, is_deck);
  for (const game::Piece& piece : set.pieces) {
    const std::optional<game::Face>& back = piece.back ? piece.back : set.back;
    if (viewer.owns(set.audience) || viewer.owns(piece.audience) || (back && viewer.owns(back->audience)))
      writer.add(piece, pieces.pieces);
    if (!writer.is_sound()) return std::nullopt;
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
    if (deck.prints()) plans.push_back({"deck-" + deck.id, deck.id, compose_deck});
  }
  return plans;
}

Plans plan_counters(const view::View& view) {
  Plans plans;
  for (const game::PieceSet& set : view.all(kinds::counters)) {
    if (set.prints()) plans.push_back({"counters-" + set.id, set.id, compose_counters});
  }
  return plans;
}

}  // namespace

std::vector<DrawnPiece> draw_pieces(Composer& composer, const game::PieceSet& set) {
  PieceWriter writer(composer, set, set.is(kinds::deck));
  std::vector<DrawnPiece> drawn;
  for (const game::Piece& piece : set.pieces) {
    std::vector<doc::Piece> versions;
    writer.add(piece, versions);
    if (!writer.is_sound()) return {};
    for (doc::Piece& version : versions) drawn.push_back({&piece, std::move(version)});
  }
  return drawn;
}

std::optional<CounterFace> face_of(Composer& composer, const game::PieceSet& set, game::Piece piece,
                                   bool back) {
  piece.count = 1;
  std::vector<doc::Piece> printed;
  const bool marks = composer.context.marks;
  PieceWriter(composer, set, false).add(piece, printed);
  composer.context.marks = marks;
  const auto& drawing = back ? printed.front().back : printed.front().front;
  return drawing ? std::optional(CounterFace{drawing, set.shape}) : std::nullopt;
}

std::vector<std::optional<CounterFace>> fronts_of(Composer& composer, const game::PieceSet& set,
                                                  const std::vector<const game::Piece*>& pieces) {
  if (pieces.empty()) return {};
  const bool marks = std::exchange(composer.context.marks, false);
  PieceWriter writer(composer, set, false);
  std::vector<std::optional<CounterFace>> faces(pieces.size());
  for (size_t i = 0; i < pieces.size() && writer.is_sound(); ++i) {
    game::Piece piece = *pieces[i];
    piece.count = 1;
    std::vector<doc::Piece> printed;
    writer.add(piece, printed);
    if (printed.front().front) faces[i] = CounterFace{printed.front().front, set.shape};
  }
  composer.context.marks = marks;
  return faces;
}

std::vector<std::string> names_of(const game::Piece& piece) {
  std::vector<std::string> names = {piece.unit};
  for (const char* key : {"title", "label"}) {
    if (const game::Face::Field* field = piece.front.find(key)) names.push_back(field->content.words());
  }
  return names;
}

std::optional<CounterFace> counter_named(Composer& composer, const game::Name& name, bool back) {
  std::vector<std::string> known;
  for (const game::PieceSet& set : composer.view().all(kinds::counters)) {
    for (const game::Piece& piece : set.pieces) {
      const std::vector<std::string> names = names_of(piece);
      known.insert(known.end(), names.begin(), names.end());
      if (set.broken || std::ranges::count(names, name_key(name.id), name_key) == 0) continue;
      std::optional<CounterFace> face = face_of(composer, set, piece, back);
      if (back && !face && face_of(composer, set, piece)) {
        composer.view().diagnostics().add(Code::unknown_name, name.span,
                                          fmt::format("the counter '{}' has no back", name.id),
                                          "give it one, or show its front");
      }
      return face;
    }
  }
  composer.view().diagnostics().add(
      Code::unknown_name, name.span, fmt::format("there is no counter '{}' to picture here", name.id),
      did_you_mean(name.id, known, "give the title of a counter that all who read this may see"));
  return std::nullopt;
}

const Maker makers::deck{"deck", plan_decks, Maker::Stock::card};
const Maker makers::counters{"counters", plan_counters, Maker::Stock::card};

}  // namespace muster::aids
