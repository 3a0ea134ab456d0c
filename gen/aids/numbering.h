// The numbered headings of a rulebook, and references to them.
#pragma once

#include "aids/composer.h"

namespace muster::aids {

// With its number, and a place in the contents and the index.
doc::Heading book_heading(Composer& composer, doc::Heading heading, const view::Numbering::Entry& number);
// Runs each case's number and title into its first words.
void run_cases_in(doc::Blocks& content);
// The number of a rule, or else of the rule that shows the item. Empty if there is none.
std::string rule_number(const view::View& view, const game::Item& item);
// The number of the rule or heading that has this name. Reports one that has none.
doc::Text cited_number(Composer& composer, const game::Name& name);
// "d100 · §4.2"
doc::Text with_rule_number(const Composer& composer, doc::Text aside, const doc::Text& number);

}  // namespace muster::aids
