#include "game/loader.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

// TOML lets an item's parts lie apart, so each of its keys has its own extent.
void widen_to(Span& extent, const TomlValue& value) {
  extent.begin = std::min(extent.begin, value.span().begin);
  extent.end = std::max(extent.end, value.span().end);
  for (const TomlValue& item : value.items) widen_to(extent, item);
}

std::vector<Span> extents_of(const Entry& entry) {
  std::vector<Span> extents = {entry.span, entry.value->span()};
  for (const TomlValue& part : entry.value->items) {
    widen_to(extents.emplace_back(part.key_span ? part.key_span : part.span()), part);
  }
  return extents;
}

Acceptance read_acceptance(const TomlValue& reason) {
  const auto code = code_named(replace_all(lower_case(reason.key), "_", "-"));
  if (!code) {
    const Hint nearest = did_you_mean(reason.key, code_names());
    throw Error(Code::unknown_key, reason.key_span,
                fmt::format("there is no finding called '{}'", reason.key),
                nearest.empty() ? "use the code that ends the warning, such as not-monotonic" : nearest);
  }
  if (severity_of(*code) == Severity::error) {
    throw Error(Code::type, reason.key_span,
                fmt::format("'{}' is an error, and cannot be accepted", reason.key),
                "only warnings can be accepted; mend the fault");
  }
  return {*code, reason.key_span, Prose::markdown(reason.as_text())};
}

std::string with_article(std::string_view noun) {
  return fmt::format("{} {}", noun.starts_with('o') || noun.starts_with('e') ? "an" : "a", noun);
}

}  // namespace

Loader::Loader(const Entries& entries, input::Folder& folder, input::ValueAllowance& allowance,
               Diagnostics& diagnostics)
    : folder_(folder), allowance_(allowance), diagnostics_(diagnostics) {
  for (const Entry& entry : entries.items) ids_[entry.kind].push_back(entry.id);
  game.lost = entries.lost;
}

TomlTable Loader::open(const Entry& entry, Item& item) {
  entry_ = &entry;
  files_read_.clear();
  item.id = entry.id;
  item.span = entry.span;
  item.position = entry.position;
  item.extents = extents_of(entry);
  TomlTable table(*entry.value, with_article(noun_of(entry.kind)), diagnostics_);
  item.title = plain(table, "title");
  item.audience = audience(entry.former_audience);
  read_common_keys(table, item);
  return table;
}

void Loader::read_common_keys(TomlTable& table, Item& item) {
  item.note = markdown(table, "note");
  if (const TomlValue* given = table.find("audience")) item.audience = audience(given);
  item.origin = origin_in(table).value_or(item.origin);
  if (const TomlValue* accept = table.find("accept")) {
    diagnostics_.attempt([&] {
      if (!accept->is(TomlValue::Kind::table)) {
        accept->reject("a reason for each code", R"(write accept = { not-monotonic = "as first printed" })");
      }
      for (const TomlValue& reason : accept->items)
        diagnostics_.attempt([&] { item.accepts.push_back(read_acceptance(reason)); });
    });
  }
}

void Loader::close(TomlTable& table, Item& item, const std::vector<std::string>& vital) {
  const auto is_vital = [&](const TomlValue* unknown) { return is_misspelling(unknown->key, vital); };
  item.broken = item.broken || !table.is_sound() || std::ranges::any_of(table.others(), is_vital);
  item.extents.insert(item.extents.end(), files_read_.begin(), files_read_.end());
  table.finish();
}

Prose Loader::markdown(const SourceText& source) {
  Prose prose = Prose::markdown(source);
  prose.markup().walk([&](const input::Markup& node) {
    if (node.kind == input::Markup::Kind::image) read_picture(node.source);
  });
  return prose;
}

// A fault in prose changes no result, so it does not make its item broken.
Prose Loader::markdown(TomlTable& table, std::string_view key) {
  Prose prose;
  if (const TomlValue* value = table.find(key))
    diagnostics_.attempt([&] { prose = markdown(value->as_text()); });
  return prose;
}

