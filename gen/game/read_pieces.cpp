// [decks] and [counters]: from lists, from CSV files or from the forces.
#include <algorithm>

#include "base/strings.h"
#include "game/deployment.h"
#include "game/piece_reader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

// Faces are read field by field, since a template may show any others.
const Keys face_keys{
    "a card or counter",
    {},
    {
        Key("title", Type::text, "Its name. A counter shows this, or its `label`."),
        Key("subtitle", Type::text, "Under a card's title, or beside a `nato` symbol."),
        Key("text", Type::markdown,
            "It shrinks to fit. If it does not fit at 6.5 pt, that is an `overflow` error "
            "that names the card."),
        Key("band", Type::text, "Across the top of a card."),
        Key("footer", Type::text, "At its foot."),
        Key("label", Type::text, "A counter's words, if they are not its title."),
        Key("top_left", Type::text, "A counter's corner."),
        Key("top_right", Type::text, "A counter's corner."),
        Key("bottom_left", Type::text, "A counter's corner."),
        Key("bottom_right", Type::text, "A counter's corner."),
        Key("icon", Type::icon, "An [icon](themes.md#icons). It may also be called `symbol`."),
        Key("image", Type::file, "A picture."),
        Key("echelon", Type::text,
            R"(A unit's [size](themes.md#unit-symbols), such as `"division"` or `"XX"`.)"),
        Key("stripe", Type::colour, "Its formation's colour."),
        Key("setup", Type::text, R"(Where or when it starts: `"0219"`, `"T2"` or `"T2 0120"`.)"),
        Key("side", Type::id, "Whose colour it has, by id or title.").naming("sides"),
        Key("colour", Type::colour, "Or its own colour."),
        Key("template", Type::text, "Its own template."),
        Key("audience", Type::audience,
            "A secret card prints only in its audience's folder, with the deck's common "
            "back. Those who may not see a back get the piece without it."),
    },
    true};

const Keys piece_keys{
    "a listed card or counter",
    {&face_keys},
    {
        Key("value", Type::any, "What `draw` and `deal` give. It also prints."),
        Key("count", Type::integer, "How many copies.").within(0, most_printed_things).or_else("1"),
        Key("back", Type::any,
            "Its own back. In CSV, columns such as `back_title` and `back_image` give its fields. A "
            "counter's back is its front, paler, with these changes.")
            .holding(face_keys),
    },
    true};

const Keys piece_set_keys{
    "a deck or counter set",
    {&item_keys},
    {
        Key("file", Type::file, "A spreadsheet with a row for each, and a column for each field."),
        sheet_key(),
        Key("units", Type::any, "`true` for one for each unit, or a list of sides and units.")
            .naming("units"),
        Key("per", Type::choice,
            "`figure` gives each unit as many as it has figures, as for labels on bases.")
            .among("unit figure")
            .or_else("unit"),
        Key("size", Type::text,
            R"(A name, `"63 x 88 mm"`, or a square's side, such as `"20 mm"`. The default is `poker` for cards, 20 mm for counters and 40 × 9 mm for labels.)")
            .among("poker bridge mini tarot standard euro a7 a6 a5"),
        Key("template", Type::text, "One of these, or [your own](themes.md).")
            .among("card unit profile counter marker label nato"),
        Key("front", Type::table, "Fields that every front has, unless it gives its own.").holding(face_keys),
        Key("back", Type::any, "`true`, a title, or a table of fields. Without it there are no backs.")
            .holding(face_keys),
        Key("bleed", Type::length, R"(Extra colour past the cut on the sheets, up to `"1/8 in"`.)"),
        Key("duplex", Type::choice, "How backs are printed, unless a build asks otherwise.")
            .among("long-edge short-edge fold")
            .or_else("long-edge"),
        Key("cut", Type::choice,
            "What the sheets are [laid out for](printing.md#cutting). A die gets a file of cut lines too.")
            .among("knife die")
            .or_else("knife"),
        Key("block", Type::text,
            R"(How many pieces across and down in each block on a sheet, such as `"10 x 2"`.)"),
        Key("gutter", Type::length, "The space between blocks.").within(8.5, 72).or_else("8 mm"),
        Key("corner_radius", Type::length, "Of a die's corners.").within(0, 36),
        Key("total", Type::number, "How many there should be."),
    }};

