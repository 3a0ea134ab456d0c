#include "lang/value.h"

#include <algorithm>
#include <functional>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::lang {

struct Value::NumberNode : Header {
  Metered own;
  Rational exact;
};

struct Value::TextNode : Header {
  Metered own;
  std::string characters;
};

struct Value::ItemsNode : Header {
  Metered own;
  FieldNames names;
  std::vector<Value> items;
};

namespace {

constexpr size_t allocation_overhead = 16;
constexpr size_t leaf_node_bytes = 64;
constexpr size_t items_node_bytes = 72;

uint64_t hash_of(const Integer& whole) {
  uint64_t hash = sgn(whole) + 2;
  for (size_t i = 0; i < mpz_size(whole.get_mpz_t()); ++i) {
    hash = mix_hash(hash, mpz_getlimbn(whole.get_mpz_t(), i));
  }
  return hash;
}

// Takes the digits at the start of `text`, and returns them without leading zeros.
std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

unsigned char folded(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

std::strong_ordering compare_naturally(std::string_view a, std::string_view b) {
  const std::strong_ordering by_bytes = a <=> b;
  while (!a.empty() && !b.empty()) {
    if (is_digit(a[0]) && is_digit(b[0])) {
      const std::string_view left = take_digits(a);
      const std::string_view right = take_digits(b);
      if (left.size() != right.size()) return left.size() <=> right.size();
      if (left != right) return left <=> right;
      continue;
    }
    if (folded(a[0]) != folded(b[0])) return folded(a[0]) <=> folded(b[0]);
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  return a.size() != b.size() ? a.size() <=> b.size() : by_bytes;
}

// Stops soon after `text` is longer than `most`.
void append_value(std::string& text, const Value& value, size_t most) {
  switch (value.kind()) {
    case Value::Kind::none: text += "nothing"; return;
    case Value::Kind::boolean: text += value.is_true() ? "true" : "false"; return;
    case Value::Kind::number:
      text += value.is_small() ? std::to_string(value.small()) : value.rational().get_str();
      return;
    case Value::Kind::text: text += '"' + value.as_text() + '"'; return;
    case Value::Kind::list:
    case Value::Kind::record: break;
  }
  text += value.is_list() ? '[' : '(';
  for (size_t i = 0; i < value.items().size() && text.size() <= most; ++i) {
    if (i > 0) text += ", ";
    if (value.is_record()) text += (*value.field_names())[i] + ": ";
    append_value(text, value.items()[i], most);
  }
  text += value.is_list() ? ']' : ')';
}

}  // namespace

Value Value::number(const Rational& exact) {
  if (exact.get_den() == 1 && exact.get_num().fits_slong_p()) {
    const int64_t whole = exact.get_num().get_si();
    if (whole >= -largest_small && whole <= largest_small) return integer(whole);
  }
  auto* node = new NumberNode;
  node->kind = Kind::number;
  node->exact = exact;
  const size_t limbs = mpz_size(exact.get_num_mpz_t()) + mpz_size(exact.get_den_mpz_t());
  node->bytes = leaf_node_bytes + limbs * word_bytes;
  node->hash = mix_hash(hash_of(exact.get_num()) * 3, hash_of(exact.get_den()));
  node->own.set(node->bytes + 3 * allocation_overhead);
  return Value(node);
}

Value Value::text(std::string characters) {
  auto* node = new TextNode;
  node->kind = Kind::text;
  node->bytes = leaf_node_bytes + characters.size();
  for (const char c : characters) node->hash = mix_hash(node->hash + 1, static_cast<unsigned char>(c));
  node->characters = std::move(characters);
  node->own.set(node->bytes + allocation_overhead);
  return Value(node);
}

Value Value::with_items(Kind kind, FieldNames names, std::vector<Value> items) {
  auto* node = new ItemsNode;
  node->kind = kind;
  node->depth = 1;
  node->bytes = items_node_bytes;
  node->hash = static_cast<uint64_t>(kind);
  for (const Value& item : items) {
    node->depth = std::max<unsigned>(node->depth, item.depth() + 1);
    node->bytes += item.bytes();
    node->hash = mix_hash(node->hash + 1, item.hash());
  }
  node->own.set(items_node_bytes + items.size() * word_bytes + 2 * allocation_overhead);
  node->names = std::move(names);
  node->items = std::move(items);
  return Value(node);
}

Value Value::list(std::vector<Value> items) { return with_items(Kind::list, nullptr, std::move(items)); }

Value Value::record(FieldNames names, std::vector<Value> values) {
  return with_items(Kind::record, std::move(names), std::move(values));
}

Value Value::record(std::vector<std::pair<std::string, Value>> fields) {
  return with_fields({}, std::move(fields));
}

Value Value::record_of_items(std::vector<std::pair<std::string, Value>> items) {
  RecordShape shape;
  for (const auto& item : items) shape.written_order.push_back(item.first);
  return with_fields(std::move(shape), std::move(items));
}

Value Value::titled_record(std::vector<std::pair<std::string, Value>> fields) {
  return with_fields({{}, true}, std::move(fields));
}

Value Value::with_fields(RecordShape names, std::vector<std::pair<std::string, Value>> fields) {
  std::ranges::stable_sort(fields, {}, &std::pair<std::string, Value>::first);
  std::vector<Value> values;
  for (auto& [name, value] : fields) {
    if (!names.empty() && names.back() == name) continue;
    names.push_back(std::move(name));
    values.push_back(std::move(value));
  }
  return record(std::make_shared<const RecordShape>(std::move(names)), std::move(values));
}

void Value::release() {
  if (header()->owners.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  switch (header()->kind) {
    case Kind::number: delete static_cast<const NumberNode*>(header()); break;
    case Kind::text: delete static_cast<const TextNode*>(header()); break;
    default: delete static_cast<const ItemsNode*>(header());
  }
}

bool Value::is_whole() const {
  return is_small() || (is_number() && static_cast<const NumberNode*>(header())->exact.get_den() == 1);
}

Rational Value::rational() const {
  if (on_heap()) return static_cast<const NumberNode*>(header())->exact;
  return is_small() ? static_cast<long>(small()) : static_cast<long>(is_true());
}

const std::string& Value::as_text() const { return static_cast<const TextNode*>(header())->characters; }

std::span<const Value> Value::items() const { return static_cast<const ItemsNode*>(header())->items; }

const FieldNames& Value::field_names() const { return static_cast<const ItemsNode*>(header())->names; }

const Value* Value::field(std::string_view name) const {
  const std::vector<std::string>& names = *field_names();
  // Among a few names, most differ in length or at once, which is quicker to see than their order.
  constexpr size_t few = 24;
  const auto is_wanted = [&](const std::string& own) {
    return own.size() == name.size() && std::equal(own.begin(), own.end(), name.begin(), std::equal_to<>());
  };
  if (names.size() <= few) {
    const auto found = std::ranges::find_if(names, is_wanted);
    return found != names.end() ? &items()[found - names.begin()] : nullptr;
  }
  const auto found = std::lower_bound(names.begin(), names.end(), name);
  return found != names.end() && *found == name ? &items()[found - names.begin()] : nullptr;
}

bool Value::same_contents(const Value& other) const {
  if (hash() != other.hash() || kind() != other.kind()) return false;
  meter.work += 3 * (is_list() || is_record() ? items().size() : bytes() / 32);
  if (is_number()) {
    return static_cast<const NumberNode*>(header())->exact ==
           static_cast<const NumberNode*>(other.header())->exact;
  }
  if (is_text()) return as_text() == other.as_text();
  if (field_names() != other.field_names() && *field_names() != *other.field_names()) return false;
  return std::ranges::equal(items(), other.items());
}

std::strong_ordering Value::compare(const Value& other) const {
  if (word_ == other.word_) return std::strong_ordering::equal;
  if (is_numeric() && other.is_numeric()) {
    const int sign = on_heap() && other.on_heap() ? cmp(static_cast<const NumberNode*>(header())->exact,
                                                        static_cast<const NumberNode*>(other.header())->exact)
                                                  : cmp(rational(), other.rational());
    if (sign != 0) return sign <=> 0;
  }
  if (kind() != other.kind() || is_numeric()) return kind() <=> other.kind();
  meter.work += 3 * (is_text() ? std::min(as_text().size(), other.as_text().size()) : 0);
  if (is_text()) return compare_naturally(as_text(), other.as_text());
  if (field_names() != other.field_names() && *field_names() != *other.field_names()) {
    return *field_names() <=> *other.field_names();
  }
  const std::span<const Value> mine = items();
  const std::span<const Value> theirs = other.items();
  meter.work += 3 * (std::min(mine.size(), theirs.size()));
  return std::lexicographical_compare_three_way(mine.begin(), mine.end(), theirs.begin(), theirs.end());
}

std::string to_text(const Value& value) {
  std::string text;
  append_value(text, value, std::string::npos);
  return text;
}

std::string label_of(const Value& value) {
  return printable(value.is_text() ? value.as_text() : to_text(value));
}

std::string brief_text(const Value& value) {
  constexpr size_t most = 80;
  std::string text;
  append_value(text, value, most);
  if (text.size() <= most) return text;
  size_t end = 0;
  while (end < most - 4) next_character(text, end);
  return text.substr(0, end) + "…";
}

std::string_view kind_name(Value::Kind kind) {
  switch (kind) {
    case Value::Kind::boolean: return "true or false";
    case Value::Kind::number: return "a number";
    case Value::Kind::text: return "text";
    case Value::Kind::list: return "a list";
    case Value::Kind::record: return "a record";
    case Value::Kind::none: break;
  }
  return "nothing";
}

bool equals(const Value& a, const Value& b) {
  if (a == b) return true;
  if (a.is_boolean() && b.is_small()) return b.small() == static_cast<int64_t>(a.is_true());
  if (b.is_boolean() && a.is_small()) return equals(b, a);
  if (a.kind() != b.kind() || !(a.is_list() || a.is_record())) return false;
  if (a.is_record() && *a.field_names() != *b.field_names()) return false;
  return std::ranges::equal(a.items(), b.items(), equals);
}

}  // namespace muster::lang
