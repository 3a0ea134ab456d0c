// Covers: of a book, and of a pack that holds secrets.
#include "aids/covers.h"

#include "aids/cover_art.h"
#include "aids/makers.h"
#include "aids/quotes.h"

namespace muster::aids {
namespace {

struct Fact {
  std::string label;
  doc::Text value;
};

std::vector<Fact> facts_of(Composer& composer) {
  const game::Kit& kit = composer.kit();
  const game::Words& words = composer.words();
  std::vector<Fact> facts = {{words.players, composer.text(kit.players)},
                             {words.time, composer.text(kit.time)},
                             {words.table, composer.text(kit.table)}};
  std::erase_if(facts, [](const Fact& fact) { return fact.value.empty(); });
  return facts;
}

// Art above, words on a ground of its colour, and facts along the foot.
struct CoverDesign {
  BoxArt art;
  double art_share = 0;  // of the page's height
  doc::Blocks words;
  std::vector<Fact> facts;
  game::Name emblem;
  doc::Colour colour;
  bool fills = true;
  bool is_on_white = false;  // its words are, to spare the ink of a home printer
  doc::Align align = doc::Align::centre;
  Span span;
  std::string credit;  // for its emblem
};

class CoverDrawer {
 public:
  CoverDrawer(const CoverDesign& design, Size page)
      : design_(design),
        page_(page),
        scale_(std::min(page.width / 210_mm, page.height / 270_mm)),
        margin_(18_mm * scale_),
        is_reversed_(design.fills && !design.is_on_white),
        ground_(is_reversed_ ? page::mix(design.colour, page::black, 0.3) : page::white),
        ink_(page::legible_on(ground_, design.colour)) {}

  doc::Drawing draw() && {
    const Rect sheet = with_page_bleed(page_);
    const Length join = page_.height * design_.art_share;
    if (is_reversed_) marks_.emplace_back(doc::Shape{doc::Path::rectangle(sheet), ground_});
    std::ranges::move(design_.art({sheet.x, sheet.y, sheet.width, join - sheet.y}),
                      std::back_inserter(marks_));
    add_line({sheet.x, join}, {sheet.right(), join}, 2.4_pt);
    add_line({sheet.x, join + 4.5_pt * scale_}, {sheet.right(), join + 4.5_pt * scale_}, 0.6_pt);
    const Length top = join + (design_.emblem ? add_emblem(join) : 0_pt) + 8_mm * scale_;
    const Length foot = page_.height - margin_ * 0.8 - (design_.facts.empty() ? 0_pt : 22_mm * scale_);
    add_words({margin_, top, page_.width - margin_ * 2, foot - top}, design_.words, design_.align);
    add_facts(foot + 6_mm * scale_);
    return {.size = page_, .marks = std::move(marks_), .accent = ink_};
  }

 private:
  void add_line(Point from, Point to, Length thickness) {
    marks_.emplace_back(
        doc::Shape{.path = doc::Path::line(from, to), .stroke = doc::Stroke{ink_, thickness * scale_}});
  }

  void add_words(const Rect& box, doc::Blocks content, doc::Align align) {
    marks_.emplace_back(doc::TextBox{.box = box,
                                     .content = std::move(content),
                                     .style = "cover_text",
                                     .align = align,
                                     .vertical = doc::VerticalAlign::middle,
                                     .colour = ink_,
                                     .scale = scale_,
                                     .name = "the text of the cover",
                                     .span = design_.span});
  }

  // A medallion on the join. Gives how far it reaches below.
  Length add_emblem(Length join) {
    const Length radius = 17_mm * scale_;
    const Point centre{design_.align == doc::Align::centre ? page_.width / 2 : margin_ + radius, join};
    marks_.emplace_back(
        doc::Shape{doc::Path::circle(centre, radius), ground_, doc::Stroke{ink_, 2.4_pt * scale_}});
    marks_.emplace_back(doc::Shape{.path = doc::Path::circle(centre, radius - 4.5_pt * scale_),
                                   .stroke = doc::Stroke{ink_, 0.6_pt * scale_}});
    const Length half = radius * 0.6;
    marks_.emplace_back(doc::Icon{design_.emblem.id,
                                  {centre.x - half, centre.y - half, half * 2, half * 2},
                                  ink_,
                                  {},
                                  design_.emblem.span});
    // A cover has no footer to carry it.
    if (!design_.credit.empty())
      marks_.emplace_back(doc::Lettering{design_.credit,
                                         {{page_.width - margin_, join + 4_mm * scale_}, doc::Align::right},
                                         "footer",
                                         theme::smallest_text,
                                         ink_});
    return radius * 0.8;
  }

  void add_facts(Length top) {
    if (design_.facts.empty()) return;
    const Length width = (page_.width - margin_ * 2) / static_cast<double>(design_.facts.size()),
                 height = 14_mm * scale_;
    add_line({margin_, top - 2_mm * scale_}, {page_.width - margin_, top - 2_mm * scale_}, 0.6_pt);
    Length left = margin_;
    for (const Fact& fact : design_.facts) {
      add_words({left, top, width - 2_mm, height},
                {doc::Paragraph{fact.label, "tag"}, doc::Paragraph{doc::bold(fact.value)}}, design_.align);
      left += width;
    }
  }

