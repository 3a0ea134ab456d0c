#include "game/entries.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "input/decode.h"
#include "lang/names.h"

namespace muster::game {
namespace {

namespace fs = std::filesystem;
using input::TomlValue;

constexpr int newest_format = 1;

// In the order of Kind.
constexpr auto section_names = std::to_array<std::string_view>(
    {"constants", "tables",   "modifiers",  "procedures", "odds",    "decks",    "maps",   "rules",
     "examples",  "rulings",  "references", "sides",      "players", "stats",    "tracks", "unit_types",
     "units",     "counters", "tools",      "forms",      "terrain", "scenarios"});

bool is_listed(Kind kind) { return kind == Kind::rule || kind == Kind::example || kind == Kind::ruling; }
bool is_audience(Kind kind) { return kind == Kind::side || kind == Kind::player; }

// Two entries with the same key cannot both stand. Audiences name folders, where case may not count.
std::pair<Kind, std::string> key_of(const Entry& entry) {
  if (is_audience(entry.kind)) return {Kind::side, lower_case(entry.id)};
  return {entry.kind <= Kind::map ? Kind::constant : entry.kind, entry.id};
}

void check_id(const Entry& entry) {
  constexpr size_t longest_id = 100;
  if (entry.id.size() > longest_id) {
    throw Error(Code::limit, entry.span, "this id is over the limit of 100 characters", "use a shorter one");
  }
  // Links to rules, as in other Markdown, often have hyphens.
  const std::string word = is_listed(entry.kind) ? replace_all(entry.id, "-", "_") : entry.id;
  const bool well_formed =
      !word.empty() && is_letter(word[0]) && std::ranges::all_of(word, is_word_character);
  const auto problem = lang::id_problem(word);
  if (problem && (!well_formed || !is_listed(entry.kind))) {
    throw Error(Code::syntax, entry.span, fmt::format("'{}' cannot be an id: it {}", entry.id, *problem),
                "an id is letters, digits and _, and starts with a letter; put the full name in 'title'");
  }
  const std::string lowered = lower_case(entry.id);
  if (is_audience(entry.kind) && (lowered == public_id || lowered == umpire_id)) {
    throw Error(Code::duplicate, entry.span, fmt::format("every kit already has the audience '{}'", lowered),
                "choose another id");
  }
}

void check_format(const TomlValue& tree) {
  const TomlValue* format = tree.find("format");
  if (format == nullptr) return;
  if (format->as_number() > newest_format) {
    throw Error(Code::type, format->span(),
                fmt::format("this kit is in format {}, and this Muster reads only format {}",
                            format->source.text(), newest_format),
                "install a newer Muster");
  }
  format->as_integer(1, newest_format);
}

// [decks] with the keys of a deck straight beneath it, or [[decks.events]].
void check_headings(Kind kind, const TomlValue& section) {
  if (!section.is(TomlValue::Kind::table))
    section.reject("named items", fmt::format("write [{}.some_name], with single brackets", section.key));
  const auto is_item = [](const TomlValue& item) { return item.is(TomlValue::Kind::table); };
  const auto is_doubled = [](const TomlValue& item) {
    return item.is(TomlValue::Kind::list) && item.span().begin < item.key_span.begin;
  };
  if (kind == Kind::constant || section.items.empty() || std::ranges::any_of(section.items, is_item) ||
      std::ranges::any_of(section.items, is_doubled))
    return;
  throw Error(Code::type, section.key_span, fmt::format("each of the {} needs an id of its own", section.key),
              fmt::format("write [{}.some_name]", section.key));
}

class Gatherer {
 public:
  Gatherer(Entries& entries, input::ValueAllowance& allowance, Diagnostics& diagnostics)
      : entries_(entries), allowance_(allowance), diagnostics_(diagnostics) {}

  bool all_parsed() const { return all_parsed_; }

  void add_file(input::Folder& folder, const std::string& name, bool overlay) {
    std::optional<TomlValue> tree;
    const bool readable = diagnostics_.attempt([&] {
      tree = input::parse_toml(folder.read_text(name, {}), diagnostics_, allowance_);
      if (tree) check_format(*tree);
    });
    if (!readable || !tree) {
      all_parsed_ = false;
      return;
    }
    overlay_folder_ = overlay ? &folder : nullptr;
    add_sections(entries_.trees.emplace_back(std::move(*tree)));
  }

