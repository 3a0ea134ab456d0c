#include "game/entries.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/strings.h"
#include "game/assumed_kit.h"
#include "game/extents.h"
#include "game/rows.h"
#include "lang/names.h"

namespace muster::game {
namespace {

using input::TomlValue;

// Two entries with the same key cannot both stand.
using EntryKey = std::tuple<Kind::Namespace, const Kind*, std::string>;

bool is_audience(const Kind& kind) { return kind.ids == Kind::Namespace::audiences; }

// Audiences name folders, where case may not count.
EntryKey entry_key(const Kind& kind, const std::string& id) {
  return {kind.ids, kind.ids == Kind::Namespace::own ? &kind : nullptr,
          is_audience(kind) ? lower_case(id) : id};
}

void check_id(const Entry& entry) {
  constexpr size_t longest_id = 100;
  if (entry.id.size() > longest_id) {
    throw Error(Code::limit, entry.span, "this id is over the limit of 100 characters", "use a shorter one");
  }
  // Links to rules, as in other Markdown, often have hyphens.
  const std::string word = entry.kind->is_listed ? replace_all(entry.id, "-", "_") : entry.id;
  const bool well_formed =
      !word.empty() && is_letter(word[0]) && std::ranges::all_of(word, is_word_character);
  const auto problem = lang::id_problem(word);
  if (problem && (!well_formed || !entry.kind->is_listed)) {
    throw Error(Code::syntax, entry.span, fmt::format("'{}' cannot be an id: it {}", entry.id, *problem),
                "an id is letters, digits and _, and starts with a letter; put the full name in 'title'");
  }
  const std::string lowered = lower_case(entry.id);
  if (is_audience(*entry.kind) && (lowered == public_id || lowered == umpire_id)) {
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
void check_headings(const Kind& kind, const TomlValue& section) {
  if (!section.is(TomlValue::Kind::table))
    section.reject("named items", fmt::format("write [{}.some_name], with single brackets", section.key));
  const auto is_item = [](const TomlValue& item) { return item.is(TomlValue::Kind::table); };
  const auto is_doubled = [](const TomlValue& item) {
    return item.is(TomlValue::Kind::list) && item.span().begin < item.key_span.begin;
  };
  const bool has_plain_values = &kind == &kinds::constant || &kind == &kinds::icon;
  if (has_plain_values || section.items.empty() || std::ranges::any_of(section.items, is_item) ||
      std::ranges::any_of(section.items, is_doubled))
    return;
  throw Error(Code::type, section.key_span, fmt::format("each of the {} needs an id of its own", section.key),
              fmt::format("write [{}.some_name]", section.key));
}

class Gatherer {
 public:
  Gatherer(Entries& entries, Reading& reading, input::ValueAllowance& allowance, Diagnostics& diagnostics)
      : entries_(entries),
        kit_(reading.kit),
        map_(reading.map),
        allowance_(allowance),
        diagnostics_(diagnostics) {}

  bool all_parsed() const { return all_parsed_; }

  void parse_file(input::Folder& folder, const std::string& name, bool overlay) {
    std::optional<TomlValue> tree;
    const bool readable = diagnostics_.attempt([&] {
      tree = input::parse_toml(can_stand_alone(name) ? kit_for(folder, name) : folder.read_text(name, {}),
                               diagnostics_, allowance_);
      if (tree) check_format(*tree);
    });
    if (!readable || !tree) {
      all_parsed_ = false;
      return;
    }
    files_.emplace_back(&entries_.trees.emplace_back(std::move(*tree)), overlay ? &folder : nullptr);
  }

  // Only once all are parsed, since what a spreadsheet's columns mean depends on all of them.
  void add_files() {
    const auto has_rows = [](const auto& file) {
      return std::ranges::any_of(all_kinds(), [&](const Kind* kind) {
        const TomlValue* section = file.first->find(kind->section);
        return section != nullptr && names_a_file(*kind, *section);
      });
    };
    for (size_t i = 0; i < files_.size() && std::ranges::any_of(files_, has_rows); ++i)
      column_uses_.add(*files_[i].first);
    for (const auto& [tree, overlay] : files_) {
      overlay_folder_ = overlay;
      add_sections(*tree);
    }
  }

  void set_constant(const SourceText& typed) {
    const std::string& setting = typed.text();
    const size_t sign = std::min(setting.find('='), setting.size());
    const SourceText id = typed.slice(0, sign).trimmed();
    const auto found = index_.find(entry_key(kinds::constant, id.text()));
    if (found == index_.end() || entries_.items[found->second].kind != &kinds::constant)
      return reject_setting(id);
    // What is not a TOML value is text, since a shell takes quotes away.
    Diagnostics ignored;
    const auto tree = input::parse_toml(typed.span().file, ignored);
    TomlValue value{.kind = TomlValue::Kind::text,
                    .key = id.text(),
                    .source = typed.slice(sign + 1, setting.size()).trimmed()};
    if (tree && tree->items.size() == 1) value = tree->items.front();
    Entry entry{&kinds::constant, id.text(), id.span(), &entries_.trees.emplace_back(std::move(value))};
    measure(entry, map_);
    replace(entries_.items[found->second], std::move(entry));
  }

 private:
  std::shared_ptr<const SourceFile> kit_for(input::Folder& folder, const std::string& name) {
    auto file =
        std::make_shared<const SourceFile>(SourceFile{"the kit for " + name, assumed_kit(folder, name)});
    for (size_t at = 0; (at = file->text.find(left_out_mark, at)) != std::string::npos;) {
      at += left_out_mark.size();
      const std::string_view sheet = std::string_view(file->text).substr(at, file->text.find('\n', at) - at);
      diagnostics_.add({Code::not_printed,
                        {file, at, at + sheet.size()},
                        fmt::format("the sheet {} is not printed", sheet),
                        "name one sheet each Units, Weapons, Abilities, Options, Cards or Counters",
                        Severity::note});
    }
    return file;
  }

  void add_rows(const Kind& kind, const TomlValue& section) {
    TomlValue& settings = entries_.trees.emplace_back(section);
    std::erase_if(settings.items, std::not_fn(is_about_rows));
    Entry shared{.kind = &kind, .span = section.key_span, .value = &settings};
    measure(shared, map_);
    const bool is_read = diagnostics_.attempt([&] {
      for (TomlValue& row :
           items_of_rows(kind, section, {kit_, overlay_folder_, column_uses_, allowance_, diagnostics_})) {
        const TomlValue& value = entries_.trees.emplace_back(std::move(row));
        Entry entry{&kind, value.key, value.key_span, &value, overlay_folder_};
        measure_row(entry, shared, map_);
        add(entry);
      }
    });
    if (!is_read) entries_.lost_kinds.insert(&kind), entries_.lost.emplace_back(kind.section);
  }

  void reject_setting(const SourceText& id) {
    std::vector<std::string> constants;
    for (const Entry& entry : entries_.items) {
      if (entry.kind == &kinds::constant) constants.push_back(entry.id);
    }
    const Hint nearest = did_you_mean(id.text(), constants);
    diagnostics_.add(Code::unknown_name, id.span(), fmt::format("the kit has no constant '{}'", id.text()),
                     nearest.empty() ? "only an item of [constants] can be set" : nearest);
  }

  void add_sections(const TomlValue& tree) {
    input::TomlTable file(tree, kit_file_keys(), diagnostics_);
    file.find("format");
    file.with("kit", [&](const TomlValue& keys) { merge_keys(keys, entries_.kit); });
    file.with("words", [&](const TomlValue& keys) { merge_keys(keys, entries_.words); });
    file.each("secrets", [&](const TomlValue& secret) {
      note_setting(secret);
      entries_.secrets.push_back(&secret);
    });
    // In the order written, so that of two definitions the later is the duplicate.
    std::vector<Entry> found;
    for (const Kind* kind : all_kinds()) {
      if (const TomlValue* section = file.find(kind->section))
        diagnostics_.attempt([&] { list_section(*kind, *section, found); });
    }
    std::ranges::stable_sort(found, {}, [](const Entry& entry) { return entry.span.begin; });
    for (Entry& entry : found) {
      if (entry.id.empty() && names_a_file(*entry.kind, *entry.value)) {
        add_rows(*entry.kind, *entry.value);
        continue;
      }
      measure(entry, map_);
      add(entry);
    }
    for (const TomlValue* unknown : file.others()) {
      for (const TomlValue& item : unknown->items) {
        const TomlValue* id = unknown->is(TomlValue::Kind::list) ? item.find("id") : nullptr;
        entries_.lost.push_back(id != nullptr ? id->source.text() : item.key);
      }
      if (unknown->is(TomlValue::Kind::table) || unknown->is(TomlValue::Kind::list)) continue;
      if (is_misspelling(unknown->key, {"format"})) continue;
      file.dismiss(*unknown);
      diagnostics_.add(Code::unknown_key, unknown->key_span,
                       fmt::format("'{}' has no heading above it", unknown->key),
                       "put it under one, such as [kit] for the title or [constants] for a number");
    }
    file.finish();
  }

  void list_section(const Kind& kind, const TomlValue& section, std::vector<Entry>& found) const {
    if (names_a_file(kind, section)) {
      found.push_back({&kind, "", section.find("file")->key_span, &section});
      for (const TomlValue& item : section.items) {
        if (!is_about_rows(item)) found.push_back({&kind, item.key, item.key_span, &item, overlay_folder_});
      }
      return;
    }
    const bool named =
        section.is(TomlValue::Kind::table) &&
        std::ranges::all_of(section.items, [](const auto& item) { return item.is(TomlValue::Kind::table); });
    if (!kind.is_listed || named) {
      check_headings(kind, section);
      for (const TomlValue& item : section.items)
        found.push_back({&kind, item.key, item.key_span, &item, overlay_folder_});
      return;
    }
    for (const TomlValue* item : section.as_list()) {
      const TomlValue* id = item->find("id");
      found.push_back(
          {&kind, id ? id->as_text().text() : "", id ? id->span() : item->span(), item, overlay_folder_});
    }
  }

  void add(const Entry& entry) {
    if (entry.id.empty() && entry.kind->is_listed) return entries_.items.push_back(entry);
    if (!diagnostics_.attempt([&] { check_id(entry); })) return entries_.lost.push_back(entry.id);
    const auto [place, added] = index_.emplace(entry_key(*entry.kind, entry.id), entries_.items.size());
    if (added) return entries_.items.push_back(entry);
    Entry& earlier = entries_.items[place->second];
    const bool replaces =
        overlay_folder_ != nullptr && earlier.span.file != entry.span.file && earlier.id == entry.id;
    if (replaces) return replace(earlier, entry);
    diagnostics_.add(Code::duplicate, entry.span,
                     fmt::format("'{}' is defined twice, first as {} '{}' at {}", entry.id,
                                 earlier.kind->noun, earlier.id, place_name(earlier.span)),
                     "rename or remove one of them");
    entries_.lost.push_back(entry.id);
  }

  static void replace(Entry& earlier, Entry entry) {
    entry.former = std::make_shared<const Entry>(std::move(earlier));
    earlier = std::move(entry);
  }

  void note_setting(const TomlValue& value) {
    Entry entry{.id = value.key, .span = value.key_span, .value = &value};
    measure(entry, map_);
    entries_.digest.add(entry.digest);
  }

  void merge_keys(const TomlValue& keys, TomlValue& merged) {
    note_setting(keys);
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
  input::Folder& kit_;
  SourceMap& map_;
  input::ValueAllowance& allowance_;
  Diagnostics& diagnostics_;
  std::map<EntryKey, size_t> index_;
  input::Folder* overlay_folder_ = nullptr;
  std::vector<std::pair<const TomlValue*, input::Folder*>>
      files_;  // each with its folder, if it is an overlay
  ColumnUses column_uses_;
  bool all_parsed_ = true;
};

// In the order in which they are merged.
std::vector<std::string> kit_files(const KitSource& source, input::Folder& folder) {
  if (!folder.has(source.file)) {
    throw Error(Code::missing_file, {}, fmt::format("there is no kit at '{}'", source.shown),
                "name a folder of .toml files, one .toml file, a spreadsheet or a Markdown file");
  }
  if (!source.file.empty()) return {source.file};
  std::vector<std::string> names = folder.list("", {".toml"});
  std::vector<std::string> others = names.empty() ? folder.list("") : std::vector<std::string>();
  std::erase_if(others, std::not_fn(can_stand_alone));
  if (others.size() == 1 && is_sheet(others[0])) return others;
  if (names.empty()) {
    throw Error(Code::missing_file, {},
                fmt::format("'{}' holds no .toml file, so it is not a kit", source.shown),
                {"name the kit's folder, or start one", Control::new_kit});
  }
  const auto first = std::ranges::find(names, "kit.toml", lower_case);
  if (first != names.end()) std::rotate(names.begin(), first, first + 1);
  return names;
}

void check_overlays(const KitSource& source, Reading& reading) {
  for (size_t i = 0; i < source.overlays.size(); ++i) {
    const Overlay& overlay = source.overlays[i];
    if (reading.overlays[i].has(overlay.file)) continue;
    const std::string folder =
        source.file.empty() ? source.shown + "/" : source.shown.substr(0, source.shown.rfind('/') + 1);
    throw Error(Code::missing_file, {}, fmt::format("there is no file '{}'", overlay.shown),
                reading.kit.has(overlay.shown)
                    ? Hint("it is in the kit's folder", Control::house_rules,
                           replace_all(folder + overlay.shown, "//", "/"))
                    : Hint("give the path of the house rules from the current folder"));
  }
}

}  // namespace

bool gather_entries(const KitSource& source, Reading& reading, input::ValueAllowance& allowance,
                    Entries& entries, Diagnostics& diagnostics) {
  std::vector<std::string> names;
  const bool are_there = diagnostics.attempt([&] {
    names = kit_files(source, reading.kit);
    check_overlays(source, reading);
  });
  if (!are_there) return false;
  Gatherer gatherer(entries, reading, allowance, diagnostics);
  for (const std::string& name : names) {
    const auto is_this = [&](const Overlay& overlay) {
      return overlay.is_in_kit_root && overlay.file == name;
    };
    if (std::ranges::none_of(source.overlays, is_this)) gatherer.parse_file(reading.kit, name, false);
  }
  for (size_t i = 0; i < source.overlays.size(); ++i)
    gatherer.parse_file(reading.overlays[i], source.overlays[i].file, true);
  gatherer.add_files();
  if (!gatherer.all_parsed()) return false;
  for (const SourceText& setting : source.settings) gatherer.set_constant(setting);
  for (size_t i = 0; i < entries.items.size(); ++i) entries.items[i].position = i;
  return true;
}

}  // namespace muster::game
