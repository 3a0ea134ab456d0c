// The small values that many items have.
#include "base/strings.h"
#include "game/loader.h"

namespace muster::game {

using input::TomlTable;
using input::TomlValue;

Prose plain(TomlTable& table, std::string_view key) {
  Prose prose;
  if (const TomlValue* value = table.find(key))
    table.diagnostics().attempt([&] { prose = Prose::plain(value->as_text()); });
  return prose;
}

std::vector<Prose> plain_list(TomlTable& table, std::string_view key) {
  std::vector<Prose> list;
  table.each(key, [&](const TomlValue& value) { list.push_back(Prose::plain(value.as_text())); });
  return list;
}

std::vector<SourceText> names_in_cell(const SourceText& cell) {
  constexpr const char* gaps = " ,;\n";
  std::vector<SourceText> names;
  const std::string& text = cell.text();
  for (size_t at = 0; (at = text.find_first_not_of(gaps, at)) != std::string::npos;) {
    const size_t end = text.find_first_of(gaps, at);
    names.push_back(cell.slice(std::exchange(at, end), end));
  }
  return names;
}

Name name_in(TomlTable& table, std::string_view key) {
  const auto text = table.get<std::optional<SourceText>>(key);
  return text ? Name{text->text(), text->span()} : Name();
}

std::vector<Name> read_track_names(Loader& loader, TomlTable& table) {
  std::vector<Name> tracks;
  for (const SourceText& id : table.texts("tracks")) {
    if (Name track = loader.known(id, kinds::track)) tracks.push_back(std::move(track));
  }
  return tracks;
}

std::optional<StatedTotal> stated_total(TomlTable& table, std::string_view key) {
  std::optional<StatedTotal> total;
  table.with(key, [&](const TomlValue& value) { total = StatedTotal{value.as_number(), value.span()}; });
  return total;
}

Key origin_key(std::string_view help) {
  return Key("origin", Type::choice, help).among("published ruling invented");
}

Key sheet_key() {
  return {"sheet", Type::text,
          "Which sheet of a workbook. The default is the only one, or the one named like this."};
}

Key units_key(std::string_view help) {
  return Key("units", Type::choice, help)
      .among(
          "inches/in/inch cm/centimetres/centimeters feet/ft/foot metres/m/meters km/kilometres/kilometers "
          "miles/mi/mile");
}

Key bearing_key(std::string_view name, std::string_view help) {
  return Key(name, Type::any, help)
      .among("north/n north-east/ne east/e south-east/se south/s south-west/sw west/w north-west/nw");
}

lang::Value value_of(const TomlValue& value) {
  if (value.is(TomlValue::Kind::boolean)) return lang::Value::boolean(value.as_boolean());
  if (value.is(TomlValue::Kind::list)) {
    std::vector<lang::Value> items;
    for (const TomlValue& item : value.items) items.push_back(value_of(item));
    return lang::Value::list(std::move(items));
  }
  if (value.is(TomlValue::Kind::table)) {
    std::vector<std::pair<std::string, lang::Value>> fields;
    for (const TomlValue& item : value.items) fields.emplace_back(item.key, value_of(item));
    return lang::Value::record(std::move(fields));
  }
  // A quoted "1E2" is a results-table code far more often than it is a hundred.
  const std::string& text = value.source.text();
  const bool is_code = value.is(TomlValue::Kind::text) && text.find_first_of("eE") != std::string::npos;
  const auto number = is_code ? std::nullopt : parse_rational(text);
  return number ? lang::Value::number(*number) : lang::Value::text(text);
}

lang::Value value_of_cell(const SourceText& cell) {
  input::reject_spreadsheet_damage(cell);
  const std::string lowered = lower_case(cell.text());
  if (lowered == "true" || lowered == "false") return lang::Value::boolean(lowered == "true");
  const auto number = input::number_in_cell(cell);
  return number ? lang::Value::number(*number) : lang::Value::text(cell.text());
}

std::string shown_form(const Span& cell) {
  const StoredCell* stored = stored_at(cell);
  return stored != nullptr && !stored->number.empty()
             ? cell.file->text.substr(cell.begin, cell.end - cell.begin)
             : "";
}

std::string typed_form(const lang::Value& value, const std::string& text) {
  if (!value.is_number()) return {};
  const bool padded = text.size() > 1 && text[0] == '0' && is_digit(text[1]);
  const bool decimal = text.find_first_of(".,") != std::string::npos;
  // "4/2" may be a pair of strengths, and "2/6" is not to print as a third.
  const Rational number = value.rational();
  const bool slashed = text.find('/') != std::string::npos && (abs(number) >= 1 || number.get_str() != text);
  return padded || decimal || slashed || text.starts_with('+') || text.ends_with('%')
             ? replace_all(text, ",", ".")
             : "";
}

Legend read_legend(Loader& loader, TomlTable& table) {
  Legend legend;
  table.with("legend", [&](const TomlValue& meanings) {
    for (const TomlValue& meaning : meanings.as_table())
      legend.push_back({meaning.key, loader.markdown(meaning.as_text())});
  });
  return legend;
}

}  // namespace muster::game
