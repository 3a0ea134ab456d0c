#include "html/html.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/overloaded.h"
#include "base/strings.h"
#include "html/blocks.h"
#include "html/text.h"

namespace muster::html {
namespace {

constexpr Length whole_width = 150_mm, column_width = 88_mm;

// The page may run its own script and style, and fetch nothing.
constexpr std::string_view policy =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; base-uri "
    "'none'";

// Sheets to tape together are no use on a screen that shows the same map whole.
bool is_needless(const doc::Document& document, const Site& site) {
  return std::holds_alternative<doc::Tiled>(document.body) &&
         std::ranges::any_of(site.documents, [&](const doc::Document* other) {
           const auto* tiled = std::get_if<doc::Tiled>(&other->body);
           return other != &document && other->span == document.span &&
                  (tiled == nullptr || tiled->is_poster);
         });
}

class SiteWriter {
 public:
  explicit SiteWriter(const Site& site) : site_(site), out_(site) {}

  output::File write() {
    for (size_t i = 0; i < site_.documents.size(); ++i) {
      out_.begin_document(i);
      if (!is_needless(out_.document(), site_)) write_document(out_.document());
    }
    const std::string documents = out_.take();
    write_head();
    write_bar();
    out_ << "<main>\n";
    write_contents();
    out_ << documents << "</main>\n";
    write_dialog();
    out_ << R"(<svg class="shared" aria-hidden="true"><defs>)" << out_.svg().definitions()
         << "</defs></svg>\n<script>\n"
         << own_file("page.js") << "</script>\n</body>\n</html>\n";
    return {.name = "index.html", .bytes = out_.take(), .words = out_.take_words()};
  }

 private:
  struct Chapter {
    std::string id, name;
    std::vector<Listing> listings;
  };

  std::string own_file(const std::string& name) const {
    const std::string path = "layouts/html/" + name;
    const std::optional<host::Bytes> bytes = site_.own.read(path);
    if (!bytes)
      throw Error(Code::output, {}, fmt::format("Muster's own file '{}' is missing", path),
                  "install Muster again");
    return std::string(bytes->view);
  }

  // A document's name starts with the kit's title, which the page has said already.
  std::string short_name(const doc::Document& document) const {
    const std::string prefix = site_.title + ": ";
    return document.name.starts_with(prefix) ? document.name.substr(prefix.size()) : document.name;
  }

  void write_head() {
    const theme::Palette& colours = site_.theme.colours;
    const doc::Document& last = *site_.documents.back();
    out_ << "<!doctype html>\n<html" << attribute("lang", last.language)
         << (site_.right_to_left ? R"( dir="rtl">)" : ">") << "\n<head>\n<meta charset=\"utf-8\">\n"
         << R"(<meta name="viewport" content="width=device-width, initial-scale=1">)"
         << "\n"
         << R"(<meta http-equiv="Content-Security-Policy" content=")" << policy << "\">\n<title>";
    out_.text(site_.audience.empty() ? site_.title : site_.title + " · " + site_.audience);
    out_.part_words();
    out_ << "</title>\n<style>\n"
         << fmt::format(":root{{--ink:{};--muted:{};--rule:{};--tint:{};{}}}\n",
                        output::css_colour(readable_on(colours.tint, colours.ink)),
                        output::css_colour(readable_on(colours.tint, colours.muted)),
                        output::css_colour(colours.rule), output::css_colour(colours.tint),
                        accent_style(site_.theme, site_.accent))
         << own_file("page.css") << "</style>\n</head>\n<body"
         << attribute("data-kit", site_.title + "/" + site_.audience) << ">\n";
  }

  void write_bar() {
    const Words& words = site_.words;
    out_ << R"(<header class="top"><h1><span>)" << escaped(site_.title) << "</span>"
         << (site_.audience.empty() ? "" : " <small>" + escaped(site_.audience) + "</small>")
         << R"(</h1><a href="#contents">)" << escaped(words.contents) << R"(</a><button id="find" hidden>)"
         << escaped(words.search) << "</button></header>\n";
  }

