#include "check/unread.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::check {
namespace {

std::set<const SourceFile*> files_of(const game::Game& whole, const Diagnostics& diagnostics) {
  std::set<const SourceFile*> files;
  whole.for_each_item([&](const game::Item& item) {
    for (const Span& extent : item.extents) files.insert(extent.file.get());
  });
  for (const Diagnostic& finding : diagnostics.all()) files.insert(finding.span.file.get());
  files.erase(nullptr);
  return files;
}

}  // namespace

void for_each_word(const game::Game& whole, const Diagnostics& diagnostics,
                   const std::function<void(const SourceFile&, std::string_view)>& visit) {
  for (const SourceFile* file : files_of(whole, diagnostics)) {
    const std::string_view text = file->text;
    for (auto word = text.begin(); word != text.end();) {
      const auto end = std::find_if_not(word, text.end(), is_word_character);
      visit(*file, {word, end});
      word = std::find_if(end, text.end(), is_word_character);
    }
  }
}

bool is_suggested(const std::string& id, const Diagnostics& diagnostics) {
  return std::ranges::any_of(diagnostics.all(), [&](const Diagnostic& finding) {
    return finding.hint.replacement && finding.hint.replacement->meant == id;
  });
}

std::set<std::string> called_elsewhere(const game::Game& whole, const lang::Library& library,
                                       const Diagnostics& diagnostics) {
  std::set<std::pair<const SourceFile*, size_t>> known;
  std::set<std::string> called;
  whole.for_each_item([&](const game::Item& item) {
    for (const lang::Reference& reference : library.references_of(item.id))
      known.emplace(reference.span.file.get(), reference.span.begin);
    if (is_suggested(item.id, diagnostics)) called.insert(item.id);
  });
  for_each_word(whole, diagnostics, [&](const SourceFile& file, std::string_view word) {
    const size_t begin = word.data() - file.text.data();
    const size_t next = file.text.find_first_not_of(' ', begin + word.size());
    const bool is_call = next != std::string::npos && file.text[next] == '(' && library.contains(word);
    if (is_call && !known.contains({&file, begin})) called.emplace(word);
  });
  return called;
}

}  // namespace muster::check
