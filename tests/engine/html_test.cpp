// What a browser does with the page is tested in tests/studio/phone_test.js.
#include "support/kits.h"

namespace muster::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

Rendered web_pages(const std::string& toml, std::vector<std::string> kinds = {}) {
  MemoryKit kit(toml.c_str());
  return render(kit.workspace, {.format = engine::format_named("html"), .kinds = std::move(kinds)});
}

const std::string raid = R"toml(
kit = { title = "Raid", language = "fr" }
sides = { red = {}, blue = {} }
tables.fire = { title = "Fire", headings = ["Roll", "Hits"], rows = [["1-3", 0], ["4-6", 1]] }
maps.farm = { width = 24, height = 24, features = [{ type = "woods", label = "Copse", at = [9, 9], width = 9, depth = 9 }] }
[[rules]]
id = "moving"
title = "Moving"
text = "Walk *slowly* & see <https://example.org/?a=1&b=2>, or [this](ftp://example.org)."
[[rules]]
title = "Plan"
text = "Burn the barn, as on page {{ page moving }}."
audience = "red"
)toml";

TEST(Html, HoldsEachAudiencesRulesTablesAndMaps) {
  const FileMap files = web_pages(raid).files;
  const std::string& all = files.at("public/html/index.html");
  EXPECT_THAT(all, HasSubstr(R"(<html lang="fr">)"));
  EXPECT_THAT(all, HasSubstr("Walk <i>slowly</i> &amp; see"));
  EXPECT_THAT(all, HasSubstr(R"(<a href="https://example.org/?a=1&amp;b=2" rel="noreferrer">)"));
  EXPECT_THAT(all, Not(HasSubstr("ftp:")));
  EXPECT_THAT(all, ContainsRegex(R"(<th scope="col"[^>]*>Hits</th>)"));
  EXPECT_THAT(all, ContainsRegex(R"(<svg [^>]*aria-label="[^"]*Copse)"));
  EXPECT_THAT(all, Not(HasSubstr("barn")));
  const std::string& red = files.at("red/html/index.html");
  EXPECT_THAT(red, HasSubstr("<title>Raid · Red eyes only</title>"));
  EXPECT_THAT(red, HasSubstr("Walk <i>slowly</i>"));
  EXPECT_THAT(red, ContainsRegex(R"(Burn the barn, as on page <a href="#p[0-9]+">§1</a>)"));
}

TEST(Html, CanBeLimitedToSomeKindsOfAid) {
  const std::string maps = web_pages(raid, {"map"}).files.at("public/html/index.html");
  EXPECT_THAT(maps, HasSubstr("Copse"));
  EXPECT_THAT(maps, Not(HasSubstr("slowly")));
}

TEST(Html, IsSearchedForSecretWordsInItsDrawingsButNotInItsMarkup) {
  const auto with_secret = [](const std::string& word) {
    return web_pages(raid + "[[secrets]]\naudience = 'umpire'\nwords = '" + word + "'");
  };
  EXPECT_THAT(with_secret("copse").findings.errors().all().at(0).message,
              HasSubstr("public/html/index.html"));
  EXPECT_FALSE(with_secret("button").findings.has_errors());
}

}  // namespace
}  // namespace muster::test
