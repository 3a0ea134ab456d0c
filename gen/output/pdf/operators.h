// The text of a content stream.
#pragma once

#include <initializer_list>
#include <string>

#include "page/path.h"

namespace muster::output {

class Operators {
 public:
  static constexpr int most_decimals = 9;

  // With no exponent and no trailing zeros, and followed by a space.
  Operators& number(double value, int decimals);
  Operators& numbers(std::initializer_list<double> values, int decimals);
  // Of so many units in the last decimal place.
  Operators& fixed(int64_t units, int decimals);
  Operators& add(std::string_view text);
  // Ends the line.
  Operators& command(std::string_view name);
  // A glyph's two bytes, within a literal string.
  void code(uint16_t glyph) {
    char* end = room_for(4);
    for (const char byte : {static_cast<char>(glyph >> 8), static_cast<char>(glyph)}) {
      if (byte == '(' || byte == ')' || byte == '\\' || byte == '\r') *end++ = '\\';
      *end++ = byte == '\r' ? 'r' : byte;
    }
    size_ = end - buffer_.data();
  }
  // Moves the next glyph of that string to the left, by thousandths of an em.
  void adjust(int64_t thousandths);
  void path(const page::Path& path, Point offset, int decimals);

  static int64_t units_of(double value, int decimals);
  std::string_view text() const { return {buffer_.data(), size_}; }

 private:
  // Where the next bytes go. A page has thousands of glyphs, and appending each to a string is too slow.
  char* room_for(size_t count) {
    if (size_ + count > buffer_.size()) buffer_.resize((size_ + count) * 2 + 4096);
    return buffer_.data() + size_;
  }

  std::string buffer_;
  size_t size_ = 0;
};

}  // namespace muster::output
