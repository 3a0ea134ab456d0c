#include "input/decode.h"

#include "input/folder.h"
#include "support/files.h"
#include "system/disk_files.h"

namespace muster::input {
namespace {

using namespace std::string_view_literals;

TEST(Decode, EveryOrdinaryEncodingGivesTheSameText) {
  for (const std::string_view bytes :
       {"é – a\nb\n"sv, "\xEF\xBB\xBFé – a\r\nb\r\n"sv, "\xE9 \x96 a\rb\r"sv, "é – a\r\r\nb\n\x1A"sv,
        "\xFF\xFE\xE9\0 \0\x13\x20 \0a\0\r\0\n\0b\0\n\0"sv, "\0\xE9\0 \x20\x13\0 \0a\0\n\0b\0\n"sv}) {
    EXPECT_EQ(decode("f", bytes)->text, "é – a\nb\n");
  }
}

TEST(Decode, RefusesToGuess) {
  const auto fault = [](std::string_view bytes) {
    return test::code_and_place(test::error_of([&] { decode("f", bytes); }));
  };
  EXPECT_EQ(fault("é\ncaf\xE9"), "encoding 2:4");
  EXPECT_EQ(fault("\xCF\xF0\xE8\xE2\xE5\xF2"), "encoding 1:5");
  EXPECT_EQ(fault("PK\x03\x04"), "encoding 1:1");
  EXPECT_EQ(fault("\xFF\xFEx\0y"sv), "encoding 1:2");
}

TEST(Folder, ReadsNothingOutsideItself) {
  const test::Scratch scratch;
  const auto outside = scratch.write("private.txt", "private");
  scratch.write("kit/art/été.txt", "inside");
  std::filesystem::create_symlink(outside, scratch / "kit/link.txt");
  std::filesystem::create_directory_symlink(scratch.root(), scratch / "kit/up");
  Folder folder(std::make_shared<system::DiskFiles>(scratch / "kit"));
  EXPECT_EQ(folder.read_text("art\\été.txt", {})->text, "inside");
  for (const std::string& path : {std::string("../private.txt"), outside.string(), std::string("link.txt"),
                                  std::string("up/private.txt")}) {
    EXPECT_EQ(test::error_of([&] { folder.read_text(path, {}); }).message,
              "'" + path + "' lies outside the kit's folder");
  }
  EXPECT_TRUE(folder.list("up").empty());
}

TEST(Folder, RefusesAHugeFileUnread) {
  const test::Scratch scratch;
  std::filesystem::resize_file(scratch.write("big.md", ""), 3 << 20);
  EXPECT_EQ(test::error_of([&] {
              Folder(std::make_shared<system::DiskFiles>(scratch.root())).read_text("big.md", {});
            }).code,
            Code::limit);
}

}  // namespace
}  // namespace muster::input
