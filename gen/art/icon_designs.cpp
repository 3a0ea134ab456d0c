#include "art/icon_designs.h"

#include <cstdlib>
#include <map>

#include "base/strings.h"

namespace muster::art {
namespace {

constexpr std::string_view die_outline = "R 5 5 90 90 17";

constexpr IconDesign designs[] = {
    {"die1", die_outline, "", "O 50 50 12"},
    {"die2", die_outline, "", "O 30 70 10 O 70 30 10"},
    {"die3", die_outline, "", "O 28 72 9.5 O 50 50 9.5 O 72 28 9.5"},
    {"die4", die_outline, "", "O 30 30 9.5 O 70 30 9.5 O 30 70 9.5 O 70 70 9.5"},
    {"die5", die_outline, "", "O 28 28 9 O 72 28 9 O 50 50 9 O 28 72 9 O 72 72 9"},
    {"die6", die_outline, "", "O 31 26 9 O 69 26 9 O 31 50 9 O 69 50 9 O 31 74 9 O 69 74 9"},
    {"d4", "M 50 8 L 96 88 4 88 Z", "M 50 8 L 50 61 4 88 M 50 61 L 96 88", "", 5},
    {"d6", "M 50 4 L 91 27 91 73 50 96 9 73 9 27 Z", "M 9 27 L 50 50 91 27 M 50 50 L 50 96", "", 5},
    {"d8", "M 50 4 L 91 27 91 73 50 96 9 73 9 27 Z", "M 50 4 L 91 73 9 73 Z", "", 5},
    {"d10", "M 50 4 L 95 44 95 60 50 96 5 60 5 44 Z",
     "M 50 4 L 74 58 50 72 26 58 Z M 5 60 L 26 58 M 95 60 L 74 58 M 50 72 L 50 96", "", 5},
    {"d12", "M 50 4 L 77 13 94 36 94 64 77 87 50 96 23 87 6 64 6 36 23 13 Z",
     "M 50 23 L 76 42 66 72 34 72 24 42 Z M 50 4 L 50 23 M 94 36 L 76 42 M 77 87 L 66 72 M 23 87 L 34 72 M 6 "
     "36 L 24 42",
     "", 5},
    {"d20", "M 50 4 L 91 27 91 73 50 96 9 73 9 27 Z",
     "M 50 24 L 74 65 26 65 Z M 50 4 L 50 24 9 27 26 65 9 73 M 50 24 L 91 27 74 65 91 73 M 26 65 L 50 96 74 "
     "65",
     "", 4.5},

    {"flag", "", "M 20 95 L 20 6", "M 20 12 C 42 0 60 26 90 12 L 90 56 C 60 70 42 44 20 56 Z", 7},
    {"star", "", "", "M 50 4 L 62 37 98 38 69 60 80 94 50 74 20 94 31 60 2 38 38 37 Z"},
    {"skull", "", "",
     "M 50 4 C 76 4 91 20 91 43 91 58 85 67 75 72 L 75 95 63 95 63 83 57 83 57 95 43 95 43 83 37 83 37 95 25 "
     "95 25 72 "
     "C 15 67 9 58 9 43 9 20 24 4 50 4 Z O 33 47 11.5 O 67 47 11.5 M 50 59 L 57 73 43 73 Z"},
    {"target", "O 50 50 35", "M 50 4 L 50 28 M 50 72 L 50 96 M 4 50 L 28 50 M 72 50 L 96 50", "O 50 50 9", 7},
    {"arrow", "", "", "M 50 3 L 90 48 65 48 65 97 35 97 35 48 10 48 Z"},
    {"shield", "M 50 5 C 62 13 75 16 88 16 88 56 80 79 50 95 20 79 12 56 12 16 25 16 38 13 50 5 Z", "",
     "M 50 5 L 50 95 C 20 79 12 56 12 16 25 16 38 13 50 5 Z"},
    {"swords", "", "M 60 80 L 80 60 M 71 71 L 90 90 M 40 80 L 20 60 M 29 71 L 10 90",
     "M 4 4 L 22 9 75 65 65 75 9 22 Z M 96 4 L 91 22 64 48 53 37 78 9 Z M 36 53 L 47 64 35 75 25 65 Z", 8},
    {"explosion", "", "",
     "M 50 2 L 59 30 82 10 73 38 99 38 77 54 95 76 68 70 68 98 51 75 34 97 33 70 5 77 24 55 1 37 29 37 19 9 "
     "41 29 Z"},
    {"clock", "O 50 50 44", "M 50 22 L 50 52 70 64", "", 8},
    {"question", "", "M 27 30 C 27 2 74 2 74 29 74 48 50 46 50 66", "O 50 89 9", 14},
    {"exclamation", "", "", "M 38 4 L 62 4 57 68 43 68 Z O 50 86 11"},
    {"cross", "", "M 16 16 L 84 84 M 84 16 L 16 84", "", 17},
    {"tick", "", "M 11 55 L 38 82 89 19", "", 16},
    {"plus", "", "", "M 35 6 L 65 6 65 35 94 35 94 65 65 65 65 94 35 94 35 65 6 65 6 35 35 35 Z"},
    {"heart", "", "", "M 50 93 C 26 72 4 56 4 33 4 6 40 1 50 27 60 1 96 6 96 33 96 56 74 72 50 93 Z"},
    {"eye", "M 4 50 C 26 12 74 12 96 50 74 88 26 88 4 50 Z", "", "O 50 50 18 O 56 44 5", 7},
    {"fire", "", "",
     "M 48 2 C 54 24 85 36 85 65 85 85 69 98 50 98 31 98 15 85 15 65 15 52 22 43 29 35 30 44 33 48 37 50 36 "
     "32 39 15 48 2 Z "
     "M 51 56 C 46 67 36 71 36 80 36 95 64 95 64 80 64 70 55 67 51 56 Z"},
    {"smoke", "M 25 78 C -2 78 -2 43 22 42 20 16 56 9 64 33 76 26 88 36 83 48 102 54 98 78 77 78 Z", "", "",
     7},
    {"lightning", "", "", "M 64 2 L 16 57 44 57 34 98 85 39 55 39 Z"},
    {"crown", "", "", "M 4 24 L 30 48 50 12 70 48 96 24 86 73 14 73 Z R 14 79 72 10 0"},
    {"anchor", "", "O 50 15 10 M 50 26 L 50 92 M 30 38 L 70 38 M 11 60 C 14 102 86 102 89 60",
     "M 7 48 L 25 66 2 70 Z M 93 48 L 98 70 75 66 Z", 8},
    {"house", "", "", "M 50 6 L 97 50 84 50 84 92 60 92 60 62 40 62 40 92 16 92 16 50 3 50 Z"},
    {"tent", "", "M 42 7 L 50 22 58 7", "M 50 18 L 97 90 65 90 50 54 35 90 3 90 Z", 5},
    {"horseshoe", "", "M 18 88 L 31 88 C 4 52 18 12 50 12 82 12 96 52 69 88 L 82 88", "", 15},
    {"bullet", "", "",
     "M 50 2 C 60 12 63 22 63 34 L 37 34 C 37 22 40 12 50 2 Z R 34 39 32 47 1 R 31 90 38 8 1"},
    {"hourglass",
     "M 25 8 L 75 8 C 75 34 64 40 55 50 64 60 75 66 75 92 L 25 92 C 25 66 36 60 45 50 36 40 25 34 25 8 Z",
     "M 17 7 L 83 7 M 17 93 L 83 93", "M 50 64 L 68 87 32 87 Z M 37 29 L 63 29 50 44 Z"},
    {"card", "R 18 5 64 90 9", "", "M 50 28 L 66 50 50 72 34 50 Z"},
    {"circle", "", "", "O 50 50 44"},
    {"square", "", "", "R 10 10 80 80 0"},
    {"triangle", "", "", "M 50 8 L 96 88 4 88 Z"},
    {"diamond", "", "", "M 50 3 L 92 50 50 97 8 50 Z"},
};

}  // namespace

std::span<const IconDesign> icon_designs() { return designs; }

page::Path parse_outline(std::string_view commands) {
  static const std::map<char, size_t> arguments = {{'M', 2}, {'L', 2}, {'C', 6}, {'O', 3}, {'R', 5}};
  page::Path path;
  char command = 'M';
  std::vector<Length> n;
  for (const std::string_view word : split(commands, ' ')) {
    if (word.empty()) continue;
    if (is_letter(word[0])) {
      command = word[0];
      if (command == 'Z') path.close();
      continue;
    }
    const double number = std::strtod(std::string(word).c_str(), nullptr);
    n.push_back(Length::points(number));
    if (n.size() < arguments.at(command)) continue;
    if (command == 'M') path.move_to({n[0], n[1]});
    if (command == 'L') path.line_to({n[0], n[1]});
    if (command == 'C') path.curve_to({n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]});
    if (command == 'O') path.append(page::Path::circle({n[0], n[1]}, n[2]));
    if (command == 'R') path.append(page::Path::rectangle({n[0], n[1], n[2], n[3]}, n[4]));
    n.clear();
  }
  return path;
}

}  // namespace muster::art
