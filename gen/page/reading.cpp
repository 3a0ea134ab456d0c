#include "page/reading.h"

#include <map>

#include "base/strings.h"

namespace muster::page {
namespace {

Span narrowed_to(Span span, const GlyphRun& run) {
  if (!span || span.end > span.file->text.size()) return span;
  const std::string_view written =
      std::string_view(span.file->text).substr(span.begin, span.end - span.begin);
  const std::string_view words =
      trim(std::string_view(run.text).substr(0, run.text.size() - (run.hyphenated ? 1 : 0)));
  const size_t at = written.find(words);
  if (at == std::string_view::npos || words.empty()) return span;
  return {span.file, span.begin + at, span.begin + at + words.size()};
}

// Later items cover earlier ones, so they are tried first.
std::optional<Span> find_source(const Items& items, Point point, const Provenance* provenance) {
  const Rect spot{point.x, point.y, {}, {}};
  for (auto item = items.rbegin(); item != items.rend(); ++item) {
    if (const auto* group = std::get_if<Group>(&*item)) {
      const Point inner = group->transform.inverse().apply(point);
      if (!group->clip.empty() && !group->clip.bounds().contains({inner.x, inner.y, {}, {}})) continue;
      const bool has_spans = group->provenance && !group->provenance->spans.empty();
      if (auto found = find_source(*group->items, inner, has_spans ? group->provenance.get() : provenance))
        return found;
    } else if (const auto* run = std::get_if<GlyphRun>(&*item);
               run && bounds_of(*run).inset(-run->size * 0.1).contains(spot)) {
      const bool is_known = provenance && run->source > 0 && run->source <= provenance->spans.size();
      return is_known ? narrowed_to(provenance->spans[run->source - 1], *run) : Span();
    }
  }
  return std::nullopt;
}

class StructureReader {
 public:
  StructureNode read(const std::vector<Page>& pages) {
    for (; page_ < pages.size(); ++page_) read_items(pages[page_].items, {});
    return assemble(0);
  }

 private:
  // The same elements may be used in several places, which their provenances tell apart.
  struct Scope {
    const Provenance* provenance = nullptr;
    size_t node = 0;
  };

  void read_items(const Items& items, Scope scope) {
    for (const Item& item : items) {
      if (const auto* group = std::get_if<Group>(&item)) {
        const Provenance* own = group->provenance.get();
        read_items(*group->items, own ? Scope{own, node_of(own->element.get(), scope)} : scope);
      } else if (const auto* run = std::get_if<GlyphRun>(&item)) {
        if (const size_t node = node_of(run->element.get(), scope)) nodes_[node].runs.push_back(run);
      }
    }
  }

  size_t node_of(const Element* element, Scope scope) {
    if (!element) return scope.node;
    if (const auto known = numbers_.find({scope.provenance, element}); known != numbers_.end())
      return known->second;
    const size_t parent = node_of(element->parent.get(), scope), node = nodes_.size();
    nodes_.push_back({element->role, element->level, page_});
    children_.emplace_back();
    children_[parent].push_back(node);
    return numbers_[{scope.provenance, element}] = node;
  }

  StructureNode assemble(size_t number) {
    StructureNode node = std::move(nodes_[number]);
    for (const size_t child : children_[number]) node.children.push_back(assemble(child));
    return node;
  }

  size_t page_ = 0;
  std::vector<StructureNode> nodes_{1};
  std::vector<std::vector<size_t>> children_{1};
  std::map<std::pair<const Provenance*, const Element*>, size_t> numbers_;
};

}  // namespace

Span source_at(const Page& page, Point point) {
  return find_source(page.items, point, page.provenance.get()).value_or(Span());
}

StructureNode structure_of(const Volume& volume) { return StructureReader().read(volume.reading_order()); }

}  // namespace muster::page
