#include "output/pdf/tags.h"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "base/strings.h"

namespace muster::output {
namespace {

using page::Role;

bool is_drawn_whole(Role role) { return role == Role::artwork || role == Role::piece; }

class Tagger {
 public:
  explicit Tagger(const page::Volume& volume) : volume_(volume), passages_(volume.pages.size()) {
    tags_.all.push_back({"Part"});
    tags_.items.resize(volume.pages.size());
    nodes_.push_back({Role::document, volume.title});
  }

  // Side n of a booklet holds leaf n, and then the leaf that is as far from the end.
  Tags read() && {
    const std::vector<page::Page>& pages = volume_.pages;
    const auto first_part = [&](size_t n) {
      const size_t all = pages[n].items.size();
      return n < volume_.leaves.size() ? std::min(volume_.leaves[n].items.size(), all) : all;
    };
    for (size_t n = 0; n < pages.size(); ++n) read_page(n, std::span(pages[n].items).first(first_part(n)));
    for (size_t n = pages.size(); n-- > 0;) read_page(n, std::span(pages[n].items).subspan(first_part(n)));
    for (uint32_t tag = 0; tag < nodes_.size(); ++tag) settle(tag);
    return std::move(tags_);
  }

 private:
  // Beside each tag.
  struct Node {
    Role role = Role::paragraph;
    std::string words;     // of a heading or caption
    size_t column = 0;     // of a cell
    uint32_t heading = 0;  // that it comes under
  };
  // The same elements may be used in several places, which their provenances tell apart.
  struct Scope {
    const page::Provenance* provenance = nullptr;
    uint32_t tag = 0;
  };
  using Key = std::pair<const page::Provenance*, const page::Element*>;
  struct KeyHash {
    size_t operator()(const Key& key) const {
      return std::hash<const void*>()(key.first) * 31 + std::hash<const void*>()(key.second);
    }
  };

  void read_page(size_t page, std::span<const page::Item> items) {
    page_ = page;
    current_ = 0;
    read_items(items, {});
  }

  void read_items(std::span<const page::Item> items, Scope scope) {
    std::vector<Passage>& marks = tags_.items[page_];
    for (const page::Item& item : items) {
      if (const auto* run = std::get_if<page::GlyphRun>(&item)) {
        marks.push_back(read_run(*run, scope));
      } else if (const auto* group = std::get_if<page::Group>(&item)) {
        read_group(*group, scope);
      } else {
        marks.push_back(furniture);
      }
    }
  }

  Passage read_run(const page::GlyphRun& run, Scope scope) {
    const uint32_t tag = tag_of(run.element.get(), scope);
    if (tag == 0 || is_repeated_head(tag)) return furniture;
    Node& node = nodes_[tag];
    if (node.role == Role::caption || node.role == Role::heading)
      node.words += (node.words.empty() ? "" : " ") + std::string(trim(run.text));
    return passage_in(tag);
  }

  void read_group(const page::Group& group, Scope scope) {
    std::vector<Passage>& marks = tags_.items[page_];
    const page::Provenance* own = group.provenance.get();
    const page::Element* element = own != nullptr ? own->element.get() : nullptr;
    if (element != nullptr && is_drawn_whole(element->role)) {
      const uint32_t parent = tag_of(element->parent.get(), scope);
      if (is_repeated_head(parent)) return marks.push_back(furniture);
      const uint32_t figure = add("Figure", parent, {element->role});
      tags_.all[figure].alternative =
          element->words.empty() ? page::plain_text(page::Page{.items = {group}}) : element->words;
      return marks.push_back(passage_in(figure));
    }
    if (group.opacity < 1) return marks.push_back(furniture);
    marks.push_back(by_its_items);
    read_items(*group.items, own != nullptr ? Scope{own, tag_of(element, scope)} : scope);
  }

  // A table's head is drawn again after each break, when later rows have been read.
  bool is_repeated_head(uint32_t tag) const {
    for (; tag != 0; tag = tags_.all[tag].parent) {
      const uint32_t row = tags_.all[tag].parent;
      if (nodes_[tag].role == Role::header_cell)
        return tags_.all[tags_.all[row].parent].kids.back().index != row;
    }
    return false;
  }

  Passage passage_in(uint32_t tag) {
    if (std::exchange(current_, tag) != tag)
      tags_.all[tag].kids.push_back({static_cast<uint32_t>(page_), passages_[page_]++});
    return passages_[page_] - 1;
  }

  uint32_t add(const char* type, uint32_t parent, Node node) {
    const auto tag = static_cast<uint32_t>(tags_.all.size());
    tags_.all.push_back({type, parent});
    tags_.all[parent].kids.push_back({tag});
    node.heading = heading_;
    nodes_.push_back(std::move(node));
    return tag;
  }

