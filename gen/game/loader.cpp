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
  return fmt::format(
      "{} {}", noun.starts_with('a') || noun.starts_with('o') || noun.starts_with('e') ? "an" : "a", noun);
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
    {Key("title", Type::text, "Its printed name. The default is its id, with spaces for `_`."),
     Key("print", Type::boolean,
         "False keeps it off every page that does not `show` it. Steps and checks still read it.")
         .or_else("true")}};

Loader::Loader(const Entries& entries, Reading& reading, input::ValueAllowance& allowance,
               Diagnostics& diagnostics)
    : entries_(entries), reading_(reading), allowance_(allowance), diagnostics_(diagnostics) {
  for (const Entry& entry : entries.items) {
    OfKind& of_kind = kinds_[entry.kind];
    of_kind.entries.push_back(&entry);
    of_kind.ids.push_back(entry.id);
    of_kind.id_set.insert(entry.id);
  }
  for (auto& [kind, of_kind] : kinds_) {
    for (const std::string& id : of_kind.ids) of_kind.by_name.emplace(name_key(id), id);
    for (const Entry* entry : of_kind.entries) {
      const TomlValue* title = entry->value->find("title");
      if (title == nullptr || entry->id.empty()) continue;
      of_kind.titles.push_back(title->source.text());
      of_kind.by_name.emplace(name_key(title->source.text()), entry->id);
    }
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
  for (const Icon& icon : game_.all(kinds::icon)) game_.digest.add(icon.id, icon.file.text());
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
  current_ = {.diagnostics = &diagnostics_};
  if (kind.finish != nullptr) diagnostics_.attempt([&] { kind.finish(*this); });
  current_ = std::move(asking);
  return *of_kind.list;
}

void Loader::read_for(const Item& giver, const Kind& kind, const std::function<void()>& read) {
  const Entry entry{.kind = &kind, .position = giver.position};
  Current outer =
      std::exchange(current_, {.entry = &entry, .digest = giver.digest, .diagnostics = &diagnostics_});
  diagnostics_.attempt(read);
  current_ = std::move(outer);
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

void Loader::add_item(const std::shared_ptr<Item>& item) {
  keep_former_secrets(*item);
  item->kind = current_.entry->kind;
  item->position = current_.entry->position;
  item->digest = Digest::of(current_.digest, item->id, item->broken, item->audience.digest());
  if (current_.kept_aside == nullptr) return kinds_[item->kind].list->add(item);
  *current_.kept_aside = item;
}

TomlTable Loader::open(const Entry& entry, Item& item) {
  item.id = entry.id;
  item.span = entry.span;
  item.extents = entry.extents;
  TomlTable table(*entry.value, *entry.kind->keys, diagnostics());
  item.title = plain(table, "title");
  item.audience = former_audience();
  // Some kinds list the ways in which they print.
  const TomlValue* print = table.find("print");
  if (table.key("print").type == Type::boolean)
    table.read("print", item.print);
  else if (print != nullptr && print->is(TomlValue::Kind::boolean))
    item.print = print->as_boolean();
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

bool Loader::defines(const Kind& kind, const std::string& id) {
  const bool is_defined = kinds_[&kind].id_set.contains(id);
  depend_on(Digest::of(is_defined));
  return is_defined;
}

bool Loader::defines_any(const Kind& kind) {
  depend_on(Digest::of(kinds_[&kind].ids.empty()));
  return !kinds_[&kind].ids.empty();
}

std::string Loader::id_of(const Kind& kind, const std::string& name) {
  if (defines(kind, name)) return name;
  const auto found = kinds_[&kind].by_name.find(name_key(name));
  if (found == kinds_[&kind].by_name.end()) return {};
  depend_on(Digest::of(found->second));
  return found->second;
}

Name Loader::known(const SourceText& id, const Kind& kind) {
  if (std::string found = id_of(kind, id.text()); !found.empty()) return {std::move(found), id.span()};
  if (std::ranges::count(game_.lost, id.text()) > 0 || entries_.lost_kinds.contains(&kind)) return {};
  constexpr size_t most_listed = 12;
  const std::vector<std::string>& ids = kinds_[&kind].ids;
  const bool is_like_id = id.text() == lower_case(id.text()) && id.text().find(' ') == std::string::npos;
  Hint hint = did_you_mean(id.text(), ids);
  if (!is_like_id || hint.empty()) hint = did_you_mean(id.text(), kinds_[&kind].titles, hint);
  if (hint.empty()) {
    hint = ids.empty()                 ? "the kit defines none yet"
           : ids.size() <= most_listed ? "choose " + join_words(ids, "or")
                                       : fmt::format("name {} by its id or title", with_article(kind.noun));
  }
  diagnostics().add(Code::unknown_name, id.span(), fmt::format("there is no {} '{}'", kind.noun, id.text()),
                    hint);
  return {};
}

Name Loader::known(TomlTable& table, std::string_view key, const Kind& kind) {
  const auto id = table.get<std::optional<SourceText>>(key);
  return id ? known(*id, kind) : Name();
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
