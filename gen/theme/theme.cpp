#include "theme/theme.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "theme/template.h"

namespace muster::theme {
namespace {

// "63 x 88 mm" or "2.5in × 3.5in"; one length alone is a square.
std::optional<Size> parse_size(std::string_view text) {
  const std::string plain = replace_all(lower_case(text), "×", "x");
  const auto sides = split(plain, 'x');
  if (sides.empty() || sides.size() > 2) return std::nullopt;
  const std::string_view last = trim(sides.back());
  const auto height = parse_length(last);
  auto width = parse_length(trim(sides[0]));
  if (!width)
    width =
        parse_length(fmt::format("{}{}", trim(sides[0]), last.substr(last.find_last_of("0123456789") + 1)));
  if (!width || !height) return std::nullopt;
  return Size{*width, *height};
}

struct SizeRange {
  std::string_view what;
  Length least, most;
  std::string_view example;
};

Size size_named(const std::map<std::string, Size, std::less<>>& sizes, std::string_view text,
                const Span& span, const SizeRange& range) {
  if (const auto found = sizes.find(lower_case(trim(text))); found != sizes.end()) return found->second;
  const auto size = parse_size(text);
  if (!size) {
    std::vector<std::string> names;
    for (const auto& entry : sizes) names.push_back(entry.first);
    const Hint guess = did_you_mean(lower_case(text), names);
    throw Error(Code::unknown_name, span, fmt::format("there is no {} called '{}'", range.what, text),
                guess.empty()
                    ? fmt::format("use {}, or measurements such as \"{}\"", join(names, ", "), range.example)
                    : guess);
  }
  if (!(std::min(size->width, size->height) >= range.least &&
        std::max(size->width, size->height) <= range.most)) {
    throw Error(Code::limit, span, fmt::format("'{}' cannot be used as a {}", text, range.what),
                fmt::format("each side must be from {:.0f} to {:.0f} mm", range.least.mm(), range.most.mm()));
  }
  return *size;
}

}  // namespace

Colour Palette::ramp(double goodness) const {
  return goodness < 0.5 ? page::mix(bad, middling, goodness * 2)
                        : page::mix(middling, good, goodness * 2 - 1);
}

const Style& Theme::style(std::string_view style_name) const {
  const auto found = styles.find(style_name);
  return found != styles.end() ? found->second : styles.at("body");
}

Colour Theme::resolve(const Paint& paint, Colour accent) const {
  Colour colour = paint.source == Paint::Source::accent ? accent : paint.colour;
  if (paint.is_on) colour = page::legible_on(fills ? colour : page::white, colours.ink);
  return paint.strength == 1 ? colour : page::mix(page::white, colour, paint.strength);
}

Size Theme::paper(std::string_view text, const Span& span) const {
  return size_named(papers, text, span, {"paper size", 70_mm, 1200_mm, "6 x 9 in"});
}

Size Theme::card_size(std::string_view text, const Span& span) const {
  return size_named(card_sizes, text, span, {"card size", 5_mm, 1200_mm, "63 x 88 mm"});
}

std::vector<SourcePiece> split_source(std::string_view source) {
  std::vector<SourcePiece> pieces;
  while (!source.empty()) {
    const size_t open = source.find('{'), close = source.find('}', open);
    if (open > 0 || close == std::string_view::npos) {
      pieces.push_back({source.substr(0, close == std::string_view::npos ? close : open)});
    }
    if (close == std::string_view::npos) break;
    pieces.push_back({trim(source.substr(open + 1, close - open - 1)), true});
    source.remove_prefix(close + 1);
  }
  return pieces;
}

}  // namespace muster::theme
