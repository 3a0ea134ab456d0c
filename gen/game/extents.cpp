#include "game/extents.h"

#include <algorithm>

namespace muster::game {
namespace {

using input::TomlValue;

// A row's options and defaults lie in other files.
void take_in_row(const TomlValue& value, Entry& entry) {
  entry.digest.add(static_cast<int>(value.kind), value.key, value.source.text(), value.items.size());
  const Span& place = value.span();
  if (const StoredCell* stored = stored_at(place)) entry.digest.add(stored->markdown);
  const auto holds = [&](const Span& extent) {
    return extent.file == place.file && extent.begin <= place.begin && place.end <= extent.end;
  };
  if (place && std::ranges::none_of(entry.extents, holds)) entry.extents.push_back(place);
  for (const TomlValue& item : value.items) take_in_row(item, entry);
}

// The text as typed fixes where each value lies within its extent.
void add_extents(Entry& entry, SourceMap& map) {
  for (const Span& extent : entry.extents) {
    if (extent)
      entry.digest.add(extent.file->name,
                       std::string_view(extent.file->text).substr(extent.begin, extent.end - extent.begin));
  }
  for (size_t i = 0; i < entry.extents.size(); ++i) map.add(Digest::of(entry.digest, i), entry.extents[i]);
}

void take_in(const TomlValue& value, Span& extent, Digest& content) {
  extent.begin = std::min(extent.begin, value.span().begin);
  extent.end = std::max(extent.end, value.span().end);
  content.add(static_cast<int>(value.kind), value.key, value.source.text(), value.items.size());
  for (const TomlValue& item : value.items) take_in(item, extent, content);
}

}  // namespace

void measure(Entry& entry, SourceMap& map) {
  const TomlValue& value = *entry.value;
  entry.extents = {entry.span, value.span()};
  entry.digest = Digest::of(entry.kind != nullptr ? entry.kind->section : "", entry.id);
  if (value.is(TomlValue::Kind::table)) {
    for (const TomlValue& part : value.items)
      take_in(part, entry.extents.emplace_back(part.key_span), entry.digest);
  } else {
    take_in(value, entry.extents.back(), entry.digest);
  }
  add_extents(entry, map);
}

void measure_row(Entry& entry, const Entry& section, SourceMap& map) {
  entry.digest = Digest::of(section.digest, entry.id);
  take_in_row(*entry.value, entry);
  add_extents(entry, map);
}

}  // namespace muster::game
