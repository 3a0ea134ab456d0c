#include "aids/tracks.h"

#include <fmt/format.h>

#include "aids/deployment.h"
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

// Under the box's linked values, of which the first is in its heading. The set-up lists any that there is no
// room for.
doc::Cell turn_box(Composer& composer, const doc::Track& track, size_t index, PlacedCounters counters) {
  constexpr size_t most_pictured = 24;
  const Length height = track.box_size > 0_pt ? track.box_size : 9.5_mm;
  doc::Cell cell;
  for (size_t row = 1; row < track.linked.size(); ++row) {
    const auto& [label, values] = track.linked[row];
    if (!values[index].empty())
      cell.blocks.emplace_back(
          doc::Paragraph{(label.empty() ? doc::Text() : doc::bold(label) + ": ") + values[index]});
  }
  const size_t unpictured = counters.size() - std::min(counters.size(), most_pictured);
  counters.resize(counters.size() - unpictured);
  for (const std::span<const PlacedCounter> run : by_place(counters)) {
    if (!run.front().place.empty()) cell.blocks.emplace_back(doc::Paragraph{doc::bold(run.front().place)});
    cell.blocks.emplace_back(doc::Paragraph{counter_pictures(composer, run, height)});
  }
  if (unpictured > 0) cell.blocks.emplace_back(doc::Paragraph{fmt::format("+\u00A0{}", unpictured)});
  if (counters.empty()) cell.blocks.emplace_back(doc::Paragraph{doc::inline_drawing({{height, height}})});
  return cell;
}

// Its turns are its values if those are numbers, and otherwise count from 1.
std::optional<doc::Table> arrivals_table(Composer& composer, const doc::Track& track,
                                         const std::vector<lang::Value>& values, const TrackStyle& style) {
  std::map<Rational, PlacedCounters> turns;
  for (PlacedCounter& counter : with_faces(composer, view::arrivals_in(composer.view())))
    turns[counter.turn].push_back(std::move(counter));
  if (turns.empty()) return std::nullopt;
  const size_t lines = (values.size() + style.most_across - 1) / style.most_across,
               across = (values.size() + lines - 1) / lines;
  const doc::Colour colour = style.colour.value_or(composer.accent());
  doc::Table table{.columns = std::vector<doc::Column>(across, {doc::Align::centre, 1, 16_mm}),
                   .grid = true,
                   .key_columns = 0,
                   .span = track.span};
  for (size_t index = 0; index < lines * across; ++index) {
    if (index % across == 0)
      table.heading_rows.push_back(table.rows.size()), table.rows.resize(table.rows.size() + 2);
    doc::Cell &head = table.rows[table.rows.size() - 2].emplace_back(),
              &box = table.rows.back().emplace_back();
    if (index >= values.size()) continue;
    const bool is_number = values[index].is_number();
    head = {.text = is_number ? filled(composer.words().turn, composer.value(values[index]))
                              : composer.value(values[index]),
            .fill = page::mix(colour, page::white, 0.8),
            .bold = true};
    if (!track.linked.empty() && !track.linked[0].values[index].empty())
      head.text += " · " + track.linked[0].values[index];
    const auto arriving = turns.extract(is_number ? values[index].rational() : Rational(index + 1));
    box = turn_box(composer, track, index, arriving ? std::move(arriving.mapped()) : PlacedCounters());
  }
  for (const auto& [turn, counters] : turns) {
    composer.view().diagnostics().add(
        {Code::no_match, counters.front().span,
         fmt::format("this arrives in turn {}, which the turn track lacks", turn.get_str()),
         "give it an earlier turn, or lengthen the track",
         counters.front().set->checks_setup ? Severity::warning : Severity::note});
  }
  return table;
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
  if (auto table = track.arrivals ? arrivals_table(composer, printed, values, style) : std::nullopt)
    return {std::move(*table)};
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
