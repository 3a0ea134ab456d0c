#include "output/pdf/operators.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace muster::output {
namespace {

constexpr double powers_of_ten[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
constexpr double largest_operand = 2e9;

bool is_upright_rectangle(const page::Path& path) {
  using enum page::Path::Verb;
  constexpr page::Path::Verb verbs[] = {move, line, line, line, close};
  const std::vector<Point>& at = path.points();
  return std::ranges::equal(path.verbs(), verbs) && at[0].y == at[1].y && at[1].x == at[2].x &&
         at[2].y == at[3].y && at[3].x == at[0].x;
}

}  // namespace

int64_t Operators::units_of(double value, int decimals) {
  if (std::isnan(value)) return 0;
  const double scaled = std::clamp(value, -largest_operand, largest_operand) * powers_of_ten[decimals];
  return static_cast<int64_t>(scaled + (scaled < 0 ? -0.5 : 0.5));
}

Operators& Operators::fixed(int64_t units, int decimals) {
  char buffer[32];
  char* const end = std::end(buffer);
  char* start = end;
  *--start = ' ';
  uint64_t rest = std::abs(units);
  for (; decimals > 0 && rest % 10 == 0; --decimals) rest /= 10;
  for (int place = 0; place < decimals; ++place, rest /= 10) *--start = static_cast<char>('0' + rest % 10);
  if (decimals > 0) *--start = '.';
  for (; rest > 0; rest /= 10) *--start = static_cast<char>('0' + rest % 10);
  if (units <= 0) *--start = units == 0 ? '0' : '-';
  return add({start, end});
}

Operators& Operators::number(double value, int decimals) {
  return fixed(units_of(value, decimals), decimals);
}

Operators& Operators::numbers(std::initializer_list<double> values, int decimals) {
  for (const double value : values) number(value, decimals);
  return *this;
}

Operators& Operators::add(std::string_view text) {
  std::ranges::copy(text, room_for(text.size()));
  size_ += text.size();
  return *this;
}

Operators& Operators::command(std::string_view name) { return add(name).add("\n"); }

void Operators::adjust(int64_t thousandths) {
  add(")");
  fixed(thousandths, 0);
  buffer_[size_ - 1] = '(';
}

void Operators::path(const page::Path& path, Point offset, int decimals) {
  const auto x = [&](Point point) { return units_of((point.x + offset.x).pt(), decimals); };
  const auto y = [&](Point point) { return units_of((point.y + offset.y).pt(), decimals); };
  const Point* at = path.points().data();
  if (is_upright_rectangle(path)) {
    for (const int64_t units : {x(at[0]), y(at[0]), x(at[2]) - x(at[0]), y(at[2]) - y(at[0])})
      fixed(units, decimals);
    command("re");
    return;
  }
  for (const page::Path::Verb verb : path.verbs()) {
    using enum page::Path::Verb;
    for (const Point* end = at + (verb == curve ? 3 : verb == close ? 0 : 1); at < end; ++at)
      fixed(x(*at), decimals).fixed(y(*at), decimals);
    add(verb == move ? "m\n" : verb == line ? "l\n" : verb == curve ? "c\n" : "h\n");
  }
}

}  // namespace muster::output
