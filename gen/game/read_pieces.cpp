// [decks] and [counters]: from lists, from CSV files or from the forces.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/strings.h"
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

constexpr std::string_view back_prefix = "back_";

// Faces are read field by field, since a template may show any others.
const Keys face_keys{"a card or counter",
                     {},
                     {
                         Key("title", Type::text, "Its name. A counter shows this, or its `label`."),
                         Key("subtitle", Type::text, "Under a card's title."),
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
                         Key("icon", Type::icon, "A built-in icon. It may also be called `symbol`."),
                         Key("image", Type::file, "A picture."),
                         Key("side", Type::id, "Whose colour it has, by id or title.").naming("sides"),
                         Key("colour", Type::colour, "Or its own colour."),
                         Key("template", Type::text, "Its own template."),
                     },
                     true};

const Keys piece_keys{
    "a listed card or counter",
    {&face_keys},
    {
        Key("value", Type::any, "What `draw` and `deal` give. It also prints."),
        Key("count", Type::integer, "How many copies.").within(0, most_printed_things).or_else("1"),
        Key("audience", Type::audience,
            "A secret card prints only in its audience's folder, with the deck's common back."),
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
        Key("file", Type::file, "A CSV file with a row for each, and a column for each field."),
        Key("units", Type::any, "`true` for one for each unit, or a list of sides and units.")
            .naming("units"),
        Key("size", Type::text,
            R"(A name, `"63 x 88 mm"`, or a square's side, such as `"20 mm"`. The default is `poker` for cards, and 20 mm for counters.)")
            .among("poker bridge mini tarot standard euro a7 a6 a5"),
        Key("template", Type::text, "One of these, or [your own](themes.md).")
            .among("card unit counter marker"),
        Key("front", Type::table, "Fields that every front has, unless it gives its own.").holding(face_keys),
        Key("back", Type::any, "`true`, a title, or a table of fields. Without it there are no backs.")
            .holding(face_keys),
        Key("bleed", Type::length, R"(Extra colour past the cut on the sheets, up to `"1/8 in"`.)"),
        Key("duplex", Type::choice, "How backs are printed, unless a build asks otherwise.")
            .among("long-edge short-edge fold")
            .or_else("long-edge"),
        Key("total", Type::number, "How many there should be."),
    }};

const Keys deck_keys{"a deck",
                     {&piece_set_keys},
                     {
                         Key("cards", Type::list, "A deck's cards.").holding(piece_keys),
                     }};

const Keys counter_set_keys{"a counter set",
                            {&piece_set_keys},
                            {
                                Key("pieces", Type::list, "The counters.").holding(piece_keys),
                                Key("shape", Type::choice, "Square counters, or round markers.")
                                    .among("square round")
                                    .or_else("square"),
                            }};

// The author's own fields reach the template, so they cannot be unknown keys. Near misses of these can.
const std::vector<std::string>& usual_fields() {
  static const std::vector<std::string> names = {"title",    "text",     "value", "count",
                                                 "audience", "subtitle", "image"};
  return names;
}

void reject_misspelt_field(const std::string& name, const Span& span, const std::vector<std::string>& given) {
  constexpr size_t longest_difference = 1;
  for (const std::string& usual : usual_fields()) {
    const bool alike = name.size() + longest_difference >= usual.size() &&
                       name.size() <= usual.size() + longest_difference && name[0] == usual[0] &&
                       is_misspelling(name, {usual});
    if (!alike || std::ranges::count(given, usual) > 0 || std::ranges::count(usual_fields(), name) > 0)
      continue;
    throw Error(Code::unknown_key, span, fmt::format("a card has no key '{}'", name),
                did_you_mean(name, {usual}));
  }
}

void set_field(Loader& loader, Face& face, const std::string& name, const SourceText& content) {
  if (content.empty()) return;
  if (name == "template") {
    face.layout = {content.text(), content.span()};
  } else if (name == "side") {
    face.side = loader.known(content, kinds::side);
  } else if (name == "colour") {
    face.colour = content;
  } else {
    if (is_picture_field(name)) loader.read_picture(content);
    const bool is_prose = name == "text" || name.ends_with("_text");
    face.fields.push_back(
        {name, is_prose ? loader.markdown(content) : Prose::plain(content), content.span()});
  }
}

