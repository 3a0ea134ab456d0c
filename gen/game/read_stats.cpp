// The stats of a unit, a figure, a weapon or an option.
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "game/profiles.h"
#include "lang/names.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

Stat read_stat(Loader& loader, const TomlValue& written) {
  Stat stat{written.key, written.key_span};
  if (const auto problem = lang::id_problem(stat.id)) {
    throw Error(Code::syntax, stat.span, fmt::format("'{}' cannot name a stat: it {}", stat.id, *problem),
                "use letters, digits and _, and give its printed name under [stats]");
  }
  const TomlValue* value = &written;
  if (written.is(TomlValue::Kind::table)) {
    TomlTable table = loader.inner(written, unit_stat_keys);
    table.exclusive("value", "of");
    stat.of = table.text("of");
    value = stat.of.empty() ? table.require("value") : nullptr;
    stat.audience = loader.audience(table.find("audience"));
    table.read("origin", stat.origin);
    table.read("title", stat.heading);
    table.read("print", stat.print);
    table.finish();
  }
  if (value != nullptr) {
    stat.value = value_of(*value);
    stat.typed = shown_form(value->span());
    if (stat.typed.empty()) stat.typed = typed_form(stat.value, value->source.text());
  }
  return stat;
}

}  // namespace

const Keys unit_stat_keys{
    "a unit's stat",
    {},
    {
        Key("value", Type::any, "The value."),
        Key("of", Type::steps, "Works the value out instead."),
        Key("audience", Type::audience, R"(Who may see it. `["umpire"]` hides it even from its owner.)"),
        origin_key("Marks it."),
        Key("title", Type::text, "Its heading, unless `[stats]` gives one."),
        Key("print", Type::boolean, "False keeps it off the page.").or_else("true"),
    }};

void set_stat(Stats& stats, Stat stat) {
  const auto earlier = std::ranges::find(stats, stat.id, &Stat::id);
  if (earlier == stats.end()) return stats.push_back(std::move(stat));
  if (!stat.audience.is_stated) stat.audience.ids = earlier->audience.ids;
  if (stat.heading.empty()) stat.heading = earlier->heading;
  *earlier = std::move(stat);
}

void read_stats(Loader& loader, TomlTable& table, Stats& stats) {
  constexpr size_t most_stats = 100;
  table.with("stats", [&](const TomlValue& all) {
    if (all.as_table().size() > most_stats)
      throw Error(Code::limit, all.span(), "this is over the limit of 100 stats", "use fewer");
    for (const TomlValue& written : all.items) set_stat(stats, read_stat(loader, written));
  });
}

}  // namespace muster::game