  void set_constant(const std::string& setting) {
    const size_t sign = std::min(setting.find('='), setting.size());
    const SourceText typed = SourceText::standalone("--set", setting);
    const SourceText id = typed.slice(0, sign).trimmed();
    const auto found = index_.find({Kind::constant, id.text()});
    if (found == index_.end() || entries_.items[found->second].kind != Kind::constant)
      return reject_setting(id);
    // What is not a TOML value is text, since a shell takes quotes away.
    Diagnostics ignored;
    const auto tree = input::parse_toml(typed.span().file, ignored);
    TomlValue value{.kind = TomlValue::Kind::text,
                    .key = id.text(),
                    .source = typed.slice(sign + 1, setting.size()).trimmed()};
    if (tree && tree->items.size() == 1) value = tree->items.front();
    Entry& entry = entries_.items[found->second];
    replace(entry, {Kind::constant, id.text(), id.span(), &entries_.trees.emplace_back(std::move(value))});
  }

 private:
  void reject_setting(const SourceText& id) {
    std::vector<std::string> constants;
    for (const Entry& entry : entries_.items) {
      if (entry.kind == Kind::constant) constants.push_back(entry.id);
    }
    const Hint nearest = did_you_mean(id.text(), constants);
    diagnostics_.add(Code::unknown_name, id.span(), fmt::format("the kit has no constant '{}'", id.text()),
                     nearest.empty() ? "--set changes an item of [constants]" : nearest);
  }

  void add_sections(const TomlValue& tree) {
    input::TomlTable file(tree, "a kit", diagnostics_);
    file.find("format");
    file.with("kit", [&](const TomlValue& keys) { merge_keys(keys, entries_.kit); });
    file.with("words", [&](const TomlValue& keys) { merge_keys(keys, entries_.words); });
    file.each("secrets", [&](const TomlValue& secret) { entries_.secrets.push_back(&secret); });
    for (const std::string_view name : section_names) file.find(name);
    // In the order written, so that of two definitions the later is the duplicate.
    std::vector<Entry> found;
    for (const TomlValue& section : tree.items) {
      const size_t index = std::ranges::find(section_names, section.key) - section_names.begin();
      if (index < section_names.size())
        diagnostics_.attempt([&] { list_section(static_cast<Kind>(index), section, found); });
    }
    std::ranges::stable_sort(found, {}, [](const Entry& entry) { return entry.span.begin; });
    for (const Entry& entry : found) add(entry);
    for (const TomlValue* unknown : file.others()) {
      for (const TomlValue& item : unknown->items) {
        const TomlValue* id = unknown->is(TomlValue::Kind::list) ? item.find("id") : nullptr;
        entries_.lost.push_back(id != nullptr ? id->source.text() : item.key);
      }
      if (unknown->is(TomlValue::Kind::table) || unknown->is(TomlValue::Kind::list)) continue;
      if (is_misspelling(unknown->key, {"format"})) continue;
      file.find(unknown->key);
      diagnostics_.add(Code::unknown_key, unknown->key_span,
                       fmt::format("'{}' has no heading above it", unknown->key),
                       "put it under one, such as [kit] for the title or [constants] for a number");
    }
    file.finish();
  }

  void list_section(Kind kind, const TomlValue& section, std::vector<Entry>& found) const {
    const bool named =
        section.is(TomlValue::Kind::table) &&
        std::ranges::all_of(section.items, [](const auto& item) { return item.is(TomlValue::Kind::table); });
    if (!is_listed(kind) || named) {
      check_headings(kind, section);
      for (const TomlValue& item : section.items)
        found.push_back({kind, item.key, item.key_span, &item, overlay_folder_});
      return;
    }
    for (const TomlValue* item : section.as_list()) {
      const TomlValue* id = item->find("id");
      found.push_back(
          {kind, id ? id->as_text().text() : "", id ? id->span() : item->span(), item, overlay_folder_});
    }
  }

  void add(const Entry& entry) {
    if (entry.id.empty() && is_listed(entry.kind)) return entries_.items.push_back(entry);
    if (!diagnostics_.attempt([&] { check_id(entry); })) return entries_.lost.push_back(entry.id);
    const auto [place, added] = index_.emplace(key_of(entry), entries_.items.size());
    if (added) return entries_.items.push_back(entry);
    Entry& earlier = entries_.items[place->second];
    const bool replaces =
        overlay_folder_ != nullptr && earlier.span.file != entry.span.file && earlier.id == entry.id;
    if (replaces) return replace(earlier, entry);
    diagnostics_.add(Code::duplicate, entry.span,
                     fmt::format("'{}' is defined twice, first as {} '{}' at {}", entry.id,
                                 noun_of(earlier.kind), earlier.id, place_name(earlier.span)),
                     "rename or remove one of them");
    entries_.lost.push_back(entry.id);
  }

