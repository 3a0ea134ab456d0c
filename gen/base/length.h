// Lengths and places on paper. The y axis points down.
#pragma once

#include <compare>
#include <optional>
#include <string_view>

namespace muster {

class Length {
 public:
  constexpr Length() = default;
  static constexpr Length points(double value) { return Length(value); }
  static constexpr Length inches(double value) { return Length(value * 72); }
  static constexpr Length millimetres(double value) { return inches(value / 25.4); }

  constexpr double pt() const { return points_; }
  constexpr double in() const { return points_ / 72; }
  constexpr double mm() const { return in() * 25.4; }

  constexpr auto operator<=>(const Length&) const = default;
  constexpr Length operator-() const { return Length(-points_); }
  constexpr Length& operator+=(Length other) { return *this = *this + other; }
  constexpr Length& operator-=(Length other) { return *this = *this - other; }
  friend constexpr Length operator+(Length a, Length b) { return Length(a.points_ + b.points_); }
  friend constexpr Length operator-(Length a, Length b) { return Length(a.points_ - b.points_); }
  friend constexpr Length operator*(Length a, double factor) { return Length(a.points_ * factor); }
  friend constexpr Length operator*(double factor, Length a) { return a * factor; }
  friend constexpr Length operator/(Length a, double divisor) { return Length(a.points_ / divisor); }
  friend constexpr double operator/(Length a, Length b) { return a.points_ / b.points_; }

 private:
  constexpr explicit Length(double value) : points_(value) {}
  double points_ = 0;
};

constexpr Length operator""_pt(long double value) { return Length::points(value); }
constexpr Length operator""_pt(unsigned long long value) { return Length::points(value); }
constexpr Length operator""_mm(long double value) { return Length::millimetres(value); }
constexpr Length operator""_mm(unsigned long long value) { return Length::millimetres(value); }
constexpr Length operator""_in(long double value) { return Length::inches(value); }
constexpr Length operator""_in(unsigned long long value) { return Length::inches(value); }

// A number and its unit: "3 mm", "2.5in", "1/8 in", "9pt", "4 cm", "6 ft", "12\"".
std::optional<Length> parse_length(std::string_view text);

struct Point {
  Length x, y;

  bool operator==(const Point&) const = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

// In square points.
constexpr double dot(Point a, Point b) { return a.x.pt() * b.x.pt() + a.y.pt() * b.y.pt(); }

struct Size {
  Length width, height;

  bool operator==(const Size&) const = default;
};

struct Rect {
  Length x, y, width, height;

  bool operator==(const Rect&) const = default;
  constexpr Length right() const { return x + width; }
  constexpr Length bottom() const { return y + height; }
  constexpr Point origin() const { return {x, y}; }
  constexpr Point centre() const { return {x + width / 2, y + height / 2}; }
  constexpr Size size() const { return {width, height}; }
  constexpr Rect inset(Length by) const { return {x + by, y + by, width - by * 2, height - by * 2}; }
  constexpr Rect moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
  constexpr bool overlaps(const Rect& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
  constexpr bool contains(const Rect& other) const {
    return x <= other.x && other.right() <= right() && y <= other.y && other.bottom() <= bottom();
  }
};

}  // namespace muster
