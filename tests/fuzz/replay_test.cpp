// The fuzzers' starting inputs, and every input on which one has failed.
#include <gtest/gtest.h>

#include "fuzz/targets.h"
#include "support/files.h"

namespace muster::fuzz {
namespace {

void replay(const std::string& name, void (*target)(std::string_view)) {
  size_t replayed = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(MUSTER_SOURCE_DIR "/tests/fuzz/cases/" + name)) {
    EXPECT_NO_THROW(target(test::read_file(entry.path()))) << entry.path();
    ++replayed;
  }
  EXPECT_GT(replayed, 0U);
}

TEST(Replay, Language) { replay("language", language); }
TEST(Replay, Keys) { replay("keys", keys); }
TEST(Replay, Csv) { replay("csv", csv); }
TEST(Replay, Decoding) { replay("decoding", decoding); }
TEST(Replay, Svg) { replay("svg", svg); }
TEST(Replay, Raster) { replay("raster", raster); }
TEST(Replay, Templates) { replay("templates", templates); }
TEST(Replay, Roster) { replay("roster", roster); }
TEST(Replay, Workbook) { replay("workbook", workbook); }
TEST(Replay, Kit) { replay("kit", kit); }

}  // namespace
}  // namespace muster::fuzz
