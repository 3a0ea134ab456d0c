// Runs the recipes and commands in docs/odds.md.
#include <gmock/gmock.h>

#include "base/exact.h"
#include "questions/ask.h"

namespace muster::test {
namespace {

std::vector<std::string> blocks_marked(const std::string& language) {
  const std::string manual = read_file(MUSTER_SOURCE_DIR "/docs/odds.md");
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> blocks;
  for (size_t at = manual.find(fence); at != std::string::npos; at = manual.find(fence, at)) {
    at += fence.size();
    blocks.push_back(manual.substr(at, manual.find("```", at) - at));
  }
  return blocks;
}

// The figure that a recipe's last line asks for, in the form in which it gives it.
std::string figure_in(const std::string& json, const std::string& what) {
  const std::string before = what == "mean" ? R"("mean": ")" : fmt::format(R"("value": {}, "p": ")", what);
  const size_t at = json.find(before);
  if (at == std::string::npos) return "no such figure in " + json;
  const size_t start = at + before.size();
  const Rational figure(json.substr(start, json.find('"', start) - start));
  return what == "mean" ? decimal_text(figure, 2) : percent_text(figure, 2);
}

TEST(Manual, EachRecipeGivesItsAnswer) {
  const Scratch folder;
  folder.write("battle.toml", blocks_marked("toml").at(0));
  const std::vector<std::string> recipes = blocks_marked("muster");
  EXPECT_GE(recipes.size(), 12U);
  for (const std::string& recipe : recipes) {
    const std::string claim(trim(recipe.substr(recipe.rfind("# ") + 2)));
    const std::string what = claim.substr(0, claim.rfind(':'));
    const Reply reply = ask(folder, "odds --json --kit battle.toml " + for_shell(recipe));
    EXPECT_EQ(what + ": " + figure_in(reply.out, what), claim) << recipe << reply.err;
  }
}

TEST(Manual, EachCommandPrintsWhatIsShown) {
  const std::vector<std::string> transcripts = blocks_marked("console");
  EXPECT_FALSE(transcripts.empty());
  for (const std::string& shown : transcripts) {
    constexpr std::string_view prompt = "$ muster ";
    const size_t end = shown.find('\n');
    EXPECT_EQ(ask(Scratch(), shown.substr(prompt.size(), end - prompt.size())).out, shown.substr(end + 1));
  }
}

}  // namespace
}  // namespace muster::test
