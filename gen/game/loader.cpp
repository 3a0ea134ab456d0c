#include "game/loader.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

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

const Keys untitled_keys{
    "any item or modifier",
    {},
    {
        Key("note", Type::markdown,
            "Printed beneath it or, if it is a ruling or an invention, among the designer's notes."),
        Key("audience", Type::audience,
            "Who may see it: sides, players or `umpire`. The default is everyone. See "
            "[secrets](scenarios.md#secrets)."),
        origin_key("A ruling prints with †, an invention with ‡."),
        Key("accept", Type::table,
            R"(A reason for each warning that is meant, as in `{ not-monotonic = "as first printed" }`. See [checks](checks.md).)"),
    }};

const Keys item_keys{
    "any item",
    {&untitled_keys},
    {Key("title", Type::text, "Its printed name. The default is its id, with spaces for `_`.")}};

Loader::Loader(const Entries& entries, Reading& reading, input::ValueAllowance& allowance,
               Diagnostics& diagnostics)
    : entries_(entries), reading_(reading), allowance_(allowance), diagnostics_(diagnostics) {
  for (const Entry& entry : entries.items) {
    OfKind& of_kind = kinds_[entry.kind];
    of_kind.entries.push_back(&entry);
    of_kind.ids.push_back(entry.id);
    of_kind.id_set.insert(entry.id);
  }
  game_.lost = entries.lost;
  current_.diagnostics = &diagnostics;
}

Game Loader::load(std::string default_title) && {
  current_.digest = Digest::of(entries_.digest, default_title);
  game_.kit.title = std::move(default_title);
  read_settings(*this, entries_, game_);
  for (const Kind* kind : all_kinds()) {
    list(*kind);
    game_.set_list(*kind, kinds_[kind].list);
  }
  game_.digest = current_.digest;
  for (const std::string& id : game_.lost) game_.digest.add(id);
  for (const auto& [path, picture] : game_.pictures) {
    game_.digest.add(path, picture.bytes.view);
    reading_.map.add(Digest::of(path, picture.span.end - picture.span.begin), picture.span);
  }
  return std::move(game_);
}

const ItemList& Loader::list(const Kind& kind) {
  OfKind& of_kind = kinds_[&kind];
  if (of_kind.list) return *of_kind.list;
  of_kind.list = std::make_shared<ItemList>();
  Current asking = std::move(current_);
  for (const Entry* entry : of_kind.entries) {
    if (!diagnostics_.attempt([&] { read_entry(*entry, diagnostics_, nullptr); }))
      game_.lost.push_back(entry->id);
  }
  current_ = std::move(asking);
  return *of_kind.list;
}

void Loader::read_entry(const Entry& entry, Diagnostics& diagnostics, std::shared_ptr<Item>* kept_aside) {
  const std::shared_ptr<Item> former = entry.former ? read_replaced(*entry.former) : nullptr;
  current_ = {.entry = &entry, .digest = entry.digest, .diagnostics = &diagnostics, .kept_aside = kept_aside};
  if (former) {
    current_.former_audience = former->audience;
    current_.former_secrets = Secrets(*former->kind, *former);
    depend_on(former->digest);
  } else if (entry.former) {
    current_.former_audience = audience(entry.former->value->find("audience"));
  }
  const size_t earlier_findings = diagnostics.all().size();
  entry.kind->read(*this, entry);
  if (diagnostics.all().size() == earlier_findings) check_audiences_were_read();
}

// Only to learn its secrets. It prints nothing, so its faults no longer matter. Null if it cannot be read.
std::shared_ptr<Item> Loader::read_replaced(const Entry& entry) {
  const auto printed = printed_;
  std::shared_ptr<Item> item;
  Diagnostics ignored;
  ignored.attempt([&] { read_entry(entry, ignored, &item); });
  printed_ = printed;
  return item;
}

// Where a table takes the author's own keys, `audience` could pass for one of them.
void Loader::check_audiences_were_read() {
  for (const TomlValue* value : audience_keys_in(*current_.entry->value)) {
    if (current_.audiences_read.contains(value)) continue;
    std::vector<SourceText> names = {value->source};
    for (const TomlValue& item : value->items) names.push_back(item.source);
    diagnostics().attempt([&] { reject_idle_audience(names, value->key_span); });
  }
}

bool Loader::names_audience(const std::vector<SourceText>& names) {
  std::vector<std::string> known = audience_names();
  std::erase(known, public_id);
  const auto is_known = [&](const SourceText& name) {
    return std::ranges::count(known, lower_case(name.text()), lower_case) > 0;
  };
  const bool is_named = std::ranges::any_of(names, is_known);
  depend_on(Digest::of(is_named));
  return is_named;
}

