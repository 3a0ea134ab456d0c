// The fixed words that Muster prints, which a kit can translate under [words]. `{}` stands for a name or
// number.
#pragma once

#include <string>

namespace muster::game {

// clang-format off
#define MUSTER_WORDS(WORD) \
  WORD(all_players, "All players") \
  WORD(eyes_only, "{} eyes only") \
  WORD(umpire, "Umpire") \
  WORD(rulebook, "Rules") \
  WORD(contents, "Contents") \
  WORD(see_page, "page {}") \
  WORD(see_rule, "§{}") \
  WORD(secret_case, "S{}") \
  WORD(index, "Index") \
  WORD(players, "Players") \
  WORD(time, "Playing time") \
  WORD(table, "Table") \
  WORD(sealed, "Sealed orders") \
  WORD(tables, "Tables") \
  WORD(examples, "Worked examples") \
  WORD(example, "Example") \
  WORD(notes, "Designer’s notes") \
  WORD(rulings, "Rulings") \
  WORD(inventions, "Inventions") \
  WORD(accepted, "Known quirks") \
  WORD(ruling, "Ruling") \
  WORD(invented, "Invented") \
  WORD(credit, "Credit") \
  WORD(icons, "Icons") \
  WORD(reference, "Quick reference") \
  WORD(odds, "Odds") \
  WORD(roll, "Roll") \
  WORD(result, "Result") \
  WORD(chance, "Chance") \
  WORD(mean, "Average") \
  WORD(at_least, "Chance of at least") \
  WORD(estimated, "Estimated from {} runs.") \
  WORD(none, "None") \
  WORD(yes, "Yes") \
  WORD(no, "No") \
  WORD(again, "Roll again") \
  WORD(needing, "needing {}") \
  WORD(or_more, "{} or more") \
  WORD(or_less, "{} or less") \
  WORD(over, "over {}") \
  WORD(under, "under {}") \
  WORD(rounded, "{}, rounded") \
  WORD(rounded_down, "{}, rounded down") \
  WORD(rounded_up, "{}, rounded up") \
  WORD(remainder, "remainder {}") \
  WORD(left_over, "what is left over from {}") \
  WORD(but_at_most, "but at most {}") \
  WORD(but_at_least, "but at least {}") \
  WORD(highest_of, "the highest of {}") \
  WORD(lowest_of, "the lowest of {}") \
  WORD(ratio_to, "to") \
  WORD(shift_left, "shifted {} left") \
  WORD(shift_right, "shifted {} right") \
  WORD(shift_up, "shifted {} up") \
  WORD(shift_down, "shifted {} down") \
  WORD(one_of, "Of those with the same letter, only one applies.") \
  WORD(up_to, "up to {} times") \
  WORD(sheets, "Data sheets") \
  WORD(forces, "Order of battle") \
  WORD(unit, "Unit") \
  WORD(type, "Type") \
  WORD(figure, "Figure") \
  WORD(figures, "Figures") \
  WORD(weight, "Counts as") \
  WORD(strength, "Strength") \
  WORD(points, "Points") \
  WORD(total, "Total") \
  WORD(weapon, "Weapon") \
  WORD(weapons, "Weapons") \
  WORD(abilities, "Abilities") \
  WORD(glossary, "Glossary") \
  WORD(keywords, "Keywords") \
  WORD(army, "Army list") \
  WORD(roster, "Roster") \
  WORD(summary, "Summary") \
  WORD(options, "Options") \
  WORD(upgrades, "Upgrades") \
  WORD(add, "Add {}") \
  WORD(in_place_of, "in place of {}") \
  WORD(pts, "{} pts") \
  WORD(out_of, "of {}") \
  WORD(player, "Player") \
  WORD(cards, "Cards") \
  WORD(counters, "Counters") \
  WORD(tools, "Table tools") \
  WORD(tracks, "Tracks") \
  WORD(glue, "Glue") \
  WORD(form, "Form") \
  WORD(map, "Map") \
  WORD(north, "N") \
  WORD(setup_plan, "Set-up plan") \
  WORD(from_edges, "From the left edge, then the near edge") \
  WORD(size, "Size") \
  WORD(tiles, "Playing map") \
  WORD(poster, "Poster") \
  WORD(legend, "Terrain key") \
  WORD(terrain_effects, "Terrain effects") \
  WORD(effect, "Effect") \
  WORD(turn, "Turn {}") \
  WORD(arrivals, "Reinforcements") \
  WORD(briefing, "Briefing") \
  WORD(situation, "Situation") \
  WORD(your_force, "Your force") \
  WORD(starts, "Starts") \
  WORD(setup, "Set-up") \
  WORD(special_rules, "Special rules") \
  WORD(length, "Length") \
  WORD(victory, "Victory") \
  WORD(score, "Score") \
  WORD(packing, "Packing list") \
  WORD(dice, "Dice") \
  WORD(handful, "a handful") \
  WORD(terrain, "Terrain") \
  WORD(to_print, "What to print") \
  WORD(other_things, "Other things") \
  WORD(file, "File") \
  WORD(copies, "Copies") \
  WORD(stock, "On") \
  WORD(paper, "paper") \
  WORD(card, "card") \
  WORD(search, "Search") \
  WORD(not_found, "Nothing found.") \
  WORD(close, "Close") \
  WORD(enlarge, "Enlarge") \
  WORD(clear, "Clear ticks and notes") \
  WORD(clear_all, "Clear all the ticks and notes in this part?") \
  WORD(picture, "Picture") \
  WORD(jottings, "Notes") \
  WORD(tray, "Off the map") \
  WORD(charts, "Charts") \
  WORD(hand, "Hand: {}") \
  WORD(flip, "Flip") \
  WORD(rotate_left, "Turn left") \
  WORD(rotate_right, "Turn right") \
  WORD(moved, "Mark as moved") \
  WORD(remove, "Remove") \
  WORD(discard, "Discard") \
  WORD(discards, "Discards") \
  WORD(shuffle, "Shuffle into the deck") \
  WORD(pack, "Everything to print") \
  WORD(fronts, "") \
  WORD(backs, "") \
  WORD(cut, "") \
  WORD(fold, "") \
  WORD(long_edge, "") \
  WORD(short_edge, "") \
  WORD(actual_size, "") \
  WORD(assembly, "") \
  WORD(calibration, "")
// clang-format on

// The last few belong to imposition, which has its own English for those left empty.
struct Words {
#define MUSTER_WORD_MEMBER(name, english) std::string name = english;
  MUSTER_WORDS(MUSTER_WORD_MEMBER)
#undef MUSTER_WORD_MEMBER
};

}  // namespace muster::game
