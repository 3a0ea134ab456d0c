// [tools] and [forms].
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

constexpr int most_copies = 200;
constexpr int usual_directions = 6;

Tool::Band read_band(Loader& loader, const TomlValue& value) {
  TomlTable table = loader.inner(value, "a band");
  Tool::Band band{required_text(table, "to"), plain(table, "title")};
  table.finish();
  return band;
}

Tool::Space read_space(Loader& loader, const TomlValue& value) {
  if (!value.is(TomlValue::Kind::table)) return {Prose::plain(value.as_text())};
  TomlTable table = loader.inner(value, "a space");
  Tool::Space space{plain(table, "title"), loader.markdown(table, "text")};
  table.finish();
  return space;
}

std::vector<Tool::Direction> even_directions(int count) {
  std::vector<Tool::Direction> directions(count);
  for (int i = 0; i < count; ++i) directions[i].facing = 360.0 * i / count;
  return directions;
}

std::vector<Tool::Direction> read_directions(Loader& loader, const TomlValue& value) {
  constexpr int most = 20;
  if (!value.is(TomlValue::Kind::list)) return even_directions(value.as_integer(2, most));
  if (value.items.empty() || value.items.size() > most)
    value.reject("from 1 to 20 arrows", R"(write each like { title = "1-2", facing = "south" })");
  std::vector<Tool::Direction> directions;
  for (const TomlValue& item : value.items) {
    TomlTable table = loader.inner(item, "a direction");
    table.require("facing");
    directions.push_back({plain(table, "title"), bearing_in(table, "facing").value_or(0)});
    table.finish();
  }
  return directions;
}

}  // namespace

void read_tool(Loader& loader, const Entry& entry) {
  Tool tool;
  TomlTable table = loader.open(entry, tool);
  table.require("type");
  tool.type = table.option<Tool::Type>("type", {"ruler", "radius", "scatter", "mat"}).value_or(tool.type);
  table.exclusive("length", "radius");
  tool.length = table.text("length").value_or(table.text("radius").value_or(SourceText()));
  table.exclusive("bands", "every");
  table.each("bands", [&](const TomlValue& band) { tool.bands.push_back(read_band(loader, band)); });
  tool.every = table.text("every").value_or(SourceText());
  tool.label = plain(table, "label");
  tool.directions = even_directions(usual_directions);
  table.with("directions", [&](const TomlValue& value) { tool.directions = read_directions(loader, value); });
  table.each("spaces", [&](const TomlValue& space) { tool.spaces.push_back(read_space(loader, space)); });
  tool.text = loader.markdown(table, "text");
  tool.side = loader.known(table, "side", Kind::side);
  tool.copies = table.integer("copies", 1, most_copies).value_or(1);
  if (tool.type <= Tool::Type::radius && tool.length.empty() && tool.bands.empty() && table.is_sound()) {
    table.require(tool.type == Tool::Type::ruler ? "length" : "radius");
  }
  loader.close(table, tool);
  loader.game.tools.push_back(std::move(tool));
}

void read_form(Loader& loader, const Entry& entry) {
  constexpr int most_lines = 500;
  constexpr int usual_rows = 20;
  Form form;
  TomlTable table = loader.open(entry, form);
  form.text = loader.markdown(table, "text");
  size_t fields = 0;
  table.each("fields", [&](const input::TomlValue& line) {
    std::vector<Prose> labels;
    for (const input::TomlValue* label : line.as_list()) labels.push_back(Prose::plain(label->as_text()));
    if (labels.empty() || labels.size() > 4)
      line.reject("from 1 to 4 fields on a line", R"(write ["From", "To"])");
    fields += labels.size();
    form.fields.push_back(std::move(labels));
  });
  form.sections = plain_list(table, "sections");
  form.lines = table.integer("lines", 0, most_lines).value_or(0);
  form.columns = plain_list(table, "columns");
  form.rows = table.integer("rows", 1, most_lines).value_or(form.columns.empty() ? 0 : usual_rows);
  form.copies = table.integer("copies", 1, most_copies).value_or(1);
  form.across = table.integer("across", 1, 3).value_or(1);
  loader.count_printed(form.copies * (fields + (form.sections.size() + 1) * (form.lines + 1) +
                                      form.rows * form.columns.size()),
                       "lines and cells on forms", entry.span);
  loader.close(table, form);
  loader.game.forms.push_back(std::move(form));
}

}  // namespace muster::game
