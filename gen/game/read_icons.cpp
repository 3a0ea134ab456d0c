// [icons].
#include "game/loader.h"

namespace muster::game {
namespace {

const Keys icon_keys{"an icon",
                     {&item_keys},
                     {
                         Key("file", Type::file, "An SVG, PNG or JPEG file in the kit.").required(),
                         Key("credit", Type::text, "Printed at the foot of whatever has the icon on it."),
                     }};

void read_icon(Loader& loader, const Entry& entry) {
  Icon icon;
  if (entry.value->is(input::TomlValue::Kind::table)) {
    input::TomlTable table = loader.open(entry, icon);
    icon.file = table.text("file");
    table.read("credit", icon.credit);
    loader.close(table, icon);
  } else {
    icon.id = entry.id;
    icon.span = entry.span;
    icon.file = entry.value->as_text();
    icon.extents = {{entry.span.file, entry.span.begin, entry.value->span().end}};
    icon.audience = loader.former_audience();
  }
  if (!icon.broken) loader.read_picture(icon.file);
  loader.add(std::move(icon));
}

}  // namespace

const KindOf<Icon> kinds::icon({.section = "icons",
                                .noun = "icon",
                                .help = "The kit's own icons.",
                                .keys = &icon_keys,
                                .read = read_icon});

}  // namespace muster::game