const Keys deck_keys{"a deck",
                     {&piece_set_keys},
                     {
                         Key("cards", Type::list, "A deck's cards.").holding(piece_keys),
                     }};

const Keys counter_set_keys{
    "a counter set",
    {&piece_set_keys},
    {
        Key("pieces", Type::list, "The counters.").holding(piece_keys),
        Key("shape", Type::choice, "A `hex` has a flat top. Its `size` is across the flats.")
            .among(piece_shape_names)
            .or_else("square"),
        Key("map", Type::id,
            "Where they are [set up](boards.md#setting-up). The default is the first map with hexes.")
            .naming("maps"),
    }};

void add_piece(Loader& loader, Piece piece, PieceSet& set) {
  loader.count_printed(std::max(piece.count, 1), "cards and counters", piece.span);
  if (piece.count > 0) set.pieces.push_back(std::move(piece));
}

void add_unit_pieces(Loader& loader, const TomlValue& which, const Piece& shared, bool per_figure,
                     PieceSet& set) {
  std::vector<const Unit*> units;
  if (!which.is(TomlValue::Kind::boolean)) {
    units = units_named(loader, which.as_text());
  } else if (which.as_boolean()) {
    for (const Unit& unit : loader.all(kinds::unit)) units.push_back(&unit);
  }
  for (const Unit* unit : units) {
    if (!unit->print) continue;
    add_piece(loader,
              {.span = unit->span,
               .audience = loader.common_audience(unit->audience, shared.audience),
               .count = static_cast<int>(std::min<size_t>(
                   shared.count * (per_figure ? unit->figures.size() : 1), most_printed_things + 1)),
               .value = lang::Value::text(unit->name()),
               .unit = unit->id},
              set);
    set.broken = set.broken || unit->broken;
  }
}

WrittenPieces written_pieces(Loader& loader, TomlTable& table, const std::string& list_key) {
  WrittenPieces written;
  table.with("front", [&](const TomlValue& face) {
    written.shared.front = written_face(face).value_or(WrittenFace());
  });
  table.with("back", [&](const TomlValue& face) { written.shared.back = written_face(face); });
  if (table.find("file") == nullptr && table.find("units") == nullptr) table.require(list_key);
  const SourceText sheet = table.text("sheet");
  table.with("file", [&](const TomlValue& path) {
    add_file_rows(loader, {path.as_text(), sheet, {list_key}}, written);
  });
  table.each(list_key, [&](const TomlValue& piece) { add_listed_row(piece, written); });
  return written;
}

void read_pieces(Loader& loader, TomlTable& table, const std::string& list_key, PieceSet& set) {
  WrittenPieces written = written_pieces(loader, table, list_key);
  written.is_sound &= map_usual_columns(loader, written, names_read_in(written));
  set.names_read = names_read_in(written);
  for (const auto& column : written.columns) set.columns.insert(column.first);
  for (const WrittenField& field : written.shared.front) set.columns.insert(field.name);
  const PieceReader reader(loader, written);
  Piece shared;
  written.is_sound &= loader.diagnostics().attempt([&] { shared = reader.shared_piece(); });
  const bool per_figure = table.chooses("per", "figure");
  table.each("units",
             [&](const TomlValue& which) { add_unit_pieces(loader, which, shared, per_figure, set); });
  for (const PieceRow& row : written.rows)
    written.is_sound &=
        loader.diagnostics().attempt([&] { add_piece(loader, reader.piece(row, shared), set); });
  set.front = std::move(shared.front);
  set.back = std::move(shared.back);
  set.broken = set.broken || !written.is_sound;
  if (set.pieces.empty() && !set.broken && table.is_sound() && table.find("file") != nullptr) {
    loader.diagnostics().add(Code::not_printed, table.find("file")->span(),
                             "this file gives nothing to print",
                             "it needs a header, and then a row for each with a count above 0");
  }
}

