// The values of the rules language.
#pragma once

#include <atomic>
#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/exact.h"
#include "lang/meter.h"

namespace muster::lang {

// The field names of a record, sorted. Records made by one expression share them.
struct RecordShape : std::vector<std::string> {
  bool is_titled = false;  // it stands for something, such as a unit, that prints as its `title`
  std::vector<std::string> written_order;  // if its fields are a kit's items
};
using FieldNames = std::shared_ptr<const RecordShape>;

// Immutable, one word long, cheap to copy and safe to share between threads. Booleans and small whole
// numbers live in the word itself.
class Value {
 public:
  enum class Kind : uint8_t { none, boolean, number, text, list, record };

  // Whole numbers up to this size are "small": the sum of two cannot overflow 64 bits.
  static constexpr int64_t largest_small = (int64_t{1} << 61) - 1;

  // No value: what an unset name holds.
  Value() = default;
  static Value boolean(bool truth) { return Value(truth ? true_word : false_word); }
  static Value integer(int64_t whole) {
    if (whole > largest_small || whole < -largest_small) return number(Rational(static_cast<long>(whole)));
    return Value(static_cast<uint64_t>(whole) << 1 | 1);
  }
  static Value number(const Rational& exact);
  static Value text(std::string characters);
  static Value list(std::vector<Value> items);
  // In any order. Of two fields with one name, the first is kept.
  static Value record(std::vector<std::pair<std::string, Value>> fields);
  static Value titled_record(std::vector<std::pair<std::string, Value>> fields);
  static Value record_of_items(std::vector<std::pair<std::string, Value>> items);
  static Value record(FieldNames names, std::vector<Value> values);

  Value(const Value& other) : word_(other.word_) {
    if (on_heap()) header()->owners.fetch_add(1, std::memory_order_relaxed);
  }
  Value(Value&& other) noexcept : word_(std::exchange(other.word_, 0)) {}
  Value& operator=(Value other) noexcept {
    std::swap(word_, other.word_);
    return *this;
  }
  ~Value() {
    if (on_heap()) release();
  }

  Kind kind() const {
    if (is_small()) return Kind::number;
    return on_heap() ? header()->kind : word_ == 0 ? Kind::none : Kind::boolean;
  }
  bool is_none() const { return word_ == 0; }
  bool is_boolean() const { return word_ == true_word || word_ == false_word; }
  bool is_number() const { return kind() == Kind::number; }
  // A number or a boolean, which counts as 1 or 0.
  bool is_numeric() const { return is_number() || is_boolean(); }
  bool is_small() const { return (word_ & 1) != 0; }
  bool is_whole() const;
  bool is_text() const { return kind() == Kind::text; }
  bool is_list() const { return kind() == Kind::list; }
  bool is_record() const { return kind() == Kind::record; }

  // Each of these needs a value of the right kind.
  bool is_true() const { return word_ == true_word; }
  int64_t small() const { return static_cast<int64_t>(word_) >> 1; }
  Rational rational() const;  // of a number or a boolean
  const std::string& as_text() const;
  std::span<const Value> items() const;  // of a list, or a record's values in the order of its names
  const FieldNames& field_names() const;
  const Value* field(std::string_view name) const;  // null if the record has none

  uint64_t hash() const { return on_heap() ? header()->hash : word_; }
  // About how much memory it would take with nothing shared, and how deeply lists and records nest in it.
  size_t bytes() const { return on_heap() ? header()->bytes : word_bytes; }
  unsigned depth() const { return on_heap() ? header()->depth : 0; }

  // Sameness: true is not 1 here, as it is to the language's `==`.
  friend bool operator==(const Value& a, const Value& b) {
    return a.word_ == b.word_ || (a.on_heap() && b.on_heap() && a.same_contents(b));
  }
  // Numbers and booleans by size, then text naturally ("6-10" before "36-40"), then lists and records
  // item by item.
  friend std::strong_ordering operator<=>(const Value& a, const Value& b) {
    return a.is_small() && b.is_small() ? a.small() <=> b.small() : a.compare(b);
  }

 private:
  struct Header {
    mutable std::atomic<uint32_t> owners = 1;
    Kind kind = Kind::none;
    uint16_t depth = 0;
    size_t bytes = 0;
    uint64_t hash = 0;
  };
  struct NumberNode;
  struct TextNode;
  struct ItemsNode;

  static constexpr uint64_t false_word = 2;
  static constexpr uint64_t true_word = 6;

  explicit Value(uint64_t word) : word_(word) {}
  explicit Value(const Header* node) : word_(reinterpret_cast<uintptr_t>(node)) {}
  static Value with_fields(RecordShape names, std::vector<std::pair<std::string, Value>> fields);
  static Value with_items(Kind kind, FieldNames names, std::vector<Value> items);
  bool on_heap() const { return (word_ & 3) == 0 && word_ != 0; }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the word is a tagged pointer.
  const Header* header() const { return reinterpret_cast<const Header*>(static_cast<uintptr_t>(word_)); }
  void release();
  bool same_contents(const Value& other) const;
  std::strong_ordering compare(const Value& other) const;

  uint64_t word_ = 0;
};

inline uint64_t mix_hash(uint64_t seed, uint64_t more) {
  const uint64_t mixed = (seed ^ more) * 0x9E3779B97F4A7C15U;
  return mixed ^ (mixed >> 29);
}

struct ValueHash {
  size_t operator()(const Value& value) const { return mix_hash(0, value.hash()); }
};

// As the language writes it: 3/2, true, "rout", [1, 2], (dead: 1, fled: 0).
std::string to_text(const Value& value);
// The same, but safe on a terminal, and text without its quotes.
std::string label_of(const Value& value);
// The same as to_text(), cut short with "…" if it is too long for a message.
std::string brief_text(const Value& value);
// "a number", "true or false", "text", "a list", "a record"
std::string_view kind_name(Value::Kind kind);
inline std::string_view kind_name(const Value& value) { return kind_name(value.kind()); }
// The language's `==`: like sameness, but booleans equal 1 and 0.
bool equals(const Value& a, const Value& b);

}  // namespace muster::lang