// Plain text is the title, and `true` is a face with only what every face of the set has.
std::optional<Face> read_face(Loader& loader, const TomlValue& value) {
  Face face;
  if (value.is(TomlValue::Kind::boolean)) return value.as_boolean() ? std::optional(face) : std::nullopt;
  if (!value.is(TomlValue::Kind::table)) set_field(loader, face, "title", value.as_text());
  for (const TomlValue& field : value.items) set_field(loader, face, field.key, field.as_text());
  return face;
}

void add_piece(Loader& loader, Piece piece, PieceSet& set) {
  const Face::Field* title = piece.front.find("title");
  if (piece.value.is_none()) piece.value = lang::Value::text(title != nullptr ? title->content.words() : "");
  loader.count_printed(std::max(piece.count, 1), "cards and counters", piece.span);
  if (piece.count > 0) set.pieces.push_back(std::move(piece));
}

Piece read_listed_piece(Loader& loader, const TomlValue& value) {
  Piece piece{value.span()};
  if (!value.is(TomlValue::Kind::table)) {
    set_field(loader, piece.front, "title", value.as_text());
    return piece;
  }
  std::vector<std::string> given;
  for (const TomlValue& field : value.items) given.push_back(field.key);
  for (const TomlValue& field : value.items) {
    reject_misspelt_field(field.key, field.key_span, given);
    if (field.key == "value") piece.value = value_of(field);
    if (field.key == "count") {
      piece.count = field.as_integer(0, most_printed_things);
    } else if (field.key == "audience") {
      piece.audience = loader.audience(&field);
    } else if (field.key == "back") {
      piece.back = read_face(loader, field);
    } else if (field.key != "value" || field.items.empty()) {
      set_field(loader, piece.front, field.key, field.as_text());
    }
  }
  return piece;
}

std::vector<SourceText> names_in_cell(const SourceText& cell) {
  std::vector<SourceText> names;
  const std::string& text = cell.text();
  for (size_t at = 0; (at = text.find_first_not_of(" ,;", at)) != std::string::npos;) {
    const size_t end = text.find_first_of(" ,;", at);
    names.push_back(cell.slice(std::exchange(at, end), end));
  }
  return names;
}

void read_piece_cell(Loader& loader, const std::string& column, const SourceText& cell, Piece& piece) {
  if (column == "count") {
    piece.count = TomlValue{.kind = TomlValue::Kind::text,
                            .key = column,
                            .source = {replace_all(cell.text(), ",0", ".0"), cell.span()}}
                      .as_integer(0, most_printed_things);
  } else if (column == "audience") {
    piece.audience = loader.audience(names_in_cell(cell));
  } else if (column == "back" || column.starts_with(back_prefix)) {
    if (!piece.back) piece.back.emplace();
    set_field(loader, *piece.back, column == "back" ? "title" : column.substr(back_prefix.size()), cell);
  } else if (column == "value") {
    piece.value = value_of_cell(cell);
    set_field(loader, piece.front, column,
              piece.value.is_number() ? SourceText(replace_all(cell.text(), ",", "."), cell.span()) : cell);
  } else {
    set_field(loader, piece.front, column, cell);
  }
}

std::vector<std::string> read_piece_columns(const input::Csv& csv) {
  std::vector<std::string> columns;
  std::set<std::string> seen;
  for (const SourceText& heading : csv.header) {
    columns.push_back(input::column_name(heading.text()));
    if (!heading.empty() && !seen.insert(columns.back()).second) {
      throw Error(Code::duplicate, heading.span(),
                  fmt::format("the header has two columns called '{}'", columns.back()),
                  "rename or remove one of them");
    }
  }
  for (size_t i = 0; i < columns.size(); ++i)
    reject_misspelt_field(columns[i], csv.header[i].span(), columns);
  return columns;
}

