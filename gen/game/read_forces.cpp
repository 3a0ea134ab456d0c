// [sides], [players] and [stats].
#include "game/profiles.h"

namespace muster::game {
namespace {

using input::TomlTable;

const Keys side_keys{
    "a side",
    {&item_keys},
    {
        Key("colour", Type::colour,
            R"(A word such as `"khaki"`, or a code such as `"#2f6249"`. The default comes from the theme.)"),
        Key("emblem", Type::icon, "An [icon](themes.md#icons) for its cards."),
        Key("text", Type::markdown, "Opens its data sheets."),
        Key("roster", Type::id, "A [roster](armies.md#rosters), whose units become its own.")
            .naming("rosters"),
        Key("figures", Type::number, "How many figures it should have."),
        Key("points", Type::number, "How many points it should have."),
    }};

const Keys player_keys{
    "a player",
    {&item_keys},
    {
        Key("side", Type::id, "The player's side.").naming("sides"),
        Key("text", Type::markdown, "A brief, on a sheet for this player and the umpire alone."),
        Key("tracks", Type::list, "Tracks on that sheet.").naming("tracks"),
    }};

const Keys stat_keys{
    "a stat",
    {&item_keys},
    {
        Key("of", Type::steps,
            "Works it out for each unit that has the stats that these read, and does not give it."),
        Key("suffix", Type::text,
            R"(Follows the number, such as `"″"`. With `"+"`, a save of 4 prints as 4+ and is still a number to steps.)"),
        Key("print", Type::boolean,
            "False keeps it off the sheets. A stat is also left off a sheet that has a track with its id.")
            .or_else("true"),
    }};

void read_side(Loader& loader, const Entry& entry) {
  Side side;
  TomlTable table = loader.open(entry, side);
  side.colour = table.text("colour");
  side.palette_index = palette_index_for(loader, kinds::side, side);
  side.emblem = name_in(table, "emblem");
  side.text = loader.markdown(table, "text");
  side.roster = loader.known(table, "roster", kinds::roster);
  side.figures = stated_total(table, "figures");
  side.points = stated_total(table, "points");
  if (!side.audience.is_everyone()) side.audience.ids.push_back(side.id);
  loader.close(table, side);
  loader.add(std::move(side));
}

void read_player(Loader& loader, const Entry& entry) {
  Player player;
  TomlTable table = loader.open(entry, player);
  player.side = loader.known(table, "side", kinds::side);
  player.text = loader.markdown(table, "text");
  player.tracks = read_track_names(loader, table);
  if (!player.audience.is_everyone()) player.audience.ids.push_back(player.id);
  loader.close(table, player);
  loader.add(std::move(player));
}

void read_stat_kind(Loader& loader, const Entry& entry) {
  StatKind stat;
  TomlTable table = loader.open(entry, stat);
  stat.of = table.text("of");
  stat.suffix = table.get<std::string>("suffix");
  loader.close(table, stat);
  loader.add(std::move(stat));
}

}  // namespace

const KindOf<Side> kinds::side({.section = "sides",
                                .noun = "side",
                                .help = "Who fights. Each is also an audience.",
                                .keys = &side_keys,
                                .read = read_side,
                                .ids = Kind::Namespace::audiences});
const KindOf<Player> kinds::player({.section = "players",
                                    .noun = "player",
                                    .help = "Named players, each with papers of their own.",
                                    .keys = &player_keys,
                                    .read = read_player,
                                    .ids = Kind::Namespace::audiences});
const KindOf<StatKind> kinds::stat({.section = "stats",
                                    .noun = "stat",
                                    .help = "How stats print, and those that are worked out.",
                                    .keys = &stat_keys,
                                    .read = read_stat_kind});
}  // namespace muster::game
