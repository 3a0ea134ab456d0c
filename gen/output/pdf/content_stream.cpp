#include "output/pdf/content_stream.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace muster::output {

void ContentStream::save() {
  saved_.push_back(state_);
  out_.command("q");
}

void ContentStream::restore() {
  state_ = std::move(saved_.back());
  saved_.pop_back();
  out_.command("Q");
}

void ContentStream::transform(const page::Transform& transform) {
  out_.numbers({transform.xx, transform.yx, transform.xy, transform.yy}, 7);
  out_.numbers({transform.shift.x.pt(), transform.shift.y.pt()}, 5).command("cm");
}

void ContentStream::set_colour(page::Colour colour, Use use) {
  const bool is_line = use == Use::line;
  const Cmyk ink = inks_ ? inks_->of(colour) : Cmyk();
  set_overprint(use != Use::area && ink == solid_black && inks_->lets_black_overprint());
  if (std::exchange(is_line ? state_.line : state_.fill, colour) == colour) return;
  if (inks_) {
    out_.numbers({ink[0] / 255.0, ink[1] / 255.0, ink[2] / 255.0, ink[3] / 255.0}, 3)
        .command(is_line ? "K" : "k");
  } else {
    out_.numbers({colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0}, 3)
        .command(is_line ? "RG" : "rg");
  }
}

void ContentStream::set_parameters(const std::string& name, const PdfEntries& parameters) {
  if (std::ranges::count(parameters_, name, &PdfEntries::value_type::first) == 0)
    parameters_.emplace_back(name, parameters);
  out_.add("/").add(name).command(" gs");
}

void ContentStream::set_overprint(bool overprint) {
  if (!inks_ || std::exchange(state_.overprint, overprint) == overprint) return;
  set_parameters(overprint ? "Over" : "Knock", {{"OP", overprint}, {"op", overprint}, {"OPM", 1}});
}

void ContentStream::set_opacity(float opacity) {
  if (std::exchange(state_.opacity, opacity) == opacity) return;
  const double level = std::round(opacity * 255);
  set_parameters(fmt::format("A{}", level), {{"CA", level / 255}, {"ca", level / 255}});
}

void ContentStream::set_stroke(const page::Stroke& stroke, int decimals) {
  const page::LineStyle style = stroke.style();
  if (std::exchange(state_.width, stroke.width) != stroke.width)
    out_.number(stroke.width.pt(), decimals).command("w");
  const bool is_restyled = std::exchange(state_.style, style) != style;
  if (is_restyled) {
    out_.fixed(static_cast<int>(style.cap), 0).add("J ").fixed(static_cast<int>(style.join), 0).add("j ");
    out_.number(style.mitre_limit, 2).command("M");
  }
  if (!is_restyled && state_.dash == stroke.dash) return;
  state_.dash = stroke.dash;
  out_.add("[");
  for (const Length length : stroke.dash)
    out_.number(std::max(length, page::shortest_dash).pt(), std::max(decimals, 2));
  out_.add("]").number(style.dash_offset, decimals).command("d");
}

void ContentStream::draw_object(const PdfStream& object) {
  auto named = std::ranges::find_if(objects_, [&](const auto& entry) {
    const auto& known = std::get<PdfStream>(entry.second);
    return known == object || (known->digest == object->digest && known->bytes == object->bytes);
  });
  if (named == objects_.end()) named = objects_.emplace(named, fmt::format("X{}", objects_.size()), object);
  out_.add("/").add(named->first).command(" Do");
}

void ContentStream::draw_shading(PdfEntries shading) {
  const auto [named, is_new] =
      shading_names_.try_emplace(digest_of(shading), fmt::format("S{}", shadings_.size()));
  if (is_new) shadings_.emplace_back(named->second, std::move(shading));
  out_.add("/").add(named->second).command(" sh");
}

PdfEntries ContentStream::resources() const {
  PdfEntries all;
  if (!parameters_.empty()) all.emplace_back("ExtGState", parameters_);
  if (!objects_.empty()) all.emplace_back("XObject", objects_);
  if (!shadings_.empty()) all.emplace_back("Shading", shadings_);
  return all;
}

}  // namespace muster::output