Audience Loader::audience(const TomlValue* value) {
  if (value == nullptr) return {};
  std::vector<SourceText> names;
  const bool sound = diagnostics_.attempt([&] {
    for (const TomlValue* name : value->as_list()) names.push_back(name->as_text());
    if (names.empty())
      value->reject("at least one name", R"(write ["umpire"], or leave the key out for everyone)");
  });
  return sound ? audience(names) : Audience{{std::string(umpire_id)}};
}

Audience Loader::audience(const std::vector<SourceText>& names) {
  std::vector<std::string> known = ids_[Kind::side];
  known.insert(known.end(), ids_[Kind::player].begin(), ids_[Kind::player].end());
  known.insert(known.end(), {std::string(umpire_id), std::string(public_id)});
  Audience audience;
  for (const SourceText& name : names) {
    const auto found = std::ranges::find(known, lower_case(name.text()), lower_case);
    if (found != known.end() && *found == public_id) return {};
    if (found != known.end()) {
      audience.ids.push_back(*found);
      continue;
    }
    if (std::ranges::count(game.lost, name.text()) == 0) {
      const Hint nearest = did_you_mean(name.text(), known);
      diagnostics_.add(Code::unknown_name, name.span(),
                       fmt::format("there is no side or player '{}'", name.text()),
                       nearest.empty() ? "the audiences are " + join_words(known, "and") : nearest);
    }
    audience.ids.emplace_back(umpire_id);
  }
  return audience;
}

bool Loader::defines(Kind kind, const std::string& id) const {
  return ids_.contains(kind) && std::ranges::count(ids_.at(kind), id) > 0;
}

Name Loader::known(const SourceText& id, Kind kind) {
  if (defines(kind, id.text())) return {id.text(), id.span()};
  if (std::ranges::count(game.lost, id.text()) > 0) return {};
  // A spreadsheet's column of sides holds their names, as in "German" for [sides.german].
  if (kind == Kind::side) {
    const auto is_typed = [typed = lower_case(id.text())](const std::string& name) {
      return lower_case(name) == typed;
    };
    auto side = std::ranges::find_if(game.sides, is_typed, &Side::id);
    if (side == game.sides.end()) side = std::ranges::find_if(game.sides, is_typed, &Side::name);
    if (side != game.sides.end()) return {side->id, id.span()};
  }
  constexpr size_t most_listed = 12;
  const std::vector<std::string>& ids = ids_[kind];
  Hint hint = did_you_mean(id.text(), ids);
  if (hint.empty()) {
    hint = ids.empty()                 ? "the kit defines none yet"
           : ids.size() <= most_listed ? "choose " + join_words(ids, "or")
                                       : fmt::format("name {} by its id", with_article(noun_of(kind)));
  }
  diagnostics_.add(Code::unknown_name, id.span(),
                   fmt::format("there is no {} '{}'", noun_of(kind), id.text()), hint);
  return {};
}

Name Loader::known(TomlTable& table, std::string_view key, Kind kind) {
  const auto id = table.text(key);
  return id ? known(*id, kind) : Name();
}

input::Folder& Loader::folder_for(const std::string& path) const {
  input::Folder* overlay = entry_ != nullptr ? entry_->overlay_folder : nullptr;
  return overlay != nullptr && overlay->has(path) ? *overlay : folder_;
}

std::shared_ptr<const SourceFile> Loader::read_text(const SourceText& path) {
  auto file = folder_for(path.text()).read_text(path.text(), path.span());
  files_read_.push_back({file, 0, file->text.size()});
  return file;
}

input::Csv Loader::read_csv(const SourceText& path, const std::vector<std::string>& expected) {
  return input::parse_csv(read_text(path), expected, allowance_);
}

void Loader::read_picture(const SourceText& path) {
  const std::string name = replace_all(path.text(), "%20", " ");
  diagnostics_.attempt(
      [&] { game.pictures.emplace(path.text(), folder_for(name).read_bytes(name, path.span())); });
}

void Loader::count_printed(size_t things, std::string_view what, const Span& place) {
  size_t& so_far = printed_[what];
  if (so_far + things > most_printed_things) {
    throw Error(Code::limit, place, fmt::format("the kit is over the limit of 50,000 {}", what),
                "use a smaller count");
  }
  so_far += things;
}

}  // namespace muster::game
