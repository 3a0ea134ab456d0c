#include "output/pdf/navigation.h"

#include <fmt/format.h>

#include <cmath>

#include "base/strings.h"

namespace muster::output {
namespace {

// A viewer shows a little of what is above a destination.
constexpr Length headroom = 6_pt;

struct Destination {
  PdfReference page;
  Length left, top;  // from the bottom left corner

  PdfArray array() const { return {page, PdfName{"XYZ"}, left.pt(), top.pt(), nullptr}; }
};

struct Bookmark {
  std::string_view title;
  int level = 1;
  Destination destination;
};

std::string percent_encoded(const std::string& target) {
  std::string ascii;
  for (const unsigned char c : target)
    ascii += c > ' ' && c < 0x7F ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  return ascii;
}

PdfArray rectangle_on(const DrawnPage& page, const Rect& box) {
  const Length height = page.size.height;
  return {box.x.pt(), (height - box.bottom()).pt(), box.right().pt(), (height - box.y).pt()};
}

PdfStream tick_appearance(std::string_view drawing) {
  return compressed_stream(drawing, {{"Type", PdfName{"XObject"}},
                                     {"Subtype", PdfName{"Form"}},
                                     {"BBox", PdfArray{0, 0, 10, 10}},
                                     {"Resources", PdfEntries()}});
}

class Navigator {
 public:
  explicit Navigator(HaruFile& file) : file_(file) {}

  void add_part(const BoundPart& part, bool is_pack) {
    const auto& pages = part.drawn->pages;
    if (is_pack && !part.volume->title.empty())
      bookmarks_.push_back({part.volume->title, 1, {part.pages[0], {}, pages[0]->size.height + headroom}});
    anchors_.clear();
    for (size_t n = 0; n < pages.size(); ++n) {
      for (const page::Anchor& anchor : pages[n]->marks.anchors) {
        const Destination place{part.pages[n], anchor.at.x, pages[n]->size.height - anchor.at.y + headroom};
        anchors_.emplace(anchor.name, place);
        if (!anchor.bookmark.empty())
          bookmarks_.push_back({anchor.bookmark, anchor.level + (is_pack ? 1 : 0), place});
      }
    }
    for (size_t n = 0; n < pages.size(); ++n) {
      PdfArray annotations = add_tick_boxes(*pages[n], part.pages[n]);
      for (const page::Link& link : pages[n]->marks.links) add_link(link, *pages[n], annotations);
      if (!annotations.empty()) file_.extend(part.pages[n], {{"Annots", std::move(annotations)}});
    }
  }

  PdfEntries finish() {
    PdfEntries catalogue;
    if (!bookmarks_.empty()) {
      const PdfReference outline = file_.add_dictionary({{"Type", PdfName{"Outlines"}}});
      size_t next = 0;
      file_.extend(outline, {{"Count", add_bookmarks(outline, 0, next)}});
      catalogue.emplace_back("Outlines", outline);
    }
    if (!fields_.empty()) catalogue.emplace_back("AcroForm", PdfEntries{{"Fields", fields_}});
    return catalogue;
  }

 private:
  void add_link(const page::Link& link, const DrawnPage& page, PdfArray& annotations) {
    PdfEntries entries = {{"Rect", rectangle_on(page, link.box)}};
    const auto anchor = link.target.starts_with('#') ? anchors_.find(std::string_view(link.target).substr(1))
                                                     : anchors_.end();
    if (anchor != anchors_.end()) {
      entries.emplace_back("Dest", anchor->second.array());
    } else if (is_web_address(link.target)) {
      entries.emplace_back("A", PdfEntries{{"S", PdfName{"URI"}}, {"URI", percent_encoded(link.target)}});
    } else {
      return;
    }
    annotations.emplace_back(file_.add_dictionary(entries, "/Type/Annot/Subtype/Link/Border[0 0 0]"));
  }

  // The box itself is on the page, and an unticked field draws nothing, so the sheet prints as it would
  // without. A page's boxes are the children of one field, which keeps the form's own list short.
  PdfArray add_tick_boxes(const DrawnPage& page, PdfReference sheet) {
    if (page.marks.tick_boxes.empty()) return {};
    if (fields_.empty()) {
      const PdfEntries states = {{"Yes", tick_appearance("0 G 1.1 w 1 J 2 2 m 8 8 l 2 8 m 8 2 l S")},
                                 {"Off", tick_appearance("")}};
      appearances_ = file_.add_dictionary({{"N", states}});
    }
    const PdfReference parent = file_.add_dictionary({{"T", fmt::format("sheet{}", fields_.size() + 1)}});
    fields_.emplace_back(parent);
    // The flag 4 has it printed.
    constexpr const char* unticked = "/Type/Annot/Subtype/Widget/FT/Btn/F 4/V/Off/AS/Off";
    const PdfEntries common = {{"P", sheet}, {"Parent", parent}, {"AP", appearances_}};
    PdfArray boxes;
    for (const Rect& box : page.marks.tick_boxes) {
      const PdfReference field = file_.add_dictionary(common, unticked);
      file_.extend(field, {{"T", fmt::format("box{}", boxes.size() + 1)}, {"Rect", rectangle_on(page, box)}});
      boxes.emplace_back(field);
    }
    file_.extend(parent, {{"Kids", boxes}});
    return boxes;
  }

  // Takes the bookmarks from `next` on that are deeper than `level`, and returns how many are the parent's
  // own.
  int add_bookmarks(PdfReference parent, int level, size_t& next) {
    int count = 0;
    PdfReference previous;
    for (; next < bookmarks_.size() && bookmarks_[next].level > level; ++count) {
      const Bookmark& bookmark = bookmarks_[next++];
      const PdfReference entry = file_.add_dictionary(
          {{"Title", pdf_text(bookmark.title)}, {"Parent", parent}, {"Dest", bookmark.destination.array()}});
      if (const int children = add_bookmarks(entry, bookmark.level, next))
        file_.extend(entry, {{"Count", -children}});
      file_.extend(count == 0 ? parent : previous, {{count == 0 ? "First" : "Next", entry}});
      if (count > 0) file_.extend(entry, {{"Prev", previous}});
      previous = entry;
    }
    if (count > 0) file_.extend(parent, {{"Last", previous}});
    return count;
  }

  HaruFile& file_;
  std::map<std::string_view, Destination> anchors_;  // of the part in hand
  std::vector<Bookmark> bookmarks_;
  PdfArray fields_;
  PdfReference appearances_;
};

}  // namespace

PdfEntries add_navigation(const Binding& binding, bool is_pack, HaruFile& file) {
  Navigator navigator(file);
  for (const BoundPart& part : binding.parts) navigator.add_part(part, is_pack);
  return navigator.finish();
}

}  // namespace muster::output
