#include "input/decode.h"

#include <gmock/gmock.h>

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

void expect_code_page(std::string_view bytes, const std::string& name, const std::string& text) {
  Diagnostics doubts;
  EXPECT_EQ(decode("f", bytes, &doubts)->text, text);
  EXPECT_THAT(doubts.all().at(0).message, testing::StartsWith("the file is read as " + name));
}

TEST(Decode, FindsAndNamesAnOldCodePage) {
  expect_code_page("U\263ani; Szar\277a na wzg\363rze si\352 uda\263a", "Windows-1250",
                   "Ułani; Szarża na wzgórze się udała");
  expect_code_page("St\370elba p\370es \370eku, p\354chota", "Windows-1250", "Střelba přes řeku, pěchota");
  expect_code_page("G\216n\216ral, the enemy\325s \322rout\323 \320 3", "Mac Roman",
                   "Général, the enemy’s “rout” – 3");
  expect_code_page("Gesch\237tze \237berqueren die Stra\247e", "Mac Roman",
                   "Geschütze überqueren die Straße");
  expect_code_page("\317\345\365\356\362\340 \350\344\270\362 \342 \340\362\340\352\363", "Windows-1251",
                   "Пехота идёт в атаку");
  expect_code_page("\320\345\346\351\352\374 \352\341\351 \351\360\360\351\352\374", "Windows-1253",
                   "Πεζικό και ιππικό");
  expect_code_page("S\374vari sald\375r\375s\375 ba\376lad\375", "Windows-1254", "Süvari saldırısı başladı");
  expect_code_page("Gesch\201tze gr\224\341er als M\224rser", "DOS 850", "Geschütze größer als Mörser");
  expect_code_page("tr\350s", "Windows-1252, but it could be", "très");
}

TEST(Decode, KeepsToWindows1252ForNamesFromSeveralLanguages) {
  EXPECT_EQ(decode("f", "Bl\374cher, Casta\361os, Kl\351ber \340 Li\350ge: \2435, \275 move, 2\3273")->text,
            "Blücher, Castaños, Kléber à Liège: £5, ½ move, 2×3");
}

TEST(Decode, RefusesToGuess) {
  const auto fault = [](std::string_view bytes) {
    return test::code_and_place(test::error_of([&] { decode("f", bytes); }));
  };
  EXPECT_EQ(fault("é\ncaf\xE9"), "encoding 2:4");
  EXPECT_EQ(fault("a \x95\xE0\x95\xBA\x82\xCD\x91\x4F\x90\x69\x82\xB7\x82\xE9\x81\x42"), "encoding 1:3");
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
