#include "aids/tracks.h"

#include <fmt/format.h>

#include "base/strings.h"

namespace muster::aids {
namespace {

constexpr int most_boxes = 50'000;

doc::Track::Shape shape_of(const game::Track& track) {
  switch (track.shape) {
    case game::Track::Shape::box: return doc::Track::Shape::box;
    case game::Track::Shape::circle: return doc::Track::Shape::circle;
    case game::Track::Shape::strip: break;
  }
  return doc::Track::Shape::strip;
}

size_t box_count(const Rational& count, const SourceText& steps) {
  if (count > most_boxes)
    throw Error(Code::limit, steps.span(), "this track is over the limit of 50,000 boxes",
                "use a larger step");
  if (count < 0 || count.get_den() != 1) {
    throw Error(Code::type, steps.span(), fmt::format("a track cannot have {} boxes", count.get_str()),
                "give a whole number, 0 or more");
  }
  return count.get_num().get_ui();
}

// What each box stands for. Plain boxes count from 1.
std::vector<lang::Value> box_values(view::View& view, const game::Track& track, const view::Scope& scope) {
  if (!track.values.empty()) return track.values;
  const auto number = [&](const SourceText& steps) {
    return steps.empty() ? Rational(1) : view.number_of(steps, scope);
  };
  const SourceText& last = track.to.empty() ? track.boxes : track.to;
  const auto from = number(track.from), to = number(last), step = number(track.step);
  if (!from || !to || !step) return {};
  if (*step == 0)
    throw Error(Code::type, track.step.span(), "a track's step cannot be 0",
                "give the gap between its numbers");
  const Rational steps = abs((*to - *from) / *step);
  const size_t count =
      box_count(track.to.empty() ? *to : Rational(steps.get_num() / steps.get_den() + 1), last);
  const Rational stride = *to < *from ? Rational(-abs(*step)) : Rational(abs(*step));
  std::vector<lang::Value> values;
  for (size_t i = 0; i < count; ++i) values.push_back(lang::Value::number(*from + stride * i));
  return values;
}

doc::Track::LinkedRow linked_row(Composer& composer, const game::Track::Linked& linked,
                                 const std::vector<lang::Value>& values, view::Scope scope) {
  doc::Track::LinkedRow row{composer.text(linked.title), linked.values};
  if (linked.of.empty() && linked.label.empty() && row.values.size() != values.size()) {
    throw Error(Code::table_shape, linked.span,
                fmt::format("this row has {}, and its track has {}", counted(row.values.size(), "value"),
                            values.size()),
                "give one value for each box");
  }
  for (size_t i = row.values.size(); i < values.size(); ++i) {
    view::set_binding(scope, {"value", values[i]});
    row.values.push_back(
        linked.of.empty()
            ? doc::plain_text(composer.text(linked.label, scope))
            : composer.value(composer.view().value_of(linked.of, scope).value_or(lang::Value())));
  }
  return row;
}

}  // namespace

doc::Blocks track_blocks(Composer& composer, const game::Track& track, const view::Scope& scope,
                         const TrackStyle& style) {
  constexpr size_t box_cost = 30;
  std::vector<lang::Value> values;
  if (track.broken ||
      !composer.view().diagnostics().attempt([&] { values = box_values(composer.view(), track, scope); }))
    return {};
  if (values.empty()) return {};
  composer.spend(box_cost * values.size() * (1 + track.linked.size()), track.span);
  doc::Track printed{.label = style.labelled ? composer.title(track) : doc::Text(),
                     .count = values.size(),
                     .shape = shape_of(track),
                     .group = static_cast<size_t>(track.group),
                     .box_size = style.box_size,
                     .span = track.span};
  if (track.shape == game::Track::Shape::circle || style.box_size > 0_pt) printed.colour = style.colour;
  if (track.boxes.empty() || track.shape == game::Track::Shape::strip) {
    for (const lang::Value& value : values) printed.numbers.push_back(composer.value(value));
  }
  for (const game::Track::Linked& linked : track.linked) {
    composer.view().diagnostics().attempt(
        [&] { printed.linked.push_back(linked_row(composer, linked, values, scope)); });
  }
  return {std::move(printed)};
}

doc::Blocks marker_track(Composer& composer, const game::Track& track) {
  doc::Blocks blocks = track_blocks(composer, track, {}, {.box_size = 20_mm, .colour = composer.accent()});
  if (blocks.empty()) return {};
  blocks.insert(blocks.begin(), doc::Heading{composer.title(track)});
  if (!track.note.empty()) blocks.emplace_back(doc::Paragraph{composer.text(track.note), "note"});
  return {doc::Section{.content = std::move(blocks), .keep_whole = true}};
}

}  // namespace muster::aids