void Loader::reject_idle_audience(const std::vector<SourceText>& names, const Span& place) {
  if (!names_audience(names)) return;
  throw Error(Code::secret_leak, place, "an audience here would hide nothing",
              "give it to the whole item, or to one stat as { value = …, audience = … }; if it is your own "
              "name for something, choose another");
}

void Loader::keep_former_secrets(Item& item) {
  if (auto doubt = std::exchange(current_.former_secrets, {}).pass_to(*current_.entry->kind, item))
    diagnostics().add(std::move(*doubt));
}

void Loader::add_item(const std::shared_ptr<Item>& item) {
  keep_former_secrets(*item);
  item->kind = current_.entry->kind;
  item->position = current_.entry->position;
  item->digest = Digest::of(current_.digest, item->id, item->broken, item->audience.digest());
  if (current_.kept_aside == nullptr) return kinds_[item->kind].list->add(item);
  *current_.kept_aside = item;
}

bool Loader::would_leak(const Audience& shown, const Audience& secret) {
  return !secret.is_everyone() &&
         std::ranges::any_of(viewers_of(all(kinds::side), all(kinds::player)), [&](const Viewer& viewer) {
           return viewer.sees(shown) && !viewer.sees(secret);
         });
}

Audience Loader::common_audience(const Audience& one, const Audience& other) {
  if (one.is_everyone() || other.is_everyone()) return {(one.is_everyone() ? other : one).ids};
  Audience common;
  for (const Viewer& viewer : viewers_of(all(kinds::side), all(kinds::player))) {
    if (viewer.sees(one) && viewer.sees(other)) common.ids.push_back(viewer.id);
  }
  return common;
}

TomlTable Loader::open(const Entry& entry, Item& item) {
  item.id = entry.id;
  item.span = entry.span;
  item.extents = entry.extents;
  TomlTable table(*entry.value, *entry.kind->keys, diagnostics());
  item.title = plain(table, "title");
  item.audience = former_audience();
  read_common_keys(table, item);
  return table;
}

void Loader::read_common_keys(TomlTable& table, Item& item) {
  item.note = markdown(table, "note");
  if (const TomlValue* given = table.find("audience")) item.audience = audience(given);
  table.read("origin", item.origin);
  if (const TomlValue* accept = table.find("accept")) {
    diagnostics().attempt([&] {
      if (!accept->is(TomlValue::Kind::table)) {
        accept->reject("a reason for each code", R"(write accept = { not-monotonic = "as first printed" })");
      }
      for (const TomlValue& reason : accept->items)
        diagnostics().attempt([&] { item.accepts.push_back(read_acceptance(reason)); });
    });
  }
}

void Loader::close(TomlTable& table, Item& item, const std::vector<std::string>& vital) {
  const auto is_vital = [&](const TomlValue* unknown) { return is_misspelling(unknown->key, vital); };
  item.broken = item.broken || !table.is_sound() || std::ranges::any_of(table.others(), is_vital);
  item.extents.insert(item.extents.end(), current_.files.begin(), current_.files.end());
  table.finish();
}

Prose Loader::markdown(const SourceText& source, input::Dialect dialect) {
  Prose prose = Prose::markdown(source, dialect, &diagnostics());
  prose.markup().walk([&](const input::Markup& node) {
    if (node.kind != input::Markup::Kind::image) return;
    const std::string& path = node.source.text();
    const bool is_remote = path.find("://") != std::string::npos || path.starts_with("data:");
    if (!is_remote && (!node.is_html || has_file(file_at(path)))) return read_picture(node.source);
    depend_on(Digest::of(path));
    diagnostics().add(Code::not_printed, node.source.span(),
                      is_remote ? "this picture is not a file of the kit's, so it is left out"
                                : fmt::format("there is no picture '{}', so it is left out", path),
                      "save it in the kit's folder, and give its name from there");
  });
  return prose;
}

// A fault in prose changes no result, so it does not make its item broken.
Prose Loader::markdown(TomlTable& table, std::string_view key) {
  Prose prose;
  if (const TomlValue* value = table.find(key))
    diagnostics().attempt([&] { prose = markdown(value->as_text()); });
  return prose;
}

Audience Loader::audience(const TomlValue* value) {
  if (value == nullptr) return {};
  current_.audiences_read.insert(value);
  std::vector<SourceText> names;
  const bool sound = diagnostics().attempt([&] {
    for (const TomlValue* name : value->as_list()) names.push_back(name->as_text());
    if (names.empty())
      value->reject("at least one name", R"(write ["umpire"], or leave the key out for everyone)");
  });
  return sound ? audience(names) : Audience{{std::string(umpire_id)}};
}