  uint32_t tag_of(const page::Element* element, Scope scope) {
    if (element == nullptr) return scope.tag;
    const Key key{scope.provenance, element};
    if (key == last_key_) return last_tag_;
    auto known = known_.find(key);
    if (known == known_.end()) {
      const uint32_t parent = tag_of(element->parent.get(), scope);
      const uint32_t tag =
          add(type_of(*element, nodes_[parent].role), parent, {element->role, {}, element->column});
      tags_.all[tag].columns = element->columns;
      if (element->role == Role::heading) heading_ = tag;
      known = known_.emplace(key, tag).first;
    }
    last_key_ = key;
    return last_tag_ = known->second;
  }

  // No level is skipped, and a panel's title comes under the heading before it.
  const char* heading_type(int level) {
    constexpr const char* types[] = {"H1", "H2", "H3", "H4", "H5", "H6"};
    while (!open_levels_.empty() && open_levels_.back() >= level) open_levels_.pop_back();
    open_levels_.push_back(level);
    return types[std::min(open_levels_.size(), std::size(types)) - 1];
  }

  const char* type_of(const page::Element& element, Role parent) {
    switch (element.role) {
      case Role::title: return heading_type(0);
      case Role::heading: return heading_type(element.level);
      case Role::contents: return "TOC";
      case Role::list: return "L";
      case Role::list_item: return parent == Role::contents ? "TOCI" : parent == Role::list ? "LI" : "P";
      case Role::table: return "Table";
      case Role::row: return "TR";
      case Role::header_cell: return "TH";
      case Role::cell: return "TD";
      case Role::caption: return "Caption";
      case Role::panel: return "Sect";
      case Role::document:
      case Role::figure: return "Div";
      default: return "P";
    }
  }

  // Gives each tag the parts that PDF expects of it.
  void settle(uint32_t tag) {
    const std::string_view type = tags_.all[tag].type;
    if (type == "LI") {
      const std::vector<Tag::Kid> kids = std::exchange(tags_.all[tag].kids, {});
      wrap(tag, "Lbl", kids, false);
      wrap(tag, "LBody", kids, true);
    } else if (type == "Table") {
      square_off(tag);
    } else if (type == "Figure") {
      describe(tag);
    }
  }

  // A list item's own words are its bullet or number, and its tags are its body.
  void wrap(uint32_t item, const char* type, std::vector<Tag::Kid> kids, bool takes_tags) {
    std::erase_if(kids, [&](const Tag::Kid& kid) { return kid.is_tag() != takes_tags; });
    if (kids.empty()) return;
    const uint32_t wrapper = add(type, item, {});
    for (const Tag::Kid& kid : kids) {
      if (kid.is_tag()) tags_.all[kid.index].parent = wrapper;
    }
    tags_.all[wrapper].kids = std::move(kids);
  }

  // An empty cell draws nothing, but must be there for the others to stand under their heads.
  void square_off(uint32_t table) {
    std::vector<uint32_t> rows;
    size_t width = 0;
    for (const Tag::Kid& row : tags_.all[table].kids) {
      if (!row.is_tag() || nodes_[row.index].role != Role::row) continue;
      rows.push_back(row.index);
      for (const Tag::Kid& cell : tags_.all[row.index].kids) {
        if (cell.is_tag()) width = std::max(width, nodes_[cell.index].column + tags_.all[cell.index].columns);
      }
    }
    for (const uint32_t row : rows) {
      size_t column = 0;
      for (const Tag::Kid& cell : std::exchange(tags_.all[row].kids, {})) {
        for (; cell.is_tag() && column < nodes_[cell.index].column; ++column) add("TD", row, {});
        tags_.all[row].kids.push_back(cell);
        column += cell.is_tag() ? tags_.all[cell.index].columns : 0;
      }
      for (; column < width; ++column) add("TD", row, {});
    }
  }

  // By its caption or else the heading above it, and then the words in it.
  void describe(uint32_t figure) {
    std::string& words = tags_.all[figure].alternative;
    const uint32_t parent = tags_.all[figure].parent;
    if (nodes_[parent].role != Role::figure && !words.empty()) return;
    const Tag::Kid& last = tags_.all[parent].kids.back();
    const bool has_caption = last.is_tag() && nodes_[last.index].role == Role::caption;
    words =
        nodes_[has_caption ? last.index : nodes_[figure].heading].words + (words.empty() ? "" : ": ") + words;
  }

  const page::Volume& volume_;
  Tags tags_;
  std::vector<Node> nodes_;
  std::vector<Passage> passages_;  // how many each page has
  std::unordered_map<Key, uint32_t, KeyHash> known_;
  Key last_key_;
  uint32_t last_tag_ = 0, current_ = 0, heading_ = 0;
  size_t page_ = 0;
  std::vector<int> open_levels_;
};

}  // namespace

Tags tags_of(const page::Volume& volume) { return Tagger(volume).read(); }

}  // namespace muster::output
