#include "output/pdf/structure.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/utf8.h"

namespace muster::output {
namespace {

std::string text_literal(std::string_view text) {
  constexpr size_t most_bytes = 8000;
  size_t end = 0;
  while (end < std::min(text.size(), most_bytes)) next_character(text, end);
  return "<" + hex_of(pdf_text(text.substr(0, end))) + ">";
}

// A sheet that several aids share goes by the first of them.
const std::string& title_of(const BoundPart& part) {
  const std::vector<page::Anchor>& anchors = part.drawn->pages[0]->marks.anchors;
  return part.volume->title.empty() && !anchors.empty() ? anchors[0].bookmark : part.volume->title;
}

// The tags of one part, as objects that are numbered from `first` on.
class PartStructure {
 public:
  PartStructure(const BoundPart& part, int first) : part_(part), tags_(part.drawn->tags), first_(first) {
    for (const PdfReference page : part.pages) page_numbers_.push_back(HaruFile::number_of(page));
  }

  // Each page's array leads from its marked content back to the tags.
  void add_objects(int parent, PackedObjects& objects) const {
    for (size_t n = 0; n < tags_.size(); ++n)
      write(n, n == 0 ? parent : first_ + static_cast<int>(tags_[n].parent), objects.next());
    std::vector<std::vector<int>> owners(part_.pages.size());
    for (size_t page = 0; page < owners.size(); ++page) owners[page].resize(contents_of(page).size());
    for (size_t n = 0; n < tags_.size(); ++n) {
      for (const Tag::Kid& kid : tags_[n].kids) {
        for_each_content(kid, [&](size_t id) { owners[kid.index][id] = first_ + static_cast<int>(n); });
      }
    }
    for (const std::vector<int>& page : owners) {
      std::string& out = objects.next() += '[';
      for (const int owner : page) add_reference(out, owner);
      out += ']';
    }
  }

  int array_of(size_t page) const { return first_ + static_cast<int>(tags_.size() + page); }
  int end() const { return array_of(part_.pages.size()); }

 private:
  static void add_number(std::string& out, size_t number) {
    const fmt::format_int digits(number);
    out.append(digits.data(), digits.size()) += ' ';
  }
  static void add_reference(std::string& out, int number) {
    add_number(out, number);
    out += "0 R ";
  }

  const std::vector<Passage>& contents_of(size_t page) const {
    return part_.drawn->pages[page]->marks.contents;
  }

  template <typename Visit>
  void for_each_content(const Tag::Kid& kid, const Visit& visit) const {
    if (kid.is_tag()) return;
    const std::vector<Passage>& contents = contents_of(kid.index);
    const auto [begin, end] = std::equal_range(contents.begin(), contents.end(), kid.passage);
    for (auto content = begin; content != end; ++content) visit(content - contents.begin());
  }

  void write(size_t number, int parent, std::string& out) const {
    const Tag& tag = tags_[number];
    out.append("<</S/").append(tag.type).append("/P ");
    add_reference(out, parent);
    const auto own_page = std::find_if_not(tag.kids.begin(), tag.kids.end(), std::mem_fn(&Tag::Kid::is_tag));
    if (own_page != tag.kids.end()) add_reference(out += "/Pg ", page_numbers_[own_page->index]);
    out += "/K[";
    for (const Tag::Kid& kid : tag.kids) {
      if (kid.is_tag()) add_reference(out, first_ + static_cast<int>(kid.index));
      for_each_content(kid, [&](size_t id) {
        if (kid.index == own_page->index) return add_number(out, id);
        out += fmt::format("<</Type/MCR/Pg {} 0 R/MCID {}>>", page_numbers_[kid.index], id);
      });
    }
    out += ']';
    const bool is_head = std::string_view(tag.type) == "TH";
    if (is_head || tag.columns > 1) {
      out += is_head ? "/A<</O/Table/Scope/Column" : "/A<</O/Table";
      if (tag.columns > 1) add_number(out += "/ColSpan ", tag.columns);
      out += ">>";
    }
    if (!tag.alternative.empty()) out += "/Alt" + text_literal(tag.alternative);
    if (number == 0) out += "/T" + text_literal(title_of(part_));
    out += ">>";
  }

  const BoundPart& part_;
  const std::vector<Tag>& tags_;
  int first_;
  std::vector<int> page_numbers_;
};

// In a pack, a page is called by its part and the number that is printed on it: "Rules 3". Blanks have no
// label.
PdfEntries page_labels(const Binding& binding, bool is_pack) {
  PdfArray ranges;
  size_t next = 0;
  for (const BoundPart& part : binding.parts) {
    const std::string& title = title_of(part);
    const size_t colon = title.find(": ");
    const std::string name = is_pack ? title.substr(colon == std::string::npos ? 0 : colon + 2) + " " : "";
    for (size_t n = 0; n < part.places.size(); next = part.places[n++] + 1) {
      const bool follows_blank = part.places[n] > next;
      if (follows_blank)
        ranges.insert(ranges.end(), {static_cast<int>(next), PdfEntries{{"P", std::string("-")}}});
      if (n > 0 && !follows_blank) continue;
      PdfEntries style = {{"S", PdfName{"D"}}, {"St", static_cast<int>(n + 1)}};
      if (is_pack) style.emplace_back("P", pdf_text(name));
      ranges.insert(ranges.end(), {static_cast<int>(part.places[n]), std::move(style)});
    }
  }
  return {{"Nums", std::move(ranges)}};
}

}  // namespace

// There are hundreds of tags to a page, so they are written as text and packed, and never become the
// library's objects.
PdfEntries add_structure(const Binding& binding, bool is_pack, HaruFile& file) {
  const PdfReference root = file.add_dictionary({{"Type", PdfName{"StructTreeRoot"}}});
  PackedObjects objects(file.next_number());
  const int document = objects.first(), parent_tree = document + 1;
  std::vector<PartStructure> parts;
  std::string kids, arrays;
  int key = 0;
  for (const BoundPart& part : binding.parts) {
    const int first = parts.empty() ? parent_tree + 1 : parts.back().end();
    parts.emplace_back(part, first);
    kids += fmt::format("{} 0 R ", first);
    for (size_t page = 0; page < part.pages.size(); ++page, ++key) {
      file.extend(part.pages[page], {{"StructParents", key}});
      arrays += fmt::format("{} {} 0 R ", key, parts.back().array_of(page));
    }
  }
  objects.next() += fmt::format("<</S/Document/P {} 0 R/K[{}]>>", HaruFile::number_of(root), kids);
  objects.next() += fmt::format("<</Nums[{}]>>", arrays);
  for (const PartStructure& part : parts) part.add_objects(document, objects);
  file.add_packed(root,
                  fmt::format("/K {} 0 R/ParentTree {} 0 R/ParentTreeNextKey {}", document, parent_tree, key),
                  std::move(objects));
  return {{"StructTreeRoot", root},
          {"MarkInfo", PdfEntries{{"Marked", true}}},
          {"PageLabels", page_labels(binding, is_pack)}};
}

}  // namespace muster::output
