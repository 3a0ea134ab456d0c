// [tools] and [forms].
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

constexpr int most_copies = 200;
constexpr int most_lines = 500;
constexpr int usual_directions = 6;

const Keys band_keys{"a band",
                     {},
                     {
                         Key("to", Type::steps, "Where the band ends.").required(),
                         Key("title", Type::text, "Its label, which reads `distance`."),
                     }};

const Keys direction_keys{
    "a direction",
    {},
    {
        bearing_key("facing", R"(Degrees clockwise from the top, or a word such as `"south-east"`.)")
            .required(),
        Key("title", Type::text, R"(Its label, such as `"1–2"`. The default is its number.)"),
    }};

const Keys space_keys{"a space",
                      {},
                      {
                          Key("title", Type::text, "The space's name."),
                          Key("text", Type::markdown, "Printed in it."),
                      }};

const Keys tool_keys{
    "a tool",
    {&item_keys},
    {
        Key("type", Type::choice, "A movement stick is a ruler.")
            .among("ruler radius scatter mat")
            .required(),
        Key("length", Type::steps, "A ruler's length. The default is the end of its last band."),
        Key("radius", Type::steps, "A template's radius."),
        Key("bands", Type::list, "Stretches of a ruler, or rings of a radius.").holding(band_keys),
        Key("every", Type::steps, "Or makes bands of this length."),
        Key("label", Type::text, "The label of each of those, which reads `distance`."),
        Key("directions", Type::any,
            "A scatter template's arrows: how many, evenly spaced and numbered, or a list of them. The "
            "default is 6.")
            .holding(direction_keys),
        Key("spaces", Type::list, "A mat's boxes: titles, or spaces.").holding(space_keys),
        Key("text", Type::markdown, "Printed on a mat or a scatter template."),
        Key("side", Type::id, "Whose colour it has.").naming("sides"),
        Key("copies", Type::integer, "How many to print.").within(1, most_copies).or_else("1"),
    }};

const Keys form_keys{
    "a form",
    {&item_keys},
    {
        Key("text", Type::markdown, "At the top."),
        Key("fields", Type::list,
            R"(Labelled lines to write on. A list within it shares one line, as in `[["From", "To"], "Orders"]`.)"),
        Key("sections", Type::list, "Headings, each with its own `lines`."),
        Key("lines", Type::integer, "Plain lines to write on.").within(0, most_lines),
        Key("columns", Type::list, "The headings of a log. The last column is the widest."),
        Key("rows", Type::integer, "The log's rows.").within(1, most_lines).or_else("20"),
        Key("copies", Type::integer, "More than 1 makes framed slips.").within(1, most_copies).or_else("1"),
        Key("sheets", Type::integer, "How many times the packing list says to print it.")
            .within(1, most_copies)
            .or_else("1"),
        Key("across", Type::integer, "Slips side by side, or columns on a single form.")
            .within(1, 3)
            .or_else("1"),
    }};

void add_band(Loader& loader, const TomlValue& value, Tool& tool) {
  TomlTable table = loader.inner(value, band_keys);
  tool.bands.push_back({table.text("to"), plain(table, "title")});
  tool.broken = !table.finish() || tool.broken;
}

Tool::Space read_space(Loader& loader, const TomlValue& value) {
  if (!value.is(TomlValue::Kind::table)) return {Prose::plain(value.as_text())};
  TomlTable table = loader.inner(value, space_keys);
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
    TomlTable table = loader.inner(item, direction_keys);
    directions.push_back({plain(table, "title"), bearing_in(table, "facing").value_or(0)});
    table.finish();
  }
  return directions;
}

void read_tool(Loader& loader, const Entry& entry) {
  Tool tool;
  TomlTable table = loader.open(entry, tool);
  table.read("type", tool.type);
  table.exclusive("length", "radius");
  tool.length = table.text(table.find("length") != nullptr ? "length" : "radius");
  table.exclusive("bands", "every");
  table.each("bands", [&](const TomlValue& band) { add_band(loader, band, tool); });
  tool.every = table.text("every");
  tool.label = plain(table, "label");
  tool.directions = even_directions(usual_directions);
  table.with("directions", [&](const TomlValue& value) { tool.directions = read_directions(loader, value); });
  table.each("spaces", [&](const TomlValue& space) { tool.spaces.push_back(read_space(loader, space)); });
  tool.text = loader.markdown(table, "text");
  tool.side = loader.known(table, "side", kinds::side);
  table.read("copies", tool.copies);
  const bool measures = tool.type == Tool::Type::ruler || tool.type == Tool::Type::radius;
  if (measures && tool.length.empty() && tool.bands.empty() && table.is_sound()) {
    table.require(tool.type == Tool::Type::ruler ? "length" : "radius");
  }
  loader.close(table, tool);
  loader.add(std::move(tool));
}

void read_form(Loader& loader, const Entry& entry) {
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
  table.read("lines", form.lines);
  form.columns = plain_list(table, "columns");
  table.read("rows", form.rows);
  table.read("copies", form.copies);
  table.read("across", form.across);
  table.read("sheets", form.sheets);
  loader.count_printed(form.copies * (fields + (form.sections.size() + 1) * (form.lines + 1) +
                                      form.rows * form.columns.size()),
                       "lines and cells on forms", entry.span);
  loader.close(table, form);
  loader.add(std::move(form));
}

}  // namespace

const KindOf<Tool> kinds::tool({.section = "tools",
                                .noun = "tool",
                                .help = "Rulers, templates and mats.",
                                .keys = &tool_keys,
                                .read = read_tool});
const KindOf<Form> kinds::form({.section = "forms",
                                .noun = "form",
                                .help = "Order slips, logs and other blanks.",
                                .keys = &form_keys,
                                .read = read_form});

}  // namespace muster::game
