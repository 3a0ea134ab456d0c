#include "art/svg_values.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"

namespace muster::art {
namespace {

constexpr double largest_svg_number = 1e12;

// Takes numbers and command letters from the front of some text.
class SvgScanner {
 public:
  explicit SvgScanner(std::string_view text) : rest_(text) { skip_separators(); }

  std::string_view rest() const { return rest_; }
  bool at_number() const {
    return !rest_.empty() && (is_digit(rest_[0]) || rest_[0] == '-' || rest_[0] == '.');
  }

  char letter() {
    const char found = rest_[0];
    rest_.remove_prefix(1);
    skip_separators();
    return found;
  }

  double number() {
    if (!at_number()) throw NotVector();
    const double sign = take('-') ? -1 : 1;
    double value = digits(0), divisor = 1;
    if (take('.')) {
      for (size_t n = 0; n < rest_.size() && is_digit(rest_[n]); ++n) divisor *= 10;
      value = digits(value);
    }
    if (take('e') || take('E')) {
      const bool shrinks = !take('+') && take('-');
      for (int power = static_cast<int>(std::min(digits(0), 400.0)); power > 0; --power)
        (shrinks ? divisor : value) *= 10;
    }
    value /= divisor;
    if (!(value < largest_svg_number)) throw NotVector();
    skip_separators();
    return sign * value;
  }

  Point point() { return {Length::points(number()), Length::points(number())}; }

 private:
  bool take(char wanted) {
    const bool found = rest_.starts_with(wanted);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  double digits(double value) {
    for (; !rest_.empty() && is_digit(rest_[0]); rest_.remove_prefix(1))
      value = value * 10 + (rest_[0] - '0');
    return value;
  }

  void skip_separators() {
    while (!rest_.empty() && (rest_[0] == ',' || static_cast<unsigned char>(rest_[0]) <= ' '))
      rest_.remove_prefix(1);
  }

  std::string_view rest_;
};

// What "name(…)" holds.
std::string_view arguments_of(std::string_view text, std::string_view opening) {
  if (!text.starts_with(opening) || !text.ends_with(')')) throw NotVector();
  return text.substr(opening.size(), text.size() - opening.size() - 1);
}

}  // namespace

double svg_number(std::string_view text) {
  SvgScanner scanner(text);
  const double value = scanner.number();
  if (!scanner.rest().empty()) throw NotVector();
  return value;
}

std::vector<double> svg_numbers(std::string_view text) {
  std::vector<double> numbers;
  for (SvgScanner scanner(text); !scanner.rest().empty();) numbers.push_back(scanner.number());
  return numbers;
}

Length svg_extent(std::string_view text) {
  SvgScanner scanner(text);
  const double value = scanner.number();
  if (scanner.rest().empty() || scanner.rest() == "px") return Length::inches(value / 96);
  const auto length = parse_length(text);
  if (!length) throw NotVector();
  return *length;
}

page::Colour svg_colour(std::string_view text) {
  if (const auto colour = text.starts_with('#') ? page::parse_colour(text) : std::nullopt) return *colour;
  const std::vector<double> parts = svg_numbers(replace_all(arguments_of(text, "rgb("), "%", ""));
  if (parts.size() != 3) throw NotVector();
  const double scale = text.ends_with("%)") ? 2.55 : 1;
  const auto channel = [&](size_t n) {
    return static_cast<uint8_t>(std::lround(std::clamp(parts[n] * scale, 0.0, 255.0)));
  };
  return {channel(0), channel(1), channel(2)};
}

bool is_invertible(const page::Transform& transform) {
  return std::isnormal(transform.xx * transform.yy - transform.xy * transform.yx);
}

page::Transform svg_transform(std::string_view text) {
  if (text.empty()) return {};
  const std::vector<double> m = svg_numbers(arguments_of(text, "matrix("));
  if (m.size() != 6) throw NotVector();
  const page::Transform transform{m[0], m[1], m[2], m[3], {Length::points(m[4]), Length::points(m[5])}};
  if (!is_invertible(transform)) throw NotVector();
  return transform;
}

page::Path svg_path(std::string_view text) {
  page::Path path;
  Point start, pen;
  bool pen_is_down = false;
  for (SvgScanner scanner(text); !scanner.rest().empty();) {
    const char command = scanner.letter();
    // A move that nothing follows draws nothing, so each waits for what does.
    if (command != 'M' && !pen_is_down) path.move_to(pen);
    pen_is_down = command != 'M' && command != 'Z';
    if (command == 'M') {
      start = pen = scanner.point();
    } else if (command == 'L') {
      path.line_to(pen = scanner.point());
    } else if (command == 'C') {
      const Point first = scanner.point(), second = scanner.point();
      path.curve_to(first, second, pen = scanner.point());
    } else if (command == 'Q') {
      const Point from = pen, control = scanner.point();
      pen = scanner.point();
      path.curve_to(from + (control - from) * (2.0 / 3), pen + (control - pen) * (2.0 / 3), pen);
    } else if (command == 'Z') {
      path.close();
      pen = start;
    } else {
      throw NotVector();
    }
  }
  return path;
}

std::string_view svg_reference(std::string_view text) {
  return text.starts_with('#') ? text.substr(1) : arguments_of(text, "url(#");
}

page::Transform svg_fit(const Rect& view, const Rect& box, std::string_view aspect) {
  const auto asks = [&](std::string_view word) { return aspect.find(word) != std::string_view::npos; };
  double across = box.width / view.width, down = box.height / view.height;
  if (!asks("none")) across = down = asks("slice") ? std::max(across, down) : std::min(across, down);
  const Point spare{(box.width - view.width * across) * (asks("xMin")   ? 0
                                                         : asks("xMax") ? 1
                                                                        : 0.5),
                    (box.height - view.height * down) * (asks("YMin")   ? 0
                                                         : asks("YMax") ? 1
                                                                        : 0.5)};
  const page::Transform fit = page::Transform::move(view.origin() * -1)
                                  .then({.xx = across, .yy = down, .shift = box.origin() + spare});
  if (!is_invertible(fit)) throw NotVector();
  return fit;
}

}  // namespace muster::art