  const CoverDesign& design_;
  Size page_;
  double scale_;
  Length margin_;
  bool is_reversed_;
  doc::Colour ground_, ink_;
  doc::Marks marks_;
};

doc::PageArt drawn(Composer& composer, CoverDesign design) {
  design.colour = composer.accent();
  design.credit = composer.use_icon(design.emblem);
  design.fills = composer.theme().fills;
  design.align = composer.theme().style("cover_title").align;
  std::erase_if(design.words, [](const doc::Block& block) {
    const auto* paragraph = std::get_if<doc::Paragraph>(&block.kind());
    return paragraph != nullptr && paragraph->text.empty();
  });
  return [own = std::move(design)](Size page) { return CoverDrawer(own, page).draw(); };
}

doc::PageArt whole_picture(Composer& composer, const SourceText& path) {
  return [file = composer.picture(path.text()), span = path.span()](Size page) {
    return doc::Drawing{.size = page, .marks = {doc::Picture{file, with_page_bleed(page), true, span}}};
  };
}

doc::Text kit_title(const Composer& composer) { return {curled(composer.kit().title), composer.kit().span}; }

doc::PageArt front_cover(Composer& composer, const game::Cover& cover, const doc::Document& book) {
  if (!cover.picture.empty()) return whole_picture(composer, cover.picture);
  return drawn(composer,
               {.art = cover_art(composer, cover, composer.accent()),
                .art_share = 0.57,
                .words = {doc::Paragraph{kit_title(composer), "cover_title"},
                          doc::Paragraph{doc::italic(book.subtitle)}, doc::Paragraph{book.byline, "tag"}},
                .facts = facts_of(composer),
                .emblem = cover.icon,
                .span = cover.span});
}

doc::PageArt back_cover(Composer& composer, game::Cover cover, const doc::Document& book) {
  if (!cover.picture.empty()) return whole_picture(composer, cover.picture);
  if (const auto& front = composer.kit().cover; front && !cover.map && cover.image.empty())
    cover.map = front->map;
  doc::Blocks words = {doc::Paragraph{kit_title(composer), "title"}, doc::Paragraph{" ", "caption"}};
  const bool is_rulebook = std::exchange(composer.context.is_rulebook, false);
  append(words, composer.kit().blurb.empty() ? doc::Blocks{doc::Paragraph{book.subtitle}}
                                             : composer.blocks(composer.kit().blurb));
  composer.context.is_rulebook = is_rulebook;
  return drawn(composer, {.art = cover_art(composer, cover, composer.accent()),
                          .art_share = 0.28,
                          .words = std::move(words),
                          .facts = facts_of(composer),
                          .emblem = cover.icon,
                          .span = cover.span});
}

std::optional<Aid> compose_pack_cover(Composer& composer, const std::string& /*subject*/) {
  const game::Words& words = composer.words();
  const std::string name = composer.names_of({{composer.view().viewer().id}});
  const auto& front = composer.kit().cover;
  doc::Flow flow{.opening = doc::Flow::Opening::none};
  flow.cover = drawn(composer, {.art = hex_field(composer.accent(), composer.theme().fills),
                                .art_share = 0.22,
                                .words = {doc::Paragraph{kit_title(composer), "title"}, doc::Paragraph{" "},
                                          doc::Paragraph{words.sealed, "cover_title"},
                                          doc::Paragraph{filled(words.eyes_only, name)}},
                                .emblem = front && front->icon ? front->icon : game::Name{"eye"},
                                .is_on_white = true,
                                .span = composer.kit().span});
  return composer.finish(words.sealed, nullptr, {.body = std::move(flow)});
}

Plans plan_pack_cover(const view::View& view) {
  return view.viewer().is_public() ? Plans() : Plans{{"pack", "", compose_pack_cover}};
}

}  // namespace

void add_covers(Composer& composer, doc::Document& book) {
  const game::Kit& kit = composer.kit();
  auto& flow = std::get<doc::Flow>(book.body);
  if (kit.back_cover) flow.back_cover = back_cover(composer, *kit.back_cover, book);
  if (kit.cover) flow.cover = front_cover(composer, *kit.cover, book);
  // A finished picture says nothing that can be relied on, so the first page has the title as well.
  flow.repeats_title = kit.cover && !kit.cover->picture.empty();
  if (!kit.blurb.empty() && !(kit.back_cover && kit.back_cover->picture.empty()))
    flow.content.insert(flow.content.begin(),
                        doc::Section{.content = composer.blocks(kit.blurb), .wide = true, .style = "lead"});
  if (kit.cover && !flow.repeats_title) return;
  std::string gap = book.byline.empty() ? "" : "\n";
  for (const Fact& fact : facts_of(composer))
    book.byline += std::exchange(gap, " · ") + fact.label + ": " + doc::bold(fact.value);
}

doc::PageArt page_background(Composer& composer) {
  const SourceText& background = composer.kit().background;
  if (background.empty() || !composer.theme().fills) return nullptr;
  if (composer.picture(background.text())) return whole_picture(composer, background);
  if (background.text().find('.') != std::string::npos) return nullptr;
  return [colour = composer.colour(background, page::white)](Size page) {
    return doc::Drawing{.size = page,
                        .marks = {doc::Shape{doc::Path::rectangle(with_page_bleed(page)), colour}}};
  };
}

const Maker makers::pack_cover{.kind = "pack", .plan = plan_pack_cover, .opens_pack = true};

}  // namespace muster::aids
