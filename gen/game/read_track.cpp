// [tracks].
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

const Keys linked_row_keys{
    "a linked row",
    {},
    {
        Key("title", Type::text, "The row's label."),
        Key("values", Type::list, "One for each box."),
        Key("of", Type::steps, "Or works each out from the box's `value`."),
        Key("label", Type::text, R"(Or writes each from the box's `value`, as in `"01–{{ 10 * value }}"`.)"),
    }};

const Keys track_keys{
    "a track",
    {&item_keys},
    {
        Key("per", Type::choice,
            "One for each unit or figure that lists it. `game` prints it once, large enough for a marker, as "
            "for turns or victory points.")
            .among("unit figure game")
            .or_else("unit"),
        Key("boxes", Type::steps, "How many blank boxes."),
        Key("to", Type::steps, "Or the last of a run of numbered boxes."),
        Key("from", Type::steps, "The first of them, which may be the higher. The default is 1."),
        Key("step", Type::steps, "The gap between their numbers. The default is 1."),
        Key("values", Type::list, "Or what each box shows."),
        Key("shape", Type::choice, "A strip is a row of numbers with no outlines.")
            .among("box circle strip")
            .or_else("box"),
        Key("group", Type::integer, "A wider gap after every so many.").within(0, 100),
        Key("linked", Type::list,
            "Rows of values under the boxes, so that crossing one off shows the new values.")
            .holding(linked_row_keys),
        Key("arrivals", Type::boolean,
            "Pictures the counters that [arrive](boards.md#setting-up) in each turn. The default is true for "
            "the track called `turn`."),
    }};

Track::Linked read_linked_row(Loader& loader, const TomlValue& value) {
  TomlTable table = loader.inner(value, linked_row_keys);
  Track::Linked row{.title = plain(table, "title"), .span = value.span()};
  table.exclusive("values", "of");
  table.exclusive("values", "label");
  table.exclusive("of", "label");
  row.of = table.text("of");
  row.label = plain(table, "label");
  if (row.of.empty() && row.label.empty()) table.require("values");
  for (const SourceText& text : table.texts("values")) row.values.push_back(text.text());
  table.finish();
  return row;
}

void read_track(Loader& loader, const Entry& entry) {
  Track track;
  TomlTable table = loader.open(entry, track);
  table.read("per", track.per);
  table.read("shape", track.shape);
  table.exclusive("boxes", "values");
  table.exclusive("boxes", "to");
  table.exclusive("values", "to");
  track.boxes = table.text("boxes");
  track.from = table.text("from");
  track.to = table.text("to");
  track.step = table.text("step");
  table.each("values", [&](const TomlValue& value) { track.values.push_back(value_of(value)); });
  if (track.to.empty() && track.values.empty()) table.require(track.from.empty() ? "boxes" : "to");
  table.read("group", track.group);
  table.each("linked", [&](const TomlValue& row) { track.linked.push_back(read_linked_row(loader, row)); });
  track.arrivals = entry.id == "turn" && track.per == Track::Per::game;
  table.read("arrivals", track.arrivals);
  loader.close(table, track);
  loader.add(std::move(track));
}

}  // namespace

const KindOf<Track> kinds::track({.section = "tracks",
                                  .noun = "track",
                                  .help = "Boxes to cross off.",
                                  .keys = &track_keys,
                                  .read = read_track});

}  // namespace muster::game