void read_block(const TomlValue& value, Cutting& cutting) {
  constexpr int longest = 100;
  const std::string text = replace_all(lower_case(value.as_text().text()), "×", "x");
  std::vector<size_t> counts;
  for (const std::string_view part : split(text, 'x')) {
    const auto count = parse_rational(trim(part));
    counts.push_back(
        count && count->get_den() == 1 && *count > 0 && *count <= longest ? count->get_num().get_ui() : 0);
  }
  if (counts.size() != 2 || counts[0] == 0 || counts[1] == 0)
    value.reject("two whole numbers from 1 to 100",
                 R"(write the pieces across and then down, as in "10 x 2")");
  cutting.columns = counts[0];
  cutting.rows = counts[1];
}

void read_cutting(TomlTable& table, PieceSet& set) {
  table.read("cut", set.cutting.tool);
  table.with("block", [&](const TomlValue& value) { read_block(value, set.cutting); });
  table.read("gutter", set.cutting.gutter);
  table.read("corner_radius", set.cutting.corner_radius);
  const bool is_for_die = set.cutting.tool == Cutting::Tool::die;
  if (const TomlValue* radius = table.find("corner_radius");
      radius && (!is_for_die || set.shape != PieceShape::square)) {
    table.diagnostics().add(Code::no_effect, radius->span(),
                            "only the cut lines of square pieces have rounded corners",
                            is_for_die ? "take it out" : R"(add cut = "die")");
  }
  // A die never falls quite true. The pieces of a block share their cuts, and so need no room between them.
  if (is_for_die && set.cutting.columns == 0) set.bleed = 1.5_mm;
  table.read("bleed", set.bleed);
  if (set.bleed < Length() || set.bleed > 3.2_mm) {
    table.report(Code::type, table.find("bleed")->span(), "the bleed may be from 0 to ⅛ in",
                 R"(write "3 mm" or "1/8 in")");
  }
}

PieceSet read_piece_set(Loader& loader, const Entry& entry, const std::string& list_key) {
  PieceSet set;
  TomlTable table = loader.open(entry, set);
  set.size = table.text("size");
  if (entry.kind == &kinds::counters) table.read("shape", set.shape);
  read_cutting(table, set);
  table.read("duplex", set.duplex);
  read_pieces(loader, table, list_key, set);
  if (Name layout = name_in(table, "template")) set.front.layout = std::move(layout);
  if (entry.kind == &kinds::counters) read_map_of(loader, table, set);
  set.total = stated_total(table, "total");
  loader.close(table, set);
  return set;
}

void read_deck(Loader& loader, const Entry& entry) { loader.add(read_piece_set(loader, entry, "cards")); }

void read_counters(Loader& loader, const Entry& entry) {
  loader.add(read_piece_set(loader, entry, "pieces"));
}

}  // namespace

bool is_usual_field(std::string_view name) { return face_keys.find(name) != nullptr || name == "symbol"; }

const KindOf<PieceSet> kinds::deck({.section = "decks",
                                    .noun = "deck",
                                    .help = "Decks of cards.",
                                    .keys = &deck_keys,
                                    .read = read_deck,
                                    .ids = Kind::Namespace::rules_language,
                                    .is_callable = true});
const KindOf<PieceSet> kinds::counters({.section = "counters",
                                        .noun = "counter set",
                                        .help = "Counters and markers.",
                                        .keys = &counter_set_keys,
                                        .read = read_counters});

}  // namespace muster::game