std::vector<std::string> Loader::audience_names() {
  std::vector<std::string> known = kinds_[&kinds::side].ids;
  const std::vector<std::string>& players = kinds_[&kinds::player].ids;
  known.insert(known.end(), players.begin(), players.end());
  known.insert(known.end(), {std::string(umpire_id), std::string(public_id)});
  return known;
}

Audience Loader::audience(const std::vector<SourceText>& names) {
  const std::vector<std::string> known = audience_names();
  Audience audience{.is_stated = true};
  for (const SourceText& name : names) {
    const auto found = std::ranges::find(known, lower_case(name.text()), lower_case);
    if (found != known.end() && *found == public_id) return {.is_stated = true};
    if (found != known.end()) {
      audience.ids.push_back(*found);
      continue;
    }
    if (std::ranges::count(game_.lost, name.text()) == 0) {
      const Hint nearest = did_you_mean(name.text(), known);
      diagnostics().add(Code::unknown_name, name.span(),
                        fmt::format("there is no side or player '{}'", name.text()),
                        nearest.empty() ? "the audiences are " + join_words(known, "and") : nearest);
    }
    audience.ids.emplace_back(umpire_id);
  }
  depend_on(audience.digest());
  return audience;
}

bool Loader::defines(const Kind& kind, const std::string& id) {
  const bool is_defined = kinds_[&kind].id_set.contains(id);
  depend_on(Digest::of(is_defined));
  return is_defined;
}

Name Loader::known(const SourceText& id, const Kind& kind) {
  if (defines(kind, id.text())) return {id.text(), id.span()};
  if (std::ranges::count(game_.lost, id.text()) > 0) return {};
  // A spreadsheet's column of sides holds their names, as in "German" for [sides.german].
  if (&kind == &kinds::side) {
    const ItemRange<Side> sides = all(kinds::side);
    const auto is_typed = [typed = lower_case(id.text())](const std::string& name) {
      return lower_case(name) == typed;
    };
    auto side = std::ranges::find_if(sides, is_typed, &Side::id);
    if (side == sides.end()) side = std::ranges::find_if(sides, is_typed, &Side::name);
    if (side != sides.end()) return {side->id, id.span()};
  }
  constexpr size_t most_listed = 12;
  const std::vector<std::string>& ids = kinds_[&kind].ids;
  Hint hint = did_you_mean(id.text(), ids);
  if (hint.empty()) {
    hint = ids.empty()                 ? "the kit defines none yet"
           : ids.size() <= most_listed ? "choose " + join_words(ids, "or")
                                       : fmt::format("name {} by its id", with_article(kind.noun));
  }
  diagnostics().add(Code::unknown_name, id.span(), fmt::format("there is no {} '{}'", kind.noun, id.text()),
                    hint);
  return {};
}

Name Loader::known(TomlTable& table, std::string_view key, const Kind& kind) {
  const auto id = table.get<std::optional<SourceText>>(key);
  return id ? known(*id, kind) : Name();
}

input::Folder& Loader::folder_for(const std::string& path) const {
  input::Folder* overlay = current_.entry != nullptr ? current_.entry->overlay_folder : nullptr;
  return overlay != nullptr && overlay->has(path) ? *overlay : reading_.kit;
}

bool Loader::has_file(const std::string& path) const { return folder_for(path).has(path); }

// Markdown writes a space as %20, but a file's own name may have a % too.
std::string Loader::file_at(const std::string& address) const {
  return address.find('%') == std::string::npos || has_file(address) ? address
                                                                     : input::percent_decoded(address);
}

bool Loader::template_reads(const std::string& field) {
  const auto reads = [&](const std::string& name) {
    std::string text;
    Diagnostics().attempt([&] { text = reading_.kit.read_text("layouts/templates/" + name, {})->text; });
    return text.find("{" + field + "}") != std::string::npos ||
           text.find('"' + field + '"') != std::string::npos;
  };
  const bool is_read = std::ranges::any_of(reading_.kit.list("layouts/templates", {".toml"}), reads);
  depend_on(Digest::of(is_read));
  return is_read;
}

std::shared_ptr<const SourceFile> Loader::read_text(const SourceText& path) {
  auto file = folder_for(path.text()).read_text(path.text(), path.span());
  current_.files.push_back({file, 0, file->text.size()});
  const Digest content = Digest::of(file->name, file->text);
  depend_on(content);
  reading_.map.add(content, current_.files.back());
  return file;
}

input::Csv Loader::read_csv(const SourceText& path, const std::vector<std::string>& expected) {
  return input::parse_csv(read_text(path), expected, allowance_);
}

void Loader::read_picture(const SourceText& path) {
  const std::string name = file_at(path.text());
  diagnostics().attempt([&] {
    game_.pictures.emplace(path.text(), Picture{folder_for(name).read_bytes(name, path.span()), path.span()});
  });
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
