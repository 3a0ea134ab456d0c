// What every item of a kit has: a name, a place, an audience and an origin.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/digest.h"
#include "input/markup.h"

namespace muster::game {

struct Kind;
template <typename SomeItem>
struct KindOf;

// Text to print, with its placeholders still to be filled. Cheap to copy.
class Prose {
 public:
  Prose() = default;
  static Prose markdown(const SourceText& source, input::Dialect dialect = input::Dialect::document,
                        Diagnostics* warnings = nullptr);
  static Prose plain(const SourceText& source);
  // Even its braces print as they are.
  static Prose literal(const SourceText& source);

  bool empty() const { return markup().empty(); }
  bool is_markdown() const { return is_markdown_; }
  const input::Markup& markup() const;
  const Span& span() const { return markup().source.span(); }
  // The words without their marks, and with each placeholder as it was typed.
  std::string words() const;
  bool has_placeholder() const;

 private:
  std::shared_ptr<const input::Markup> markup_;
  bool is_markdown_ = false;
};

inline constexpr std::string_view public_id = "public";
inline constexpr std::string_view umpire_id = "umpire";

// Who may see something.
struct Audience {
  std::vector<std::string> ids;  // of sides, players or the umpire; none means everyone
  bool is_stated = false;        // if not, whatever restates a secret takes that secret's audience

  bool is_everyone() const { return ids.empty(); }
  Digest digest() const;
};

// Someone who gets a folder: the public, a side, a player or the umpire.
struct Viewer {
  std::string id;
  std::string side;  // a side's own id, or a player's side

  bool is_public() const { return id == public_id; }
  bool is_umpire() const { return id == umpire_id; }
  bool sees(const Audience& audience) const;
  // Whether something that they see belongs in their own files, which add to the public ones.
  bool owns(const Audience& audience) const { return is_public() || !audience.is_everyone(); }
};

enum class Origin { published, ruling, invented };

struct Acceptance {
  Code code;
  Span span;
  Prose reason;
};

struct Item {
  std::string id;  // rules and examples may have none
  Span span;       // of its id or heading
  Prose title;
  Prose note;
  Audience audience;
  Origin origin = Origin::published;
  std::vector<Acceptance> accepts;
  // Whether a finding at a span concerns this item: its own lines, and the files that it names.
  std::vector<Span> extents;
  // Its faults are already reported, so nothing more should be said of it or of what uses it.
  bool broken = false;
  bool print = true;
  size_t position = 0;         // among all items, in the order written
  const Kind* kind = nullptr;  // null for a modifier, which is only a part of an item
  // Of all that went into it, but not of where that stands in its file.
  Digest digest;

  // For messages and values: the title as typed, or else the id made readable.
  std::string name() const;
  // Whether it belongs on a page that does not ask for it by name.
  bool prints() const { return print && !broken; }
  bool covers(const Span& place) const;
  bool is(const Kind& some_kind) const { return kind == &some_kind; }
  // Null if it is of another kind.
  template <typename SomeItem>
  const SomeItem* as(const KindOf<SomeItem>& some_kind) const {
    return is(some_kind) ? static_cast<const SomeItem*>(this) : nullptr;
  }
};
using ItemPointer = std::shared_ptr<const Item>;

// An id that some key refers to, and where.
struct Name {
  std::string id;
  Span span;

  explicit operator bool() const { return !id.empty(); }
};

template <typename Part>
const Part* find_id(const std::vector<Part>& parts, std::string_view id) {
  for (const Part& part : parts) {
    if (part.id == id) return &part;
  }
  return nullptr;
}

template <typename Range>
std::vector<std::string> ids_of(const Range& items) {
  std::vector<std::string> ids;
  for (const auto& item : items) ids.push_back(item.id);
  return ids;
}

}  // namespace muster::game