  static void replace(Entry& earlier, Entry entry) {
    const TomlValue* audience = earlier.value->find("audience");
    entry.former_audience = audience != nullptr ? audience : earlier.former_audience;
    earlier = std::move(entry);
  }

  void merge_keys(const TomlValue& keys, TomlValue& merged) {
    for (const TomlValue& key : keys.as_table()) {
      const auto earlier = std::ranges::find(merged.items, key.key, &TomlValue::key);
      if (earlier == merged.items.end()) {
        merged.items.push_back(key);
      } else if (overlay_folder_ != nullptr) {
        *earlier = key;
      } else {
        diagnostics_.add(
            Code::duplicate, key.key_span,
            fmt::format("'{}' is defined twice, first at {}", key.key, place_name(earlier->key_span)),
            "remove one of them");
      }
    }
    if (!merged.key_span) merged.key_span = keys.key_span;
  }

  Entries& entries_;
  input::ValueAllowance& allowance_;
  Diagnostics& diagnostics_;
  std::map<std::pair<Kind, std::string>, size_t> index_;
  input::Folder* overlay_folder_ = nullptr;
  bool all_parsed_ = true;
};

std::vector<std::string> kit_files(const KitSource& source) {
  std::error_code failed;
  if (!fs::exists(source.path, failed)) {
    throw Error(Code::missing_file, {}, fmt::format("there is no kit at '{}'", source.path.native()),
                "name a folder of .toml files, or one .toml file");
  }
  if (!fs::is_directory(source.path, failed)) return {fs::weakly_canonical(source.path, failed).filename()};
  std::vector<std::string> names = source.files_in_folder();
  if (names.empty()) {
    throw Error(Code::missing_file, {},
                fmt::format("'{}' holds no .toml file, so it is not a kit", source.path.native()),
                "name the kit's folder, or start one with: muster new my-game");
  }
  return names;
}

void check_overlay(const fs::path& overlay, const input::Folder& folder) {
  std::error_code failed;
  if (fs::exists(overlay, failed)) return;
  throw Error(Code::missing_file, {}, fmt::format("there is no file '{}'", overlay.native()),
              folder.has(overlay) ? fmt::format("write --with {}", (folder.root() / overlay).native())
                                  : "give the path of the house rules from the current folder");
}

}  // namespace

std::string KitSource::name() const {
  std::error_code failed;
  fs::path full = fs::absolute(path, failed).lexically_normal();
  if (!full.has_filename()) full = full.parent_path();
  const std::string name = fs::is_directory(path, failed) ? full.filename() : full.stem();
  return name.find_first_not_of('.') == std::string::npos ? "kit" : name;
}

fs::path KitSource::folder() const {
  std::error_code failed;
  return fs::is_directory(path, failed) ? path : fs::weakly_canonical(path, failed).parent_path();
}

std::vector<std::string> KitSource::files_in_folder() const {
  std::vector<std::string> names = input::Folder(folder()).list("");
  std::erase_if(names, [](const std::string& name) { return !lower_case(name).ends_with(".toml"); });
  const auto first = std::ranges::find(names, "kit.toml", lower_case);
  if (first != names.end()) std::rotate(names.begin(), first, first + 1);
  return names;
}

bool gather_entries(const KitSource& source, input::Folder& folder, input::ValueAllowance& allowance,
                    Entries& entries, Diagnostics& diagnostics) {
  std::vector<std::string> names;
  if (!diagnostics.attempt([&] { names = kit_files(source); })) return false;
  std::vector<fs::path> overlays;
  std::error_code failed;
  for (const fs::path& overlay : source.overlays) {
    if (!diagnostics.attempt([&] { check_overlay(overlay, folder); })) return false;
    overlays.push_back(fs::weakly_canonical(overlay, failed));
  }
  Gatherer gatherer(entries, allowance, diagnostics);
  for (const std::string& name : names) {
    // A house rule kept among the kit's own files is laid over them, not merged with them.
    const bool is_overlay =
        std::ranges::count(overlays, fs::weakly_canonical(folder.root() / name, failed)) > 0;
    if (!is_overlay) gatherer.add_file(folder, name, false);
  }
  for (const fs::path& overlay : overlays) {
    gatherer.add_file(entries.overlay_folders.emplace_back(overlay.parent_path()), overlay.filename(), true);
  }
  if (!gatherer.all_parsed()) return false;
  for (const std::string& setting : source.settings) gatherer.set_constant(setting);
  for (size_t i = 0; i < entries.items.size(); ++i) entries.items[i].position = i;
  return true;
}

}  // namespace muster::game
