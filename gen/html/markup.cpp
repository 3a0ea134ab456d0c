#include "html/markup.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace muster::html {
namespace {

// As the Web Content Accessibility Guidelines define them.
double luminance(doc::Colour colour) {
  const auto linear = [](uint8_t channel) {
    const double share = channel / 255.0;
    return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
  };
  return 0.2126 * linear(colour.red) + 0.7152 * linear(colour.green) + 0.0722 * linear(colour.blue);
}

double contrast(doc::Colour one, doc::Colour other) {
  const double a = luminance(one) + 0.05, b = luminance(other) + 0.05;
  return std::max(a, b) / std::min(a, b);
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  for (const char c : text) {
    switch (c) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      default:
        if (static_cast<unsigned char>(c) >= ' ' || c == '\n' || c == '\t') safe += c;
    }
  }
  return safe;
}

std::string attribute(std::string_view name, std::string_view value) {
  return fmt::format(R"( {}="{}")", name, escaped(value));
}

doc::Colour readable_on(doc::Colour ground, doc::Colour ink) {
  constexpr double least_contrast = 4.6;
  constexpr int steps = 10;
  const doc::Colour best =
      contrast(ground, page::black) > contrast(ground, page::white) ? page::black : page::white;
  for (int step = 0; step < steps; ++step) {
    const doc::Colour tried = page::mix(ink, best, static_cast<double>(step) / steps);
    if (contrast(ground, tried) >= least_contrast) return tried;
  }
  return best;
}

Markup& Markup::operator<<(std::string_view markup) {
  out_ += markup;
  return *this;
}

void Markup::text(std::string_view words) {
  words_ += words;
  out_ += escaped(words);
}

std::string Markup::label(std::string_view name, std::string_view words) {
  words_ += fmt::format(" {} ", words);
  return attribute(name, words);
}

std::string Markup::place(const std::string& anchor, const std::string& number) {
  std::string id = fmt::format("p{}", ++ids_);
  if (!anchor.empty()) places_[anchor].push_back({document_, id, number});
  return id;
}

void Markup::link(const std::string& anchor, bool is_term, const std::function<void()>& write_label) {
  gaps_.push_back({is_term ? Gap::Kind::term : Gap::Kind::link, out_.size(), document_, anchor});
  write_label();
  gaps_.push_back({Gap::Kind::end, out_.size(), document_, anchor});
}

void Markup::number_of(const std::string& anchor) {
  gaps_.push_back({Gap::Kind::number, out_.size(), document_, anchor});
}

const Markup::Place* Markup::find(const Gap& gap) const {
  const auto found = places_.find(gap.anchor);
  if (found == places_.end()) return nullptr;
  const std::vector<Place>& places = found->second;
  const auto own = std::ranges::find(places, gap.document, &Place::document);
  return own == places.end() ? &places.front() : &*own;
}

std::string Markup::take() {
  std::string settled;
  size_t copied = 0;
  for (const Gap& gap : std::exchange(gaps_, {})) {
    settled.append(out_, copied, gap.at - copied);
    copied = gap.at;
    const Place* place = find(gap);
    if (gap.kind == Gap::Kind::number) {
      settled += place == nullptr ? "–" : place->number.empty() ? "→" : "§" + escaped(place->number);
    } else if (place != nullptr) {
      settled += gap.kind == Gap::Kind::end
                     ? "</a>"
                     : fmt::format(R"(<a href="#{}"{}>)", place->id,
                                   gap.kind == Gap::Kind::term ? R"( class="term")" : "");
    }
  }
  return settled.append(std::exchange(out_, {}), copied);
}

}  // namespace muster::html