  void write_contents() {
    out_ << R"(<nav id="contents" aria-labelledby="listed"><h2 id="listed">)" << escaped(site_.words.contents)
         << "</h2><ul>\n";
    for (const Chapter& chapter : chapters_) {
      out_ << fmt::format(R"(<li><a href="#{}">{}</a>)", chapter.id, escaped(chapter.name));
      if (chapter.listings.size() > 1) {
        out_ << "<ul>";
        for (const Listing& listing : chapter.listings) {
          out_ << fmt::format(
              R"(<li class="level{}"><a href="#{}">{}</a></li>)", listing.level, listing.id,
              escaped(listing.number.empty() ? listing.words : listing.number + "\u2002" + listing.words));
        }
        out_ << "</ul>";
      }
      out_ << "</li>\n";
    }
    out_ << "</ul></nav>\n";
  }

  void write_dialog() {
    const Words& words = site_.words;
    const std::string close = R"(<button class="close">)" + escaped(words.close) + "</button>";
    out_ << R"(<dialog id="search")" << attribute("aria-label", words.search)
         << R"(><div class="head"><input type="search")" << attribute("aria-label", words.search)
         << attribute("placeholder", words.search) << ">" << close << R"(</div><p role="status")"
         << attribute("data-none", words.not_found) << "></p><ul></ul></dialog>\n"
         << R"(<dialog id="term")" << attribute("aria-label", words.notes) << "><div></div>" << close
         << "</dialog>\n"
         << R"(<template id="enlarge"><button aria-pressed="false">)" << escaped(words.enlarge)
         << "</button></template>\n";
  }

  void write_line(const doc::Text& text, std::string_view style, BlockWriter& blocks) {
    if (text.empty()) return;
    out_ << "<p" << attribute("class", style) << ">";
    blocks.write_text(text);
    out_ << "</p>";
  }

  void write_document(const doc::Document& document) {
    Chapter chapter{out_.place({}), short_name(document)};
    // A side's own version of something is told from the public one by its tag.
    if (std::ranges::count(chapters_, chapter.name, &Chapter::name) > 0)
      chapter.name += " · " + doc::plain_text(document.tag);
    BlockWriter blocks(out_, chapter.name);
    out_ << "<article" << attribute("id", chapter.id) << out_.label("data-name", chapter.name)
         << attribute("style",
                      accent_style(site_.theme, document.accent.value_or(site_.theme.colours.accent)))
         << "><header><h2>";
    const bool has_own_title = !document.title.empty() && doc::plain_text(document.title) != site_.title;
    blocks.write_text(has_own_title ? document.title : chapter.name);
    out_ << "</h2>";
    if (has_own_title || doc::plain_text(document.tag) != chapter.name)
      write_line(document.tag, "tag", blocks);
    write_line(document.subtitle, "lead", blocks);
    write_line(document.byline, "note", blocks);
    out_ << "</header>\n";
    write_body(document, blocks);
    write_line(document.footer_note, "caption", blocks);
    if (blocks.has_fields()) {
      out_ << R"(<button class="clear" hidden)" << attribute("data-ask", site_.words.clear_all) << ">"
           << escaped(site_.words.clear) << "</button>";
    }
    out_ << "</article>\n";
    chapter.listings = blocks.listings();
    chapters_.push_back(std::move(chapter));
  }

  static void write_cover(const doc::PageArt& cover, BlockWriter& blocks) {
    constexpr Size small_page{99_mm, 140_mm};
    if (cover)
      blocks.write_blocks({doc::Figure{.drawing = std::make_shared<const doc::Drawing>(cover(small_page))}},
                          whole_width);
  }

  void write_body(const doc::Document& document, BlockWriter& blocks) {
    std::visit(Overloaded{[&](const doc::Flow& flow) {
                            write_cover(flow.cover, blocks);
                            blocks.write_blocks(flow.content, flow.columns > 1 ? column_width : whole_width);
                            write_cover(flow.back_cover, blocks);
                          },
                          [&](const doc::Fitted& fitted) {
                            for (const doc::Blocks& block : fitted.blocks)
                              blocks.write_blocks(block, column_width);
                          },
                          [&](const doc::Pieces& pieces) { write_pieces(pieces); },
                          [&](const doc::Tiled& tiled) {
                            blocks.write_blocks(
                                {doc::Figure{.drawing = tiled.drawing, .legend = tiled.legend}}, whole_width);
                          }},
               document.body);
  }

  // Each face once, with how many there are of it. A back that several share follows the last of them.
  void write_pieces(const doc::Pieces& pieces) {
    constexpr double pixels_to_a_point = 1.3;
    const auto write_face = [&](const doc::Drawing& face, const std::string& name,
                                const std::string& caption) {
      out_ << "<figure>";
      write_drawing(
          out_, face, name,
          fmt::format("width:{}px", output::css_number(face.size.width.pt() * pixels_to_a_point, 0)),
          site_.words.picture);
      out_ << (caption.empty() ? "" : R"(<figcaption class="caption">)" + escaped(caption) + "</figcaption>")
           << "</figure>\n";
    };
    out_ << (pieces.shape == PieceShape::round         ? R"(<div class="pieces round">)"
             : pieces.shape == PieceShape::hex         ? R"(<div class="pieces hex">)"
             : pieces.shape == PieceShape::pointy_hex  ? R"(<div class="pieces pointy">)"
             : pieces.kind == doc::Pieces::Kind::tools ? R"(<div class="pieces tools">)"
                                                       : R"(<div class="pieces">)");
    const std::vector<doc::Piece>& all = pieces.pieces;
    for (size_t i = 0; i < all.size(); ++i) {
      if (all[i].count > 0)
        write_face(*all[i].front, {}, all[i].count > 1 ? fmt::format("×\u00A0{}", all[i].count) : "");
      if (all[i].back && (i + 1 == all.size() || all[i + 1].back != all[i].back))
        write_face(*all[i].back, {}, out_.document().words.backs);
    }
    out_ << "</div>\n";
  }

  const Site& site_;
  Markup out_;
  std::vector<Chapter> chapters_;
};

}  // namespace

output::File write_site(const Site& site) { return SiteWriter(site).write(); }

}  // namespace muster::html
