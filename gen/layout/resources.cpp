#include "layout/resources.h"

#include <fmt/format.h>

#include "base/strings.h"

namespace muster::layout {
namespace {

// Enough for a book of several hundred pages.
constexpr size_t most_remembered_slice_bytes = 96U << 20, most_remembered_width_bytes = 8U << 20;

}  // namespace

Resources::Resources(const host::Host& host, const theme::Theme& chosen_theme, Diagnostics& diagnostics)
    : theme(chosen_theme),
      fonts(host, chosen_theme.kit_fonts, diagnostics),
      hyphenator(host),
      shapers(fonts, hyphenator),
      gallery(host.svg),
      icon_set(host.own),
      slices(most_remembered_slice_bytes),
      widths(most_remembered_width_bytes) {
  for (const auto& [role, choice] : theme.fonts) {
    auto family = fonts.family(choice.family);
    if (!family) {
      const std::string& stand_in = choice.stand_in;
      const Hint guess = did_you_mean(choice.family, fonts.family_names());
      diagnostics.add(
          Code::missing_font, choice.span,
          fmt::format("there is no font called '{}', so {} is used instead", choice.family, stand_in),
          guess.empty()
              ? "put its files in the kit's fonts folder, or use " + join_words(fonts.family_names(), "or")
              : guess);
      family = fonts.family(stand_in);
    }
    if (!family) throw Error(Code::missing_file, {}, "Muster cannot find its fonts", "install Muster again");
    families.emplace(role, *family);
  }
}

}  // namespace muster::layout
