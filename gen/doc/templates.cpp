#include "doc/templates.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/strings.h"
#include "doc/patterns.h"
#include "page/page.h"
#include "page/piece_outline.h"
#include "theme/template.h"

namespace muster::doc {
namespace {

using theme::Distance;
using theme::Part;

constexpr double usual_share_of_stack = 0.3;
constexpr Length pattern_pitch = 7_mm;

// Where something starts along one axis of its box, and how long it is. Given only a length, it is centred.
std::pair<Length, Length> place_along(Length room, std::optional<Length> start, std::optional<Length> end,
                                      std::optional<Length> length) {
  if (!length)
    return {start.value_or(0_pt), std::max(0_pt, room - start.value_or(0_pt) - end.value_or(0_pt))};
  const Length extent = std::max(0_pt, *length);
  return {start ? *start : end ? room - *end - extent : (room - extent) / 2, extent};
}

// Cairo writes a clip out again for everything that it applies to, so text and lines within the shape go
// without.
void add_clipped(Marks inside, const Path& clip, Marks& marks) {
  for (Mark& mark : inside) {
    const auto* shape = std::get_if<Shape>(&mark);
    const bool is_line_within = shape && !shape->fill && clip.bounds().contains(shape->path.bounds());
    if (is_line_within || std::holds_alternative<TextBox>(mark)) {
      marks.push_back(std::move(mark));
    } else {
      marks.emplace_back(Layer{.marks = {std::move(mark)}, .clip = clip});
    }
  }
}

Text run_on(const Blocks& blocks) {
  Text text;
  const auto add = [&](Text more) { text += Text(text.empty() ? "" : " ") + std::move(more); };
  for (const Block& block : blocks) {
    if (const auto* paragraph = std::get_if<Paragraph>(&block)) add(paragraph->text);
    if (const auto* heading = std::get_if<Heading>(&block)) add(bold(heading->text));
    if (const auto* list = std::get_if<List>(&block)) {
      for (const Blocks& item : list->items) add("•\u00A0" + run_on(item));
    }
  }
  return text;
}

void recolour(Blocks& blocks, Colour colour) {
  for (Block& block : blocks) {
    if (auto* paragraph = std::get_if<Paragraph>(&block)) paragraph->text = coloured(paragraph->text, colour);
    if (auto* heading = std::get_if<Heading>(&block)) heading->text = coloured(heading->text, colour);
    if (auto* list = std::get_if<List>(&block)) {
      for (Blocks& item : list->items) recolour(item, colour);
    }
  }
}

// The part of a face that its template is drawn in.
Rect area_for(const theme::Template& design, const Face& face) {
  const Rect whole{{}, {}, face.size.width, face.size.height};
  const bool is_square = design.shape ? design.shape == PieceShape::square : is_hexagon(face.shape);
  return is_square ? page::square_within(face.shape, whole) : whole;
}

class FaceDrawer {
 public:
  FaceDrawer(const theme::Theme& theme, const Face& face, const theme::Template& design,
             std::set<std::string_view>* used)
      : theme_(theme),
        face_(face),
        design_(design),
        used_(used),
        area_(area_for(design, face)),
        scale_(std::min(area_.width / design.size.width, area_.height / design.size.height)) {}

  void draw(Marks& marks) const { draw_parts(design_.parts, area_, marks); }

 private:
  void draw_parts(const std::vector<Part>& parts, Rect room, Marks& marks) const {
    for (const Part& part : parts) {
      if (!is_shown(part)) continue;
      const Rect box = take_box(part, room);
      part.turn == 0 ? draw_part(part, box, marks) : draw_turned(part, box, marks);
    }
  }

  // Nearer to a quarter turn than to none, it has its box's height for its width.
  void draw_turned(const Part& part, Rect box, Marks& marks) const {
    const Point centre = box.centre();
    if (std::abs(std::remainder(part.turn, 180)) > 45)
      box = {centre.x - box.height / 2, centre.y - box.width / 2, box.height, box.width};
    Layer turned{.transform = Transform::turn(part.turn, centre)};
    draw_part(part, box, turned.marks);
    marks.emplace_back(std::move(turned));
  }

