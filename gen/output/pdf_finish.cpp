#include "output/pdf_finish.h"

#include <fmt/format.h>

#define POINTERHOLDER_TRANSITION 4
#include <qpdf/Pl_String.hh>
#include <qpdf/QPDF.hh>
#include <qpdf/QPDFWriter.hh>

#include "base/diagnostic.h"
#include "base/strings.h"

namespace muster::output {
namespace {

using Object = QPDFObjectHandle;

Object pdf_name(const char* name) { return Object::newName(name); }
Object pdf_number(Length length) { return Object::newReal(length.pt(), 2); }
Object pdf_dictionary(const std::map<std::string, Object>& entries) { return Object::newDictionary(entries); }

std::string percent_encoded(const std::string& target) {
  std::string ascii;
  for (const unsigned char c : target)
    ascii += c > ' ' && c < 0x7F ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  return ascii;
}

class Finisher {
 public:
  Finisher(QPDF& pdf, const page::Volume& volume) : pdf_(pdf), volume_(volume), pages_(pdf.getAllPages()) {}

  void finish() {
    for (size_t index = 0; index < volume_.pages.size(); ++index) gather(index);
    for (const auto& [index, link] : links_) add_link(index, link);
    Object root = pdf_.getRoot();
    root.replaceKey("/Lang", Object::newUnicodeString(volume_.language));
    root.replaceKey("/ViewerPreferences", Object::parse("<< /PrintScaling /None /DisplayDocTitle true >>"));
    if (!bookmarks_.empty()) {
      Object outline = pdf_.makeIndirectObject(pdf_dictionary({{"/Type", pdf_name("/Outlines")}}));
      size_t next = 0;
      outline.replaceKey("/Count", Object::newInteger(add_bookmarks(outline, 0, next)));
      root.replaceKey("/Outlines", outline);
    }
    if (!fields_.empty())
      root.replaceKey("/AcroForm", pdf_dictionary({{"/Fields", Object::newArray(fields_)}}));
    const Object about = pdf_dictionary(
        {{"/Title", Object::newUnicodeString(volume_.title)}, {"/Creator", Object::newString("Muster")}});
    pdf_.getTrailer().replaceKey("/Info", pdf_.makeIndirectObject(about));
  }

 private:
  struct Place {
    size_t page = 0;
    Point at;
  };

  void gather(size_t index) {
    page::for_each_item(volume_.pages[index].items,
                        [&](const page::Item& item, const page::Transform& transform) {
                          if (const auto* anchor = std::get_if<page::Anchor>(&item)) {
                            const Place place{index, transform.apply(anchor->at)};
                            anchors_.emplace(anchor->name, place);
                            if (!anchor->bookmark.empty()) bookmarks_.emplace_back(anchor, place);
                          } else if (const auto* link = std::get_if<page::Link>(&item)) {
                            links_.emplace_back(index, page::Link{transform.apply(link->box), link->target});
                          } else if (const auto* tick = std::get_if<page::TickBox>(&item)) {
                            add_tick_box(index, transform.apply(tick->box));
                          }
                        });
  }

  Object destination(const Place& place) const {
    const Length top = volume_.pages[place.page].size.height - place.at.y + 6_pt;
    return Object::newArray(
        {pages_[place.page], pdf_name("/XYZ"), pdf_number(place.at.x), pdf_number(top), Object::newNull()});
  }

  Object annotate(size_t index, const Rect& box, const char* subtype, std::map<std::string, Object> entries) {
    const Length height = volume_.pages[index].size.height;
    entries["/Type"] = pdf_name("/Annot");
    entries["/Subtype"] = pdf_name(subtype);
    entries["/Rect"] = Object::newArray({pdf_number(box.x), pdf_number(height - box.bottom()),
                                         pdf_number(box.right()), pdf_number(height - box.y)});
    Object annotation = pdf_.makeIndirectObject(pdf_dictionary(entries));
    if (!pages_[index].hasKey("/Annots")) pages_[index].replaceKey("/Annots", Object::newArray());
    pages_[index].getKey("/Annots").appendItem(annotation);
    return annotation;
  }

  void add_link(size_t index, const page::Link& link) {
    std::map<std::string, Object> entries = {{"/Border", Object::parse("[0 0 0]")}};
    if (is_web_address(link.target)) {
      entries["/A"] = pdf_dictionary(
          {{"/S", pdf_name("/URI")}, {"/URI", Object::newString(percent_encoded(link.target))}});
    } else if (link.target.starts_with('#') && anchors_.contains(link.target.substr(1))) {
      entries["/Dest"] = destination(anchors_[link.target.substr(1)]);
    } else {
      return;
    }
    annotate(index, link.box, "/Link", std::move(entries));
  }

