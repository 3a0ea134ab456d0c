// Prints documents with the real fonts, and reads their geometry back from the display list.
#pragma once

#include <gmock/gmock.h>

#include "doc/templates.h"
#include "impose/printer.h"
#include "support/files.h"
#include "system/machine.h"

namespace muster::test {

inline const std::string prose =
    "When a unit is charged or takes casualties it must test its morale immediately, counting twenty for "
    "each "
    "fit man. Irregular horsemen behind substantial fortifications are notoriously difficult to dislodge, "
    "and "
    "the umpire should be unsympathetic towards commanders who forget it. ";

inline const theme::Theme& period_theme() {
  static const theme::Theme theme = [] {
    Diagnostics diagnostics;
    return theme::load_theme("period", {}, *system::machine().own, {}, diagnostics);
  }();
  return theme;
}

struct PrintOptions {
  std::string theme = "period", paper = "a4";
  theme::KitFiles kit;
};

inline page::Volume print(const doc::Document& document, Diagnostics& diagnostics,
                          const PrintOptions& options = {}) {
  const theme::Theme theme =
      theme::load_theme(options.theme, {}, *system::machine().own, options.kit, diagnostics);
  return impose::Printer(system::machine(), theme, theme.paper(options.paper), diagnostics)
      .print(document, diagnostics);
}

// Any finding at all fails the test.
inline page::Volume print(const doc::Document& document, const PrintOptions& options = {}) {
  Diagnostics diagnostics;
  page::Volume volume = print(document, diagnostics, options);
  for (const Diagnostic& finding : diagnostics.all()) ADD_FAILURE() << render(finding);
  return volume;
}

inline Diagnostic only_finding(const doc::Document& document, const PrintOptions& options = {}) {
  Diagnostics diagnostics;
  print(document, diagnostics, options);
  EXPECT_EQ(diagnostics.all().size(), 1U);
  return diagnostics.all().empty() ? Diagnostic() : diagnostics.all().front();
}

inline doc::Document flowing(doc::Blocks blocks, int columns = 1) {
  return {
      .name = "Test", .title = "Title", .footer = "Footer", .body = doc::Flow{std::move(blocks), columns}};
}

inline std::shared_ptr<const doc::Drawing> card_face(const std::string& layout, const std::string& title,
                                                     Size size = {2.5_in, 3.5_in}) {
  return std::make_shared<const doc::Drawing>(doc::draw_face(
      test::period_theme(), {.layout = layout, .size = size, .fields = {{"title", doc::Text(title)}}}));
}

// A run of text where it lies on the page.
struct Words {
  std::string text;
  Rect box;
  Length size;
  page::Transform transform;
  const page::GlyphRun* run;
};

inline std::vector<Words> words_on(const page::Items& items) {
  std::vector<Words> found;
  page::for_each_item(items, [&](const page::Item& item, const page::Transform& transform) {
    if (const auto* run = std::get_if<page::GlyphRun>(&item)) {
      found.push_back({run->text, transform.apply(page::bounds_of(*run)), run->size, transform, run});
    }
  });
  return found;
}

inline std::optional<Words> find_words(const page::Page& page, const std::string& text) {
  for (const Words& words : words_on(page.items)) {
    if (words.text == text) return words;
  }
  return std::nullopt;
}

inline Words words_at(const page::Page& page, const std::string& text) {
  const auto found = find_words(page, text);
  if (!found) throw std::runtime_error("the page lacks '" + text + "'");
  return *found;
}

// Counting from 1, or 0 if no page has it.
inline size_t page_with(const page::Volume& volume, const std::string& text) {
  for (size_t n = 0; n < volume.pages.size(); ++n) {
    if (find_words(volume.pages[n], text)) return n + 1;
  }
  return 0;
}

// No text collides or is too small, and no ink is within `margin` of the paper's edge, unless it runs
// right across the page.
inline void expect_clean(const page::Volume& volume, Length margin) {
  for (const page::Page& page : volume.pages) {
    const Rect allowed = Rect{{}, {}, page.size.width, page.size.height}.inset(margin);
    for (const page::Item& item : page.items) {
      const auto ink = page::ink_bounds(item);
      const bool bleeds = ink && ink->x <= 0_pt && ink->right() >= page.size.width;
      EXPECT_TRUE(!ink || bleeds || allowed.contains(*ink))
          << "ink at " << ink->x.mm() << ", " << ink->y.mm() << " mm";
    }
    const std::vector<Words> words = words_on(page.items);
    for (size_t n = 0; n < words.size(); ++n) {
      EXPECT_GE(words[n].size.pt(), 6.5) << words[n].text;
      const Rect box = words[n].box.inset(0.05_pt);
      for (size_t other = 0; other < n; ++other) {
        if (box.overlaps(words[other].box))
          ADD_FAILURE() << "'" << words[n].text << "' hits '" << words[other].text << "'";
      }
    }
  }
}

// What a program writes to standard output and standard error. It must succeed.
inline std::string tool_output(const std::string& command) {
  FILE* pipe = popen((command + " 2>&1").c_str(), "r");
  std::string text;
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) text += static_cast<char>(c);
  EXPECT_EQ(pclose(pipe), 0) << command << "\n" << text;
  return text;
}

inline page::Asset asset(std::string name, std::string bytes) {
  return std::make_shared<const page::AssetFile>(page::AssetFile{std::move(name), std::move(bytes)});
}

inline page::Asset svg_asset(const std::string& content) {
  return asset("art.svg",
               R"(<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96">)" + content + "</svg>");
}

inline theme::KitFiles kit_with(const std::map<std::string, std::string>& layouts) {
  theme::KitFiles kit;
  for (const auto& [name, text] : layouts)
    kit.layouts[name] = std::make_shared<const SourceFile>(SourceFile{name, text});
  return kit;
}

}  // namespace muster::test