  const Field* field(std::string_view name) const {
    const auto found = face_.fields.find(name == "symbol" && !face_.fields.contains(name) ? "icon" : name);
    if (found == face_.fields.end()) return nullptr;
    if (used_ != nullptr) used_->insert(found->first);
    const auto* text = std::get_if<Text>(&found->second);
    const auto* blocks = std::get_if<Blocks>(&found->second);
    const auto* file = std::get_if<page::Asset>(&found->second);
    return (text && !text->empty()) || (blocks && !blocks->empty()) || (file && *file) ? &found->second
                                                                                       : nullptr;
  }

  bool is_shown(const Part& part) const {
    const auto given = [&](const std::string& name) { return field(name) != nullptr; };
    if (!part.when.empty() && std::none_of(part.when.begin(), part.when.end(), given)) return false;
    if (std::any_of(part.unless.begin(), part.unless.end(), given)) return false;
    bool has_fields = false;
    for (const auto& piece : theme::split_source(part.source)) {
      if (piece.is_field && field(piece.text)) return true;
      has_fields = has_fields || piece.is_field;
    }
    return !has_fields;
  }

  std::optional<Length> measure(const std::optional<Distance>& distance, Length whole) const {
    if (!distance) return std::nullopt;
    return distance->length * scale_ + whole * distance->share;
  }

  Rect take_box(const Part& part, Rect& room) const {
    const auto [x, width] = place_along(room.width, measure(part.left, room.width),
                                        measure(part.right, room.width), measure(part.width, room.width));
    auto top = measure(part.top, room.height), bottom = measure(part.bottom, room.height);
    if (part.dock == Part::Dock::top) top = top.value_or(0_pt);
    if (part.dock == Part::Dock::bottom) bottom = bottom.value_or(0_pt), top.reset();
    const auto [y, height] = place_along(room.height, top, bottom, measure(part.height, room.height));
    const Rect box{room.x + x, room.y + y, width, height};
    if (part.dock == Part::Dock::top) room = {room.x, box.bottom(), room.width, room.bottom() - box.bottom()};
    if (part.dock == Part::Dock::bottom) room.height = y;
    return box;
  }

  Rect with_bleed(const Rect& box) const {
    const auto past = [](Length gap, Length margin) {
      return gap < 0.01_pt ? margin + page::shop_bleed : 0_pt;
    };
    const Length left = past(box.x - area_.x, area_.x), top = past(box.y - area_.y, area_.y);
    return {box.x - left, box.y - top, box.width + left + past(area_.right() - box.right(), area_.x),
            box.height + top + past(area_.bottom() - box.bottom(), area_.y)};
  }

  Span place_of(std::string_view name) const {
    const auto place = face_.places.find(name);
    return place != face_.places.end() ? place->second : face_.span;
  }