  Object appearance(const std::string& drawing) {
    Object stream = Object::newStream(&pdf_, drawing);
    stream.replaceDict(
        Object::parse("<< /Type /XObject /Subtype /Form /BBox [0 0 10 10] /Resources << >> >>"));
    return stream;
  }

  // The box itself is on the page, and an unticked field draws nothing, so the sheet prints as it would
  // without.
  void add_tick_box(size_t index, const Rect& box) {
    if (fields_.empty()) {
      const Object cross = appearance("0 G 1.1 w 1 J 2 2 m 8 8 l 2 8 m 8 2 l S");
      tick_looks_ = pdf_.makeIndirectObject(
          pdf_dictionary({{"/N", pdf_dictionary({{"/Yes", cross}, {"/Off", appearance("")}})}}));
    }
    constexpr int printed = 4;
    fields_.push_back(annotate(index, box, "/Widget",
                               {{"/FT", pdf_name("/Btn")},
                                {"/T", Object::newString(fmt::format("box{}", fields_.size() + 1))},
                                {"/F", Object::newInteger(printed)},
                                {"/P", pages_[index]},
                                {"/V", pdf_name("/Off")},
                                {"/AS", pdf_name("/Off")},
                                {"/AP", tick_looks_}}));
  }

  // Takes the bookmarks from `next` on that are deeper than `level`, and returns how many are the parent's
  // own.
  int add_bookmarks(Object parent, int level, size_t& next) {
    int count = 0;
    for (Object previous; next < bookmarks_.size() && bookmarks_[next].first->level > level; ++count) {
      const auto& [anchor, place] = bookmarks_[next++];
      Object entry =
          pdf_.makeIndirectObject(pdf_dictionary({{"/Title", Object::newUnicodeString(anchor->bookmark)},
                                                  {"/Parent", parent},
                                                  {"/Dest", destination(place)}}));
      if (const int children = add_bookmarks(entry, anchor->level, next))
        entry.replaceKey("/Count", Object::newInteger(-children));
      if (count == 0) {
        parent.replaceKey("/First", entry);
      } else {
        previous.replaceKey("/Next", entry);
        entry.replaceKey("/Prev", previous);
      }
      parent.replaceKey("/Last", entry);
      previous = entry;
    }
    return count;
  }

  QPDF& pdf_;
  const page::Volume& volume_;
  std::vector<Object> pages_;
  std::map<std::string, Place> anchors_;
  std::vector<std::pair<const page::Anchor*, Place>> bookmarks_;
  std::vector<std::pair<size_t, page::Link>> links_;
  std::vector<Object> fields_;
  Object tick_looks_;
};

void open_drawn(QPDF& pdf, const DrawnVolume& part) {
  pdf.setSuppressWarnings(true);
  pdf.processMemoryFile("pages", part.bytes.data(), part.bytes.size());
}

void append_blank_page(QPDF& pdf) {
  Object last = pdf.getAllPages().back();
  pdf.addPage(pdf.makeIndirectObject(pdf_dictionary({{"/Type", pdf_name("/Page")},
                                                     {"/MediaBox", last.getKey("/MediaBox").shallowCopy()},
                                                     {"/Resources", Object::newDictionary()}})),
              false);
}

void append_part(QPDF& pdf, const DrawnVolume& part) {
  if (page::needs_blank_before(*part.volume, pdf.getAllPages().size())) append_blank_page(pdf);
  QPDF source;
  open_drawn(source, part);
  // The streams must outlive the source.
  source.setImmediateCopyFrom(true);
  for (const Object& page : source.getAllPages()) pdf.addPage(page, false);
}

}  // namespace

std::string finish_pdf(const page::Volume& volume, const std::vector<DrawnVolume>& parts) {
  try {
    QPDF pdf;
    open_drawn(pdf, parts.at(0));
    for (size_t index = 1; index < parts.size(); ++index) append_part(pdf, parts[index]);
    Finisher(pdf, volume).finish();
    std::string bytes;
    Pl_String output("finished", nullptr, bytes);
    QPDFWriter writer(pdf);
    writer.setOutputPipeline(&output);
    writer.setMinimumPDFVersion("1.6");
    writer.setDecodeLevel(qpdf_dl_none);
    writer.setObjectStreamMode(qpdf_o_generate);
    writer.setDeterministicID(true);
    writer.write();
    return bytes;
  } catch (const std::runtime_error& error) {
    throw Error(Code::output, {},
                fmt::format("'{}' could not be written as a PDF: {}", volume.title, error.what()));
  }
}

}  // namespace muster::output
