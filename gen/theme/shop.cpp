#include "theme/shop.h"

#include <algorithm>

#include "base/strings.h"
#include "theme/layout_files.h"
#include "theme/values.h"

namespace muster::theme {
namespace {

std::string run_together(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return letters;
}

void read_shop_keys(input::TomlTable table, page::Shop& shop) {
  table.find("extends");
  table.read("title", shop.title);
  table.with("format", [&](const input::TomlValue& value) {
    const Key& key = table.key("format");
    shop.format = key.choices[value.as_choice(key)].front();
  });
  table.read("pdfx", shop.standard);
  table.read("ink_limit", shop.ink_limit);
  table.read("dpi", shop.dpi);
  table.read("backs", shop.backs);
  table.read("card_margin", shop.card_margin);
  table.read("page_margin", shop.page_margin);
  table.read("spine_bleed", shop.bleeds_at_spine);
  table.read("blank_last_page", shop.wants_blank_last_page);
  table.read("page_multiple", shop.page_multiple);
  table.with("small_page", [&](const input::TomlValue& value) {
    shop.small_page = Theme().paper(value.as_text().text(), value.span());
    table.require("small_page_multiple");
  });
  table.read("small_page_multiple", shop.small_page_multiple);
  table.finish();
}

class ShopReader {
 public:
  ShopReader(const host::Files& built_in, const KitFiles& kit, Diagnostics& diagnostics)
      : folders_{kit_files(kit, "shops/"), built_in_files(built_in, "layouts/shops")},
        diagnostics_(diagnostics) {}

  // Each file is taken out as it is used, so a kit's shop can extend the built-in one of the same name, and
  // none can extend itself.
  page::Shop read(const SourceText& name, size_t depth = 0) {
    const LayoutFiles::node_type file = take(name);
    const auto root = input::parse_toml(file.mapped(), diagnostics_);
    const input::TomlValue* parent = root && depth < most_ancestors ? root->find("extends") : nullptr;
    page::Shop shop = parent ? read(parent->as_text(), depth + 1) : page::Shop{.title = file.key()};
    shop.name = file.key();
    if (root) read_shop_keys({*root, shop_keys, diagnostics_}, shop);
    return shop;
  }

 private:
  LayoutFiles::node_type take(const SourceText& name) {
    std::vector<std::string> known;
    for (LayoutFiles& files : folders_) {
      for (const std::string& other : names_in(files)) {
        if (run_together(other) == run_together(name.text())) return files.extract(other);
        known.push_back(other);
      }
    }
    reject_name(name.span(), "print shop", name.text(), known);
  }

  std::vector<LayoutFiles> folders_;
  Diagnostics& diagnostics_;
};

}  // namespace

// None has a default here, since a key that is left out keeps the value in the shop that is extended.
const Keys shop_keys{
    "a print shop",
    {},
    {
        Key("extends", Type::text, "The shop whose figures it changes.")
            .among("drivethrucards onebookshelf lulu thegamecrafter"),
        Key("title", Type::text, "Its name, for messages."),
        Key("format", Type::choice, "What to write unless a build asks for the other; `press` if left out.")
            .among("press png"),
        Key("pdfx", Type::choice, "The edition of PDF/X-1a, by its year; the earlier if left out.")
            .among("2001 2003"),
        Key("ink_limit", Type::integer, "The most of all four inks together, in per cent.").within(100, 400),
        Key("dpi", Type::integer, "Of PNG files, and the least that a picture should have; 300 if left out.")
            .within(72, 1200),
        Key("backs", Type::choice,
            "Where each card's back comes. With this key, a card that has none gets a blank one.")
            .among("after before"),
        Key("card_margin", Type::length, "How far inside a card's edge its text is safe; ⅛ in if left out.")
            .within(0, 36),
        Key("page_margin", Type::length, "The same for pages, whose margins grow to suit it.").within(0, 90),
        Key("spine_bleed", Type::boolean, "False leaves the bleed off the bound edge of a book's pages."),
        Key("blank_last_page", Type::boolean, "A book ends with a blank page, for the printer's own marks."),
        Key("page_multiple", Type::integer, "Blank pages bring a book to a multiple of this.").within(1, 32),
        Key("small_page", Type::text,
            "Measurements. A book that is no larger, and not a booklet, takes `small_page_multiple`."),
        Key("small_page_multiple", Type::integer, "In place of `page_multiple`.").within(1, 32),
    }};

std::optional<page::Shop> load_shop(const SourceText& name, const host::Files& built_in, const KitFiles& kit,
                                    Diagnostics& diagnostics) {
  std::optional<page::Shop> shop;
  diagnostics.attempt([&] { shop = ShopReader(built_in, kit, diagnostics).read(name); });
  return shop;
}

std::vector<page::Shop> built_in_shops(const host::Files& built_in) {
  std::vector<page::Shop> shops;
  Diagnostics unheeded;
  for (const std::string& name : names_in(built_in_files(built_in, "layouts/shops")))
    shops.push_back(ShopReader(built_in, {}, unheeded).read({name, {}}));
  return shops;
}

}  // namespace muster::theme
