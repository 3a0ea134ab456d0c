#include "game/piece_reader.h"

#include "base/strings.h"

namespace muster::game {
namespace {

SourceText text_of(const WrittenField& field) {
  return field.value != nullptr ? field.value->as_text() : field.text;
}

int count_in(const WrittenField& field) {
  const StoredCell* stored = stored_at(field.text.span());
  const input::TomlValue cell{
      .kind = input::TomlValue::Kind::text,
      .key = field.name,
      .source = {stored != nullptr ? stored->number : replace_all(field.text.text(), ",0", ".0"),
                 field.text.span()}};
  return (field.value != nullptr ? *field.value : cell).as_integer(0, most_printed_things);
}

bool is_markdown_field(const std::string& name) { return name == "text" || name.ends_with("_text"); }

// Whether Muster mapped it, and not the author.
bool is_alias(const WrittenField& shared) { return shared.value == nullptr; }

}  // namespace

PieceReader::PieceReader(Loader& loader, const WrittenPieces& written) : loader_(loader), written_(written) {
  const auto note = [&](const WrittenFace& face, std::vector<const WrittenField*>& mapped) {
    for (const WrittenField& field : face) {
      if (is_mapped(field, written))
        mapped.push_back(&field);
      else if (is_markdown_field(field.name))
        add_names_read(field.text, read_as_markdown_);
    }
  };
  note(written.shared.front, mapped_front_);
  if (written.shared.back) note(*written.shared.back, mapped_back_);
}

Piece PieceReader::shared_piece() const {
  Piece piece;
  const auto is_own = [&](const WrittenField& field) {
    return !is_setting(field.name) || !is_mapped(field, written_);
  };
  for (const WrittenField& field : written_.shared.front) {
    if (!is_own(field) || is_alias(field)) continue;
    field.name == "value" ? set_field(piece.front, field) : set_front_field(piece, field);
  }
  if (!written_.shared.back) return piece;
  piece.back = {.span = written_.shared.back->span};
  for (const WrittenField& field : *written_.shared.back) {
    if (is_own(field)) set_field(*piece.back, field);
  }
  return piece;
}

Piece PieceReader::piece(const PieceRow& row, const Piece& shared) const {
  Piece piece{.span = row.front.span, .audience = {shared.audience.ids}, .count = shared.count};
  for (const WrittenField& field : row.front) set_front_field(piece, field);
  for (const WrittenField* field : mapped_front_) {
    if (row.front.find(field->name) != nullptr) continue;
    // Kits of the first release draw a card with a title by that title.
    const bool only_prints = field->name == "value" && written_.columns.contains("title");
    const WrittenField own = mapped_for(*field, row, written_);
    only_prints ? set_field(piece.front, own) : set_front_field(piece, own);
    if (own.text.empty()) piece.front.fields.push_back({own.name});
  }
  if (row.back || !mapped_back_.empty()) piece.back = back(row, shared);
  const Face::Field* title = piece.front.find("title");
  if (piece.value.is_none()) piece.value = lang::Value::text(title != nullptr ? title->content.words() : "");
  return piece;
}

Face PieceReader::back(const PieceRow& row, const Piece& shared) const {
  Face face{.span = row.back ? row.back->span : row.front.span};
  if (shared.back) face.audience.ids = shared.back->audience.ids;
  for (const WrittenField& field : row.back.value_or(WrittenFace())) set_field(face, field);
  for (const WrittenField* field : mapped_back_) {
    if (row.back && row.back->find(field->name) != nullptr) continue;
    const WrittenField own = mapped_for(*field, row, written_);
    set_field(face, own);
    if (own.text.empty()) face.fields.push_back({own.name});
  }
  return face;
}

Audience PieceReader::audience_in(const WrittenField& field) const {
  return field.value != nullptr ? loader_.audience(field.value) : loader_.audience(names_in_cell(field.text));
}

void PieceReader::set_front_field(Piece& piece, const WrittenField& field) const {
  if (field.value == nullptr && field.text.empty()) return;
  if (field.name == "count") return void(piece.count = count_in(field));
  if (field.name == "audience") return void(piece.audience = audience_in(field));
  if (field.name != "value") return set_field(piece.front, field);
  piece.value = field.value != nullptr ? value_of(*field.value) : value_of_cell(field.text);
  if (field.value != nullptr && !field.value->items.empty()) return;
  const bool has_decimal_comma =
      field.value == nullptr && piece.value.is_number() && shown_form(field.text.span()).empty();
  set_field(piece.front,
            has_decimal_comma
                ? WrittenField{field.name, {replace_all(field.text.text(), ",", "."), field.text.span()}}
                : field);
}

void PieceReader::set_field(Face& face, const WrittenField& field) const {
  if (field.value == nullptr && field.text.empty()) return;
  if (field.name == "audience") return void(face.audience = audience_in(field));
  const SourceText content = text_of(field);
  if (content.empty() || field.name.starts_with(unnamed_column)) return;
  if (field.name == "template") return void(face.layout = {content.text(), content.span()});
  if (field.name == "side") return void(face.side = loader_.known(content, kinds::side));
  if (field.name == "colour") return void(face.colour = content);
  if (is_picture_field(field.name)) loader_.read_picture(content);
  face.fields.push_back({field.name, prose_of(field, content), content.span()});
}

// A column that goes into a card's text is Markdown, as that text is.
Prose PieceReader::prose_of(const WrittenField& field, const SourceText& content) const {
  const bool is_borrowed = read_as_markdown_.contains(field.name) && !is_usual_field(field.name) &&
                           !is_picture_field(field.name) && !parse_rational(content.text());
  if (!is_borrowed && !is_markdown_field(field.name)) return Prose::plain(content);
  return loader_.markdown(
      content, field.value == nullptr || is_borrowed ? input::Dialect::cell : input::Dialect::document);
}

}  // namespace muster::game