  Colour colour_in(const std::string& name) const {
    const auto* words = std::get_if<Text>(name.empty() ? nullptr : field(name));
    if (words == nullptr) return face_.accent.value_or(theme_.colours.accent);
    if (const auto colour = page::parse_colour(plain_text(*words))) return *colour;
    throw Error(Code::type, place_of(name), fmt::format("'{}' is not a colour", plain_text(*words)),
                R"(write a plain word such as "red" or "khaki", or a code such as "#8c2a24")");
  }

  std::optional<Colour> colour_of(const std::optional<theme::Paint>& paint) const {
    if (!paint) return std::nullopt;
    return theme_.resolve(*paint, colour_in(paint->field));
  }

  void draw_part(const Part& part, const Rect& box, Marks& marks) const {
    switch (part.kind) {
      case Part::Kind::group: draw_parts(part.parts, box, marks); break;
      case Part::Kind::rectangle:
      case Part::Kind::hexagon:
      case Part::Kind::ellipse: draw_shape(part, box, marks); break;
      case Part::Kind::line: marks.emplace_back(line_across(part, box)); break;
      case Part::Kind::icon: std::ranges::move(artwork_of(part)(box), std::back_inserter(marks)); break;
      case Part::Kind::image: marks.emplace_back(picture_in(part, part.bleed ? with_bleed(box) : box)); break;
      case Part::Kind::text: marks.emplace_back(text_box(part, box, blocks_of(part))); break;
      case Part::Kind::stack: marks.emplace_back(stack_box(part, box)); break;
    }
  }

  // Without fills, a dark shape keeps its outline so that the design still holds together.
  void draw_shape(const Part& part, const Rect& box, Marks& marks) const {
    const Rect extent = part.bleed ? with_bleed(box) : box;
    const PieceShape hexagon = box.width >= box.height ? PieceShape::hex : PieceShape::pointy_hex;
    const Path path = page::outline_of(part.kind == Part::Kind::ellipse   ? PieceShape::round
                                       : part.kind == Part::Kind::hexagon ? hexagon
                                                                          : PieceShape::square,
                                       extent, part.radius * scale_);
    auto fill = colour_of(part.fill), outline = colour_of(part.outline);
    if (fill && !theme_.fills) {
      if (!outline && !part.bleed && page::lightness(*fill) < 0.7) outline = fill;
      fill.reset();
    }
    if (fill) marks.emplace_back(Shape{.path = path, .fill = fill});
    Marks inside;
    if (part.pattern != Part::Pattern::none && theme_.fills) {
      const Colour under = fill.value_or(face_.accent.value_or(theme_.colours.accent));
      inside = {Layer{draw_pattern(part.pattern, extent, pattern_pitch * scale_,
                                   page::mix(under, colour_of(part.colour).value_or(page::white), 0.38))}};
    }
    draw_parts(part.parts, box, inside);
    add_clipped(std::move(inside), path, marks);
    if (outline)
      marks.emplace_back(Shape{.path = path, .stroke = Stroke{*outline, part.line_width * scale_}});
  }

  Shape line_across(const Part& part, const Rect& box) const {
    const Point centre = box.centre();
    const Path path = box.width >= box.height ? Path::line({box.x, centre.y}, {box.right(), centre.y})
                                              : Path::line({centre.x, box.y}, {centre.x, box.bottom()});
    return {.path = path,
            .stroke = Stroke{colour_of(part.colour).value_or(theme_.colours.ink), part.line_width * scale_}};
  }

  Icon icon_in(const Part& part, const Rect& box) const {
    const Text name = text_of(part);
    Icon icon{std::string(trim(plain_text(name))), box, colour_of(part.colour).value_or(theme_.colours.ink),
              theme_.fills ? colour_of(part.fill) : std::nullopt, span_of(name)};
    if (part.sign == Part::Sign::symbol) icon.role = Icon::Role::unit_symbol;
    if (part.sign == Part::Sign::echelon) icon.role = Icon::Role::echelon;
    if (face_.on_icon) face_.on_icon(icon);
    return icon;
  }

  Picture picture_in(const Part& part, const Rect& box) const {
    Picture picture{part.picture, box, part.cover, face_.span};
    for (const auto& piece : theme::split_source(part.source)) {
      const Field* value = piece.is_field ? field(piece.text) : nullptr;
      if (!value) continue;
      if (!std::holds_alternative<page::Asset>(*value)) {
        throw Error(Code::type, face_.span,
                    fmt::format("'{}' of {} is not a picture", piece.text, face_.name),
                    "give the name of a PNG, JPEG or SVG file in the kit");
      }
      picture.file = std::get<page::Asset>(*value);
    }
    return picture;
  }

  // Within a line, a field of several paragraphs runs on.
  Text filled_in(std::string_view source, const Span& span) const {
    Text text;
    for (const auto& piece : theme::split_source(source)) {
      const Field* value = piece.is_field ? field(piece.text) : nullptr;
      if (!piece.is_field) text += Text(std::string(piece.text), span);
      if (const auto* words = std::get_if<Text>(value)) text += *words;
      if (const auto* blocks = std::get_if<Blocks>(value)) text += run_on(*blocks);
    }
    return text;
  }

  // Words between ** are bold, and between * italic.
  Text marked_up(std::string_view source, const Span& span) const {
    const size_t open = source.find('*');
    const std::string_view mark = source.substr(std::min(open, source.size())).starts_with("**") ? "**" : "*";
    const size_t close = open == std::string_view::npos ? open : source.find(mark, open + mark.size() + 1);
    const bool is_paired = close != std::string_view::npos && source[open + mark.size()] != ' ' &&
                           source[close - 1] != ' ' &&
                           (open == 0 || (!is_word_character(source[open - 1]) && source[open - 1] != '}'));
    if (!is_paired) return filled_in(source, span);
    Text inner = marked_up(source.substr(open + mark.size(), close - open - mark.size()), span);
    return filled_in(source.substr(0, open), span) +
           (mark == "*" ? italic(std::move(inner)) : bold(std::move(inner))) +
           marked_up(source.substr(close + mark.size()), span);
  }

  Text text_of(const Part& part) const { return marked_up(part.source, part.span); }

  // The first field of words in a part, or in the parts that it stacks.
  std::string_view main_field(const Part& part) const {
    for (const Part& inner : part.parts) {
      const std::string_view name =
          inner.kind == Part::Kind::text && is_shown(inner) ? main_field(inner) : "";
      if (!name.empty()) return name;
    }
    for (const auto& piece : theme::split_source(part.source)) {
      if (piece.is_field && field(piece.text)) return piece.text;
    }
    return {};
  }

  Blocks blocks_of(const Part& part) const {
    Blocks blocks = plain_blocks_of(part);
    const theme::Paint& paint = theme_.style(part.style).colour;
    if (!paint.field.empty()) recolour(blocks, *colour_of(paint));
    return blocks;
  }

  Blocks plain_blocks_of(const Part& part) const {
    const auto pieces = theme::split_source(part.source);
    const auto* given =
        std::get_if<Blocks>(pieces.size() == 1 && pieces[0].is_field ? field(pieces[0].text) : nullptr);
    Blocks blocks;
    if (!given) {
      blocks.emplace_back(Paragraph{.text = text_of(part)});
      return blocks;
    }
    for (const Block& block : *given) {
      if (part.ruled && !blocks.empty()) blocks.emplace_back(Divider{});
      blocks.push_back(block);
    }
    return blocks;
  }

  TextBox stack_box(const Part& stack, const Rect& box) const {
    Blocks blocks;
    std::optional<size_t> growing;
    for (const Part& part : stack.parts) {
      if (!is_shown(part)) continue;
      if (part.kind == Part::Kind::text) {
        blocks.emplace_back(Section{.content = blocks_of(part), .style = part.style});
      } else if (part.kind == Part::Kind::line) {
        blocks.emplace_back(Divider{colour_of(part.colour), part.line_width * scale_});
      } else if (part.kind == Part::Kind::icon || part.kind == Part::Kind::image) {
        const Length height = measure(part.height, box.height).value_or(box.height * usual_share_of_stack);
        if (part.grows && !growing) growing = blocks.size();
        blocks.emplace_back(artwork_in_stack(part, height / std::max(box.height, 1_pt)));
      }
    }
    TextBox words = text_box(stack, box, std::move(blocks));
    words.growing = growing;
    return words;
  }

  // Draws an icon or an image in any box. It needs nothing else, so it can be called during layout.
  std::function<Marks(const Rect&)> artwork_of(const Part& part) const {
    if (part.kind == Part::Kind::image)
      return [picture = picture_in(part, {})](const Rect& box) {
        return Marks{Picture{picture.file, box, picture.cover, picture.span}};
      };
    return [icon = icon_in(part, {}), pattern = part.pattern, fills = theme_.fills,
            scale = scale_](const Rect& box) {
      Icon placed = icon;
      placed.box = box;
      if (pattern == Part::Pattern::none) return Marks{placed};
      const Path panel = Path::rectangle(box, 1.2_mm * scale);
      const Length side = std::min(box.width, box.height) * 0.82;
      placed.box = {box.centre().x - side / 2, box.centre().y - side / 2, side, side};
      if (!fills) return Marks{placed};
      placed.ground = icon.ground.value_or(page::white);
      return Marks{Shape{panel, page::mix(page::white, icon.colour, 0.08)},
                   Layer{.marks = draw_pattern(pattern, box, pattern_pitch * scale,
                                               page::mix(page::white, icon.colour, 0.17)),
                         .clip = panel},
                   Shape{.path = panel, .stroke = Stroke{icon.colour, 0.5_pt}}, placed};
    };
  }

  // Its height is a share of the box, so that it shrinks along with the text.
  Figure artwork_in_stack(const Part& part, double share) const {
    const auto draw = [artwork = artwork_of(part)](Size room) {
      return Drawing{room, artwork({{}, {}, room.width, room.height})};
    };
    return {.draw = draw, .max_height = share, .span = face_.span};
  }

  TextBox text_box(const Part& part, const Rect& box, Blocks content) const {
    const std::string_view name = main_field(part);
    return {.box = box,
            .content = std::move(content),
            .style = part.style.empty() ? "card_text" : part.style,
            .vertical = part.vertical,
            .scale = scale_,
            .floor = part.min_size,
            .name = fmt::format("the {} of {}", name.empty() ? "text" : name, face_.name),
            .span = place_of(name),
            .row = face_.span};
  }

  const theme::Theme& theme_;
  const Face& face_;
  const theme::Template& design_;
  std::set<std::string_view>* used_;
  Rect area_;
  double scale_;
};

void gather_fields(const std::vector<Part>& parts, std::set<std::string>& fields) {
  for (const Part& part : parts) {
    for (const auto& paint : {part.fill, part.outline, part.colour}) {
      if (paint && !paint->field.empty()) fields.insert(paint->field);
    }
    fields.insert(part.when.begin(), part.when.end());
    fields.insert(part.unless.begin(), part.unless.end());
    for (const auto& piece : theme::split_source(part.source)) {
      if (piece.is_field) fields.emplace(piece.text);
    }
    gather_fields(part.parts, fields);
  }
}

}  // namespace

Drawing draw_face(const theme::Theme& theme, const Face& face, std::set<std::string_view>* used) {
  const auto found = theme.templates.find(lower_case(face.layout));
  if (found == theme.templates.end()) {
    std::vector<std::string> names;
    for (const auto& entry : theme.templates) names.push_back(entry.first);
    const Hint guess = did_you_mean(face.layout, names);
    throw Error(Code::unknown_name, face.layout_span ? face.layout_span : face.span,
                fmt::format("there is no template called '{}'", face.layout),
                guess.empty() ? fmt::format("use {}, or write layouts/templates/{}.toml", join(names, ", "),
                                            face.layout)
                              : guess);
  }
  Drawing drawing{.size = face.size, .accent = face.accent};
  FaceDrawer(theme, face, *found->second, used).draw(drawing.marks);
  return drawing;
}

std::vector<std::string> fields_of(const theme::Theme& theme, std::string_view layout) {
  std::set<std::string> fields;
  if (const auto found = theme.templates.find(lower_case(layout)); found != theme.templates.end()) {
    gather_fields(found->second->parts, fields);
  }
  return {fields.begin(), fields.end()};
}

}  // namespace muster::doc
