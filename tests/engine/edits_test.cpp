// After any run of edits, a workspace gives the bytes and findings that a new one does.
#include <fmt/format.h>

#include <random>

#include "engine/json.h"
#include "support/kits.h"

namespace muster::test {
namespace {

using Lines = std::vector<std::string>;

// Makes the small changes that an author does, most of which leave a sound kit.
class Editor {
 public:
  Editor(FileMap files, unsigned seed) : files_(std::move(files)), random_(seed) {}

  const FileMap& files() const { return files_; }
  void save() { saved_ = files_; }
  void revert() { files_ = saved_; }
  size_t below(size_t count) { return random_() % count; }

  // Says what it did.
  std::string edit() {
    for (;;) {
      const std::string path = std::next(files_.begin(), static_cast<ptrdiff_t>(below(files_.size())))->first;
      const std::vector<std::string_view> parts = split(files_[path], '\n');
      Lines lines(parts.begin(), parts.end());
      const size_t at = below(lines.size());
      const std::string what = path.starts_with("house/") ? "" : change(lines, at);
      if (what.empty()) continue;
      files_[path] = join(lines, "\n");
      return fmt::format("{}:{}: {}", path, at + 1, what);
    }
  }

 private:
  std::string change(Lines& lines, size_t at) {
    const auto line = lines.begin() + static_cast<ptrdiff_t>(at);
    const bool is_heading = line->starts_with('[');
    const auto item_end =
        std::find_if(line + 1, lines.end(), [](const std::string& later) { return later.starts_with('['); });
    switch (below(9)) {
      case 0:
      case 1: return change_word(*line);
      case 2:
      case 3: return change_digit(*line);
      case 4: return is_heading ? (lines.insert(line, "# a remark\n"), "a comment") : "";
      case 5: return line->find(" = ") != std::string::npos ? (lines.erase(line), "a key removed") : "";
      case 6:
        return is_heading
                   ? (*line += below(2) == 0 ? "\naudience = ['umpire']" : "\norigin = 'invented'", *line)
                   : "";
      case 7: return is_heading ? (std::rotate(line, item_end, lines.end()), "an item moved last") : "";
      default: return is_heading ? (lines.erase(line, item_end), "an item removed") : "";
    }
  }

  std::string change_word(std::string& line) {
    const size_t space = line.find(' ', below(line.size() + 1));
    if (space == std::string::npos || space == 0 || !is_letter(line[space - 1]) ||
        !is_letter(line[space + 1]))
      return "";
    // No font has the last, so it brings a warning that must keep its place.
    static const Lines words = {" very", " uncharacteristically", " *quite*", " \U0010FFFD"};
    return line.insert(space, words[below(words.size())]);
  }

  std::string change_digit(std::string& line) {
    const size_t digit = line.find_first_of("12345678", below(line.size() + 1));
    if (digit == std::string::npos) return "";
    ++line[digit];
    return line;
  }

  FileMap files_, saved_ = files_;
  std::mt19937 random_;
};

std::vector<std::string> differences(const FileMap& one, const FileMap& other) {
  FileMap different;
  std::ranges::set_symmetric_difference(one, other, std::inserter(different, different.end()));
  std::vector<std::string> paths;
  for (const auto& file : different) paths.push_back(file.first);
  return paths;
}

struct Trial {
  const char* kit;
  int edits;
};

class RandomEdits : public testing::TestWithParam<Trial> {};

// For a longer search: --gtest_repeat=100 --gtest_shuffle, which changes the seed each time.
TEST_P(RandomEdits, GiveWhatAColdBuildDoes) {
  const unsigned seed = testing::GTEST_FLAG(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1;
  Editor editor(files_of(GetParam().kit), seed);
  MemoryKit warm(editor.files());
  const std::vector<engine::AidInfo> aids = warm.workspace.aids().value.value();
  std::string history;
  int printed = 0;
  for (int number = 0; number < GetParam().edits && !HasFailure(); ++number) {
    history += editor.edit() + "\n";
    for (const auto& [path, text] : editor.files()) warm.files->write(path, text);
    // An editor shows one aid at a time, and leaves the others to grow old.
    const bool is_unsound =
        editor.below(3) == 0 ? !warm.workspace.pages(aids[editor.below(aids.size())]).value : false;
    if (!is_unsound && editor.below(5) == 0) continue;
    MemoryKit cold(editor.files());
    const Rendered got = render(warm.workspace), expected = render(cold.workspace);
    EXPECT_EQ(engine::findings_json(got.findings.sorted(), ""),
              engine::findings_json(expected.findings.sorted(), ""))
        << history;
    EXPECT_THAT(differences(got.files, expected.files), testing::IsEmpty()) << history;
    printed += expected.files.empty() ? 0 : 1;
    expected.files.empty() ? editor.revert() : editor.save();
  }
  EXPECT_TRUE(printed > 0 || seed != 1);
}

INSTANTIATE_TEST_SUITE_P(Kits, RandomEdits,
                         testing::Values(Trial{"starter", 40}, Trial{"data/bridge", 10},
                                         Trial{"data/rally-point", 10}, Trial{"data/amatola", 6},
                                         Trial{"data/averne", 12}),
                         [](const auto& info) {
                           return replace_all(replace_all(info.param.kit, "data/", ""), "-", "_");
                         });

}  // namespace
}  // namespace muster::test
