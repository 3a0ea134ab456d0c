// Items as they appear within a page: what {{ show }} gives.
#pragma once

#include "aids/composer.h"
#include "view/examples.h"

namespace muster::aids {

// What a table's cell costs in memory and time, as a number of characters.
inline constexpr size_t cell_cost = 60;

// An item's content, and the words to put beside its title, such as its dice.
struct Exhibit {
  doc::Blocks content;
  std::string aside;
};

// In the order in which an id that names several is resolved.
const view::Kinds& linkable_kinds();
// The one item that the text shows, or null if it shows none or several.
const game::Item* sole_exhibit(Composer& composer, const game::Prose& text);
doc::Blocks show_named(Composer& composer, const game::Name& name);
doc::Blocks show(Composer& composer, const game::Item& item, Titling titling);
doc::Blocks show(Composer& composer, const game::Passage& passage);

Exhibit exhibit(Composer& composer, const game::Table& table);
Exhibit exhibit(Composer& composer, const game::ModifierSet& set);
Exhibit exhibit(Composer& composer, const game::OddsTable& table);
// A panel, and one more for each stage.
doc::Blocks example_panels(Composer& composer, const game::Example& example, const view::Worked& worked);
// Whether it has more to show than its answer.
bool is_worked_through(const game::Example& example, const view::Worked& worked);
// "18% (9/50)"
std::string example_answer(Composer& composer, const game::Exercise& exercise, const view::Worked& worked);

std::string typeset_mean(const Rational& mean);
// Steps as dice notation, if they are that simple. Otherwise nothing, because code never prints.
std::string dice_notation(const SourceText& steps);
// The fill of the result at `index` among `count` that run from worst to best.
doc::Colour result_fill(const Composer& composer, size_t index, size_t count);
// What stands for that fill in a bar, where the theme has no fills. Otherwise nothing.
doc::Blocks hatched_key(const Composer& composer, doc::Colour fill);
// The meaning of each result, beside its letter and fill.
doc::Table legend_table(Composer& composer, const game::Legend& legend,
                        const std::vector<lang::Value>& order);
// "+1", "× ½"
std::string modifier_effect(const lang::Modifier& modifier);
// The labels of the modifiers that a list of ids names.
doc::Text modifier_labels(Composer& composer, const std::string& set, const lang::Value& ids);

}  // namespace muster::aids