// A card may really be called Total, so the row is refused only if it holds nothing but that word and
// numbers.
void reject_total_row(const input::Csv& csv) {
  if (csv.rows.size() < 2) return;
  const auto is_word = [](const SourceText& cell) {
    return !cell.empty() && !parse_rational(replace_all(cell.text(), ",", "."));
  };
  const input::Csv::Row& last = csv.rows.back();
  const auto label = std::ranges::find_if(last, is_word);
  const auto filled = std::ranges::count(last, false, &SourceText::empty);
  if (std::ranges::count_if(last, is_word) != 1 || filled < 2) return;
  const std::string word = replace_all(lower_case(label->text()), ":", "");
  if (word != "total" && word != "totals" && word != "sum" && word != "grand total") return;
  throw Error(Code::table_shape, label->span(), "this looks like a spreadsheet's row of totals, not a card",
              "delete the row; if it is a card, move it up from the last row");
}

void read_piece_file(Loader& loader, const SourceText& path, PieceSet& set) {
  const input::Csv csv = loader.read_csv(path, usual_fields());
  const std::vector<std::string> columns = read_piece_columns(csv);
  reject_total_row(csv);
  for (const input::Csv::Row& row : csv.rows) {
    Piece piece{row[0].span()};
    const bool sound = loader.diagnostics().attempt([&] {
      for (size_t i = 0; i < row.size(); ++i) {
        if (row[i].empty()) continue;
        if (i >= columns.size()) {
          throw Error(Code::table_shape, row[i].span(), "this cell has no column in the header",
                      "a cell that holds the separator needs quotes");
        }
        if (!columns[i].empty()) read_piece_cell(loader, columns[i], row[i], piece);
      }
    });
    if (sound) add_piece(loader, std::move(piece), set);
    set.broken = set.broken || !sound;
  }
}

void add_unit_pieces(Loader& loader, const TomlValue& which, PieceSet& set) {
  std::vector<const Unit*> units;
  if (!which.is(TomlValue::Kind::boolean)) {
    units = units_named(loader, which.as_text());
  } else if (which.as_boolean()) {
    for (const Unit& unit : loader.all(kinds::unit)) units.push_back(&unit);
  }
  for (const Unit* unit : units) {
    add_piece(loader,
              {.span = unit->span,
               .audience = unit->audience,
               .value = lang::Value::text(unit->name()),
               .unit = unit->id},
              set);
    set.broken = set.broken || unit->broken;
  }
}

PieceSet read_piece_set(Loader& loader, const Entry& entry, const std::string& list_key) {
  PieceSet set;
  TomlTable table = loader.open(entry, set);
  set.size = table.text("size");
  set.round = entry.kind == &kinds::counters && table.chooses("shape", "round");
  table.read("bleed", set.bleed);
  if (set.bleed < Length() || set.bleed > 3.2_mm) {
    table.report(Code::type, table.find("bleed")->span(), "the bleed may be from 0 to ⅛ in",
                 R"(write "3 mm" or "1/8 in")");
  }
  table.read("duplex", set.duplex);
  table.with("front", [&](const TomlValue& face) { set.front = read_face(loader, face).value_or(Face()); });
  table.with("back", [&](const TomlValue& face) { set.back = read_face(loader, face); });
  if (Name layout = name_in(table, "template")) set.front.layout = std::move(layout);
  if (table.find("file") == nullptr && table.find("units") == nullptr) table.require(list_key);
  table.each("units", [&](const TomlValue& which) { add_unit_pieces(loader, which, set); });
  table.with("file", [&](const TomlValue& path) { read_piece_file(loader, path.as_text(), set); });
  table.each(list_key,
             [&](const TomlValue& piece) { add_piece(loader, read_listed_piece(loader, piece), set); });
  set.total = stated_total(table, "total");
  loader.close(table, set);
  return set;
}

void read_deck(Loader& loader, const Entry& entry) { loader.add(read_piece_set(loader, entry, "cards")); }

void read_counters(Loader& loader, const Entry& entry) {
  loader.add(read_piece_set(loader, entry, "pieces"));
}

}  // namespace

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
