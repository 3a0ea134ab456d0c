// Reads files back with other people's programs.
#pragma once

#include "art/gallery.h"
#include "output/output.h"
#include "output/raster.h"
#include "support/printing.h"

namespace muster::test {

class Pdf {
 public:
  explicit Pdf(const std::string& bytes) : path_(scratch_.write("file.pdf", bytes).string()) {}

  // The file's path goes between the two.
  std::string read_with(const std::string& before, const std::string& after = "") const {
    return tool_output(before + " " + path_ + " " + after);
  }
  std::string text() const { return read_with("pdftotext", "-"); }
  // Every object and drawing operator, uncompressed.
  std::string source() const { return read_with("qpdf --qdf --object-streams=disable", "-"); }
  // Rows of samples at 100 dpi, with no header, from one of Ghostscript's raw devices.
  std::string samples(const std::string& device, int page = 1) const {
    const std::string number = std::to_string(page);
    const std::string picture =
        read_with("gs -q -dSAFER -dBATCH -dNOPAUSE -dUseTrimBox -r100 -sOutputFile=- -dFirstPage=" + number +
                  " -dLastPage=" + number + " -sDEVICE=" + device);
    return picture.substr(picture.find("ENDHDR\n") + 7);
  }

 private:
  Scratch scratch_;
  std::string path_;
};

using Files = std::map<std::string, std::string>;

inline Files exported(output::Exporter& exporter, const output::Pages& pages, const output::Options& options,
                      Diagnostics& diagnostics) {
  Files files;
  output::Cache cache(system::machine());
  exporter(
      pages, options, cache, [&](output::File file) { files[file.name] = std::move(file.bytes); },
      diagnostics);
  return files;
}

inline std::shared_ptr<const page::Volume> shared(page::Volume volume) {
  return std::make_shared<const page::Volume>(std::move(volume));
}

// Any finding at all fails the test.
inline Files exported(output::Exporter& exporter, const output::Pages& pages,
                      const output::Options& options = {}) {
  Diagnostics diagnostics;
  Files files = exported(exporter, pages, options, diagnostics);
  for (const Diagnostic& finding : diagnostics.all()) ADD_FAILURE() << render(finding);
  return files;
}

inline output::Pages alone(page::Volume volume, std::string stem = "file") {
  return {std::move(stem), {shared(std::move(volume))}};
}

inline std::string home_pdf(page::Volume volume) {
  return exported(output::write_pdf, alone(std::move(volume))).at("file.pdf");
}

inline std::shared_ptr<const page::Image> load_image(const page::Asset& file) {
  return art::Gallery(system::machine().svg).load(file, {});
}

inline page::Asset png_asset(int side, uint32_t pixel) {
  return asset(
      "flat.png",
      output::encode_png({side, side, std::vector<uint32_t>(static_cast<size_t>(side) * side, pixel)}, 0));
}

inline doc::Document sample_rules() {
  using namespace doc;
  const Panel sheet{
      .content = {Track{.count = 3}}, .kind = Panel::Kind::framed, .title = "Sheet", .icon = "cavalry"};
  Document document = flowing(
      {Heading{.text = "Firing", .anchor = "firing"},
       Paragraph{prose + linked("Firing", "#firing") + linked(" web", "https://example.org/é") +
                 linked(" file", "file:///x")},
       Heading{.text = "Мораль", .level = 2}, Panel{.content = {Paragraph{"Отряд офицер Όταν 12″ ≤ ½"}}},
       sheet, Panel{.content = {Image{svg_asset(R"(<circle cx="48" cy="48" r="40" fill="#a33"/>)")}}},
       Image{.file = png_asset(320, 0xFF4070A0), .width = 0.1}});
  document.name = "Règles";
  return document;
}

inline doc::Document sample_deck(int cards) {
  doc::Pieces pieces;
  const auto back = card_face("back", "Back");
  for (int n = 0; n < cards; ++n)
    pieces.pieces.push_back({"Card " + std::to_string(n), card_face("card", "Card " + std::to_string(n)),
                             back, n == 0 ? 2U : 1U});
  return {.name = "Deck", .body = pieces};
}

}  // namespace muster::test
