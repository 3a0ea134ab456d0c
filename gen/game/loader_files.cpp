// The files and pictures that an item names.
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "game/loader.h"

namespace muster::game {

using input::TomlTable;
using input::TomlValue;

Prose Loader::markdown(const SourceText& source, input::Dialect dialect) {
  const StoredCell* stored = stored_at(source.span());
  const bool is_rich = stored != nullptr && !stored->markdown.empty() &&
                       source.span().end - source.span().begin == source.text().size();
  Prose prose = Prose::markdown(is_rich ? SourceText(stored->markdown, source.span()) : source, dialect,
                                &diagnostics());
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
    diagnostics().attempt([&] {
      const bool is_cell = value->span() && is_sheet(value->span().file->name);
      prose = markdown(value->as_text(), is_cell ? input::Dialect::cell : input::Dialect::document);
    });
  return prose;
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

bool Loader::has_own_template(const std::string& name) {
  const bool has = reading_.kit.has("layouts/templates/" + name + ".toml");
  depend_on(Digest::of(has));
  return has;
}

void Loader::note_file(const std::shared_ptr<const SourceFile>& file) {
  current_.files.push_back({file, 0, file->text.size()});
  Digest content = Digest::of(file->name, file->sheet, file->text);
  for (const auto& [at, cell] : file->stored) content.add(at, cell.number, cell.markdown);
  depend_on(content);
  reading_.map.add(content, current_.files.back());
}

std::shared_ptr<const SourceFile> Loader::read_text(const SourceText& path) {
  auto file = folder_for(path.text()).read_text(path.text(), path.span());
  note_file(file);
  return file;
}

input::Sheet Loader::read_sheet(input::SheetChoice choice, const std::vector<std::string>& expected) {
  choice.likely.insert(choice.likely.begin(),
                       {input::column_name(current_.entry->id), std::string(current_.entry->kind->section)});
  input::Sheet sheet = input::read_sheet(folder_for(choice.path.text()), choice, expected, allowance_);
  note_file(sheet.source);
  return sheet;
}

input::Sheet Loader::read_grid(input::SheetChoice choice) {
  choice.likely.insert(choice.likely.begin(), input::column_name(current_.entry->id));
  input::Sheet sheet = input::read_grid(folder_for(choice.path.text()), choice, allowance_);
  note_file(sheet.source);
  return sheet;
}

std::shared_ptr<const input::ArmyList> Loader::read_army_list(const SourceText& path) {
  if (is_workbook(path.text()))
    throw Error(Code::type, path.span(), "a roster's file comes from an army builder",
                "name a workbook of units under [units]");
  auto list = folder_for(path.text()).read_parsed(path.text(), path.span(), input::parse_army_list);
  depend_on(list->digest);
  return list;
}

void Loader::read_picture(const SourceText& path) {
  const std::string name = file_at(path.text());
  diagnostics().attempt([&] {
    game_.pictures.emplace(path.text(), Picture{folder_for(name).read_bytes(name, path.span()), path.span()});
  });
}

}  // namespace muster::game
