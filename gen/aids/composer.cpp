#include "aids/composer.h"

#include <fmt/format.h>

#include <algorithm>

#include "aids/quotes.h"
#include "art/icons.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

const char* sign_of(game::Origin origin) { return origin == game::Origin::ruling ? "†" : "‡"; }

doc::Words imposition_words(const game::Words& kit) {
  doc::Words words;
  const auto translate = [](std::string& word, const std::string& own) { word = own.empty() ? word : own; };
  translate(words.see_page, kit.see_page);
  translate(words.fronts, kit.fronts);
  translate(words.backs, kit.backs);
  translate(words.cut, kit.cut);
  translate(words.fold, kit.fold);
  translate(words.long_edge, kit.long_edge);
  translate(words.short_edge, kit.short_edge);
  translate(words.actual_size, kit.actual_size);
  translate(words.assembly, kit.assembly);
  translate(words.calibration, kit.calibration);
  return words;
}

}  // namespace

doc::Colour Composer::accent() const { return colour_of_side(view_.viewer().side); }

doc::Colour Composer::colour_of_side(const std::string& side) const {
  const game::Side* found = view_.get(kinds::side, side);
  return found != nullptr ? colour(found->colour, colours().side(found->palette_index)) : colours().accent;
}

doc::Colour Composer::colour_of(const game::Unit& unit) const {
  return unit.side ? colour_of_side(unit.side.id) : colour_of_faction(unit.faction.id);
}

doc::Colour Composer::colour_of_faction(const std::string& faction) const {
  const game::Faction* found = view_.get(kinds::faction, faction);
  return found != nullptr ? colour(found->colour, colours().side(found->palette_index)) : colours().accent;
}

doc::Colour Composer::colour(const SourceText& written, doc::Colour otherwise) const {
  if (written.empty()) return otherwise;
  if (const auto colour = page::parse_colour(written.text())) return *colour;
  view_.diagnostics().add(Code::type, written.span(), fmt::format("'{}' is not a colour", written.text()),
                          R"(write a plain word such as "red" or "khaki", or a code such as "#8c2a24")");
  return otherwise;
}

page::Asset Composer::picture(const std::string& path) const {
  const auto found = supplies_.pictures.find(path);
  return found == supplies_.pictures.end() ? nullptr : found->second;
}

std::string Composer::use_icon(const game::Name& name) {
  if (!name) return {};
  const game::Icon* own = view_.own_icon(name);
  std::string credit = own != nullptr          ? own->credit
                       : art::is_icon(name.id) ? ""
                                               : words().icons + ": game-icons.net, CC BY 3.0";
  if (!credit.empty()) credits_.insert(credit);
  return credit;
}

doc::Text Composer::name(const game::Item& item) {
  return item.title.empty() ? doc::Text(item.name(), item.span) : text(item.title);
}

doc::Text Composer::mark(game::Origin origin) {
  if (origin == game::Origin::published || !context.marks) return {};
  marks_used_.insert(origin);
  // Raised, so that "3‡" cannot be taken for a fraction.
  return doc::superscript(sign_of(origin));
}

doc::Text Composer::origin_note(game::Origin origin) {
  if (origin == game::Origin::published || !context.marks || kit().marks == game::Kit::Marks::everywhere)
    return {};
  return fmt::format("{} {}", sign_of(origin),
                     origin == game::Origin::ruling ? words().ruling : words().invented);
}

std::string Composer::value(const lang::Value& value, const std::string& typed) const {
  if (!typed.empty()) return typed.starts_with('-') ? "−" + typed.substr(1) : typed;
  if (value.is_none()) return {};
  if (value.is_boolean()) return value.is_true() ? words().yes : words().no;
  if (value.is_number()) return typeset_number(value.rational());
  if (value.is_text()) return readable(value.as_text());
  if (value.is_record() && value.field_names()->is_titled) return this->value(*value.field("title"));
  std::vector<std::string> parts;
  for (const lang::Value& item : value.items()) {
    parts.push_back(value.is_record()
                        ? readable((*value.field_names())[parts.size()]) + " " + this->value(item)
                        : this->value(item));
  }
  return parts.empty() ? words().none : join(parts, ", ");
}

void Composer::spend(size_t characters, const Span& place) {
  if ((spent_ += characters) <= supplies_.characters_left) return;
  throw Error(Code::limit, place,
              "the kit is over the limit of what can be printed at once, about 10,000 pages",
              {"split it into several kits, or raise the limit", Control::max_work});
}

std::string Composer::claim_anchor(const game::Item& item) {
  if (!shown_.insert(&item).second || item.id.empty()) return "";
  if (context.is_rulebook && kit().index && is_indexed(item))
    terms.add(doc::plain_text(name(item)), anchor_of(item));
  return anchor_of(item);
}

std::string Composer::names_of(const game::Audience& audience) const {
  std::vector<std::string> names;
  for (const std::string& id : audience.ids) {
    const game::Item* own = view_.get(kinds::player, id);
    if (own == nullptr) own = view_.get(kinds::side, id);
    names.push_back(own != nullptr ? curled(own->name()) : words().umpire);
  }
  return join(names, ", ");
}

std::string Composer::audience_name() const {
  const game::Viewer& viewer = view_.viewer();
  return viewer.is_public() ? words().all_players : filled(words().eyes_only, names_of({{viewer.id}}));
}

Aid Composer::finish(const std::string& label, const game::Item* item, doc::Document document) {
  const std::string title = curled(kit().title);
  const std::string own = item != nullptr ? doc::plain_text(name(*item)) : label;
  const std::string full = own == label || own == title ? label : label + ": " + own;
  document.name = title + ": " + full;
  if (document.title.empty())
    document.title = item != nullptr ? this->title(*item) : doc::Text(title, kit().span);
  if (document.tag.empty()) document.tag = view_.viewer().is_public() ? label : audience_name();
  const bool is_for_sale = context.is_book && view_.viewer().is_public();
  document.footer = title + " · " + full + (is_for_sale ? "" : " · " + audience_name());
  std::vector<std::string> signs(credits_.begin(), credits_.end());
  for (const game::Origin origin : marks_used_) {
    signs.push_back(fmt::format("{} {}", sign_of(origin),
                                origin == game::Origin::ruling ? words().ruling : words().invented));
  }
  document.footer_note = join(signs, " · ");
  if (!document.accent) document.accent = accent();
  document.language = kit().language;
  document.words = imposition_words(words());
  document.span = item != nullptr ? item->span : kit().span;
  return {std::move(document), {}, full};
}

std::string anchor_of(const game::Item& item) {
  return fmt::format("{}-{}", game::index_of(*item.kind), item.id);
}

std::string filled(const std::string& word, const std::string& value) {
  return replace_all(word, "{}", value);
}

std::string readable(const std::string& text) {
  return !text.empty() && is_letter(text[0]) && std::ranges::all_of(text, is_word_character)
             ? replace_all(text, "_", " ")
             : curled(text);
}

doc::Blocks run_in(doc::Text title, doc::Blocks blocks) {
  auto* first = blocks.empty() ? nullptr : std::get_if<doc::Paragraph>(&blocks.front().kind());
  if (first != nullptr && first->style.empty()) {
    first->text = doc::bold(std::move(title) + ":") + " " + std::move(first->text);
  } else {
    blocks.insert(blocks.begin(),
                  doc::Paragraph{.text = doc::bold(std::move(title)), .keep_with_next = !blocks.empty()});
  }
  return blocks;
}

void append(doc::Blocks& to, doc::Blocks more) { std::ranges::move(more, std::back_inserter(to)); }

}  // namespace muster::aids
