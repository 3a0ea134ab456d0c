#include "art/unit_symbol_designs.h"

#include <map>

namespace muster::art {
namespace {

using enum SymbolPart::Place;

constexpr std::string_view infantry_cross = "M 4 4 L 146 96 M 4 96 L 146 4", cavalry_belt = "M 4 96 L 146 4";
constexpr std::string_view tank_track = "R 30 29 90 42 21";
constexpr std::string_view naval_anchor = "M 75 20 L 75 80 M 60 33 L 90 33 M 46 56 C 52 88 98 88 104 56";

constexpr SymbolPart lettered(std::string_view names, std::string_view letters,
                              std::string_view implies = "") {
  return {names, badge, "", "", letters, implies};
}

constexpr SymbolPart modifier(std::string_view names, SymbolPart::Place place, std::string_view lines,
                              std::string_view solid = "", std::string_view implies = "infantry") {
  return {names, place, lines, solid, "", implies};
}

constexpr SymbolPart all_symbol_parts[] = {
    {"unit"},
    {"infantry|inf|foot|rifle|rifles|grenadier|grenadiers|fusiliers", across, infantry_cross},
    {"cavalry|cav|horse|mounted", across, cavalry_belt},
    {"reconnaissance|recon|recce|rec|rcn|scout|scouts", across, cavalry_belt},
    {"mounted infantry|dragoons", across, infantry_cross, "M 3 3 L 75 50 3 97 Z"},
    {"armour|armor|armoured|armored|arm|armd|tank|tanks|tk|panzer|pz", hull, tank_track},
    {"artillery|arty|art|field artillery|fa|gun|guns|howitzer|howitzers", middle, "", "O 75 50 17"},
    {"anti tank|antitank|at|atk|anti armour|anti armor|antiarmour|antiarmor|pak", across,
     "M 4 96 L 75 5 146 96"},
    {"air defence|air defense|anti aircraft|antiaircraft|aa|aaa|ad|ada|flak", floor,
     "M 4 96 C 28 52 122 52 146 96"},
    {"mortar|mortars|mtr", middle, "O 75 73 10 M 75 63 L 75 18 M 60 34 L 75 17 90 34"},
    {"missile|missiles|msl", middle, "M 61 82 L 61 36 C 61 12 89 12 89 36 L 89 82 M 75 34 L 75 82"},
    {"machine gun|machine guns|machinegun|mg", middle,
     "M 75 80 L 75 22 M 59 40 L 75 21 91 40 M 60 56 L 90 56 M 60 69 L 90 69"},
    {"sniper|snipers", middle, "M 44 30 L 64 30 M 86 30 L 106 30", "M 57 42 L 93 42 75 78 Z"},
    {"irregular|irregulars|partisan|partisans|guerrilla|guerrillas", middle,
     "M 24 66 L 41 34 58 66 75 34 92 66 109 34 126 66"},
    {"engineer|engineers|eng|engr|pioneer|pioneers|sapper|sappers", middle,
     "M 38 68 L 38 35 112 35 112 68 M 75 35 L 75 68"},
    {"bridging|bridge|pontoon|bridging engineer|bridging engineers|bridge engineer|bridge engineers", middle,
     "M 34 27 L 48 40 102 40 116 27 M 34 73 L 48 60 102 60 116 73"},
    {"fortress|fort|fortification", middle,
     "R 55 32 40 36 0 M 55 32 L 43 20 M 95 32 L 107 20 M 55 68 L 43 80 M 95 68 L 107 80"},
    {"signals|signal|sig|sigs|communications", across, "M 4 4 L 75 64 75 36 146 96"},
    {"radar", middle, "M 52 24 C 42 62 68 84 104 76 M 63 64 L 80 40 84 54 102 26"},
    {"chemical|cbrn|nbc|chem", middle, "M 56 78 C 58 48 76 28 100 27 M 94 78 C 92 48 74 28 50 27",
     "O 49 35 11 O 101 35 11"},
    {"medical|med|hospital", across, "M 75 4 L 75 96 M 4 50 L 146 50"},
    {"supply|sup|logistics|quartermaster|depot", floor, "M 4 72 L 146 72"},
    {"transport|transportation|trans|truck|trucks", middle,
     "O 75 50 29 M 46 50 L 104 50 M 75 21 L 75 79 M 54.5 29.5 L 95.5 70.5 M 95.5 29.5 L 54.5 70.5"},
    {"wagon|wagons", middle, "O 75 50 29 M 46 50 L 104 50 M 60.5 25 L 89.5 75 M 89.5 25 L 60.5 75"},
    {"maintenance|maint|repair", middle,
     "M 50 50 L 100 50 M 32 33 C 56 33 56 67 32 67 M 118 33 C 94 33 94 67 118 67"},
    {"ordnance|ord", middle, "O 75 61 20 M 75 41 L 75 18 M 66 42 L 54 22 M 84 42 L 96 22"},
    {"ammunition|ammo", middle, "M 52 79 L 98 79 M 60 79 L 60 40 C 60 14 90 14 90 40 L 90 79"},
    {"fuel|pol", middle, "M 75 82 L 75 54 52 22 98 22 75 54"},
    {"train", middle, "",
     "M 32 20 L 64 20 64 38 96 38 94 20 110 20 108 38 118 38 118 62 32 62 Z R 40 27 16 13 0 O 46 73 9.5 O 75 "
     "73 "
     "9.5 O 104 73 9.5"},
    {"helicopter|helicopters|helo|aviation|avn|rotary wing", middle, "", "M 34 29 L 116 71 116 29 34 71 Z"},
    {"aircraft|air|fixed wing", middle, "", "M 75 50 C 20 8 20 92 75 50 130 8 130 92 75 50 Z"},
    {"drone|drones|uav", middle, "", "M 32 30 L 75 52 118 30 118 44 75 74 32 44 Z"},
    {"ship|ships", middle, "",
     "M 22 56 L 48 56 48 42 62 42 62 24 74 24 74 42 96 42 96 56 130 54 114 77 32 77 Z"},
    {"submarine|submarines", middle, "",
     "M 22 60 L 38 47 62 47 62 28 84 28 84 47 114 47 128 60 114 73 38 73 Z"},
    {"command|leader", middle, "M 54 82 L 54 20", "M 54 19 L 108 19 95 36 108 53 54 53 Z"},
    {"naval|navy|coastal|coast", badge, naval_anchor},
    lettered("headquarters|hq", "HQ"),
    lettered("military police|police|mp", "MP"),
    lettered("special forces|sf", "SF"),
    lettered("special operations|sof", "SOF"),
    lettered("commando|commandos|cdo", "CDO"),
    lettered("ranger|rangers|rgr", "RGR"),
    lettered("security|sec", "SEC"),
    lettered("electronic warfare|ew", "EW"),
    lettered("intelligence|military intelligence|intel|mi", "MI"),
    lettered("replacement|replacements|repl", "RPL"),

    modifier("mechanised|mechanized|mech|tracked", hull, tank_track),
    modifier("self propelled|sp", hull, tank_track, "", "artillery"),
    modifier("motorised|motorized|mot|motor|lorried", across, "M 75 4 L 75 96"),
    modifier("heavy weapons|weapons", across, "", "R 3 3 22 94 0"),
    modifier("marine|marines|mar", badge, naval_anchor),
    modifier("air assault|airmobile|air mobile|aaslt|heliborne", head, "M 56 14 L 75 32 94 14"),
    modifier("rocket|rockets|rkt", head, "M 60 24 L 75 12 90 24 M 60 36 L 75 24 90 36", "", "artillery"),
    modifier("airborne|abn|ab|parachute|para|paras|paratroops|paratrooper|paratroopers", foot,
             "M 51 87 C 52 69 73 69 75 87 77 69 98 69 99 87"),
    modifier("glider|gliders|air landing|airlanding", foot, "M 53 82 L 97 82 M 53 82 L 53 74"),
    modifier("mountain|mtn|alpine", foot, "", "M 55 96 L 75 68 95 96 Z"),
    modifier("amphibious|amph", foot,
             "M 47 86 C 56 86 52 76 61 76 70 76 66 86 75 86 84 86 80 76 89 76 98 76 94 86 103 86"),
    modifier("ski|arctic", foot, "M 62 70 L 86 90 M 88 70 L 64 90 M 58 83 L 68 93 M 92 83 L 82 93"),
    modifier("bicycle|cyclist|cyclists", foot, "O 75 81 9"),
    modifier("motorcycle|mc", foot, "O 60 83 7 O 90 83 7 M 65 77 L 75 69 85 77"),
    modifier("wheeled", foot, "", "O 55 84 7.5 O 75 84 7.5 O 95 84 7.5"),
    modifier("towed", foot, "M 56 84 L 94 84", "O 53 84 7.5 O 97 84 7.5", "artillery"),
    modifier("railway|railroad|rail|rr", foot, "M 48 76 L 102 76", "O 53 85 6 O 66 85 6 O 84 85 6 O 97 85 6",
             "engineer"),
    modifier("garrison|static", foot, "", "R 50 80 50 16 0"),
    lettered("light|lt", "L", "infantry"),
    lettered("medium", "M", "armour"),
    lettered("heavy|hvy", "H", "infantry"),
    lettered("assault|attack|aslt", "A", "infantry"),
    lettered("guards|guard|gds", "G", "infantry"),
    lettered("reserve|res", "R", "infantry"),
    lettered("militia|mil", "MIL", "infantry"),
    lettered("fighter|fighters", "F", "aircraft"),
    lettered("bomber|bombers", "B", "aircraft"),
};

constexpr SymbolCompound all_symbol_compounds[] = {
    {"horse artillery", "cavalry artillery"},
    {"panzergrenadier|panzergrenadiers|pzgr|pzgren", "mechanised infantry"},
    {"motor rifle|motor rifles", "motorised infantry"},
    {"combined arms", "armour infantry"},
    {"tank destroyer|tank destroyers|td", "armour antitank"},
    {"assault gun|assault guns|stug", "assault armour artillery"},
    {"armoured car|armoured cars|armored car|armored cars", "wheeled armour recon"},
    {"combat engineer|combat engineers", "engineer"},
    {"sam", "aa missile"},
    {"atgm", "antitank missile"},
    {"mlrs|nebelwerfer", "rocket artillery"},
};

}  // namespace

std::span<const SymbolPart> symbol_parts() { return all_symbol_parts; }
std::span<const SymbolCompound> symbol_compounds() { return all_symbol_compounds; }

std::string_view symbol_letter(char letter) {
  static const std::map<char, std::string_view> letters = {
      {'A', "M 0 100 L 28 0 56 100 M 9 70 L 47 70"},
      {'B', "M 2 48 L 26 48 C 60 48 60 0 26 0 L 2 0 2 100 28 100 C 64 100 64 48 26 48"},
      {'C', "M 56 20 C 46 -8 0 -10 0 36 L 0 64 C 0 110 46 108 56 80"},
      {'D', "M 2 0 L 20 0 C 68 0 68 100 20 100 L 2 100 Z"},
      {'E', "M 52 0 L 4 0 4 100 52 100 M 4 49 L 44 49"},
      {'F', "M 54 0 L 6 0 6 100 M 6 49 L 46 49"},
      {'G', "M 55 20 C 46 -8 0 -10 0 36 L 0 64 C 0 108 44 106 56 88 L 56 56 32 56"},
      {'H', "M 1 0 L 1 100 M 55 0 L 55 100 M 1 49 L 55 49"},
      {'I', "M 28 0 L 28 100 M 14 0 L 42 0 M 14 100 L 42 100"},
      {'L', "M 6 0 L 6 100 54 100"},
      {'M', "M -4 100 L -4 0 28 72 60 0 60 100"},
      {'O', "R 0 0 56 100 28"},
      {'P', "M 4 100 L 4 0 26 0 C 66 0 66 56 26 56 L 4 56"},
      {'Q', "R 0 0 56 100 28 M 32 72 L 62 108"},
      {'R', "M 2 100 L 2 0 26 0 C 64 0 64 54 26 54 L 2 54 M 28 54 L 56 100"},
      {'S', "M 54 18 C 46 -8 2 -6 2 24 2 56 55 42 55 75 55 106 8 108 0 80"},
      {'W', "M -6 0 L 10 100 28 24 46 100 62 0"},
  };
  return letters.at(letter);
}

}  // namespace muster::art
