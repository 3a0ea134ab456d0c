// A printer that is kept must print what a new one would.
#include <fmt/format.h>

#include <random>

#include "layout/samples.h"
#include "page/reading.h"

namespace muster::test {
namespace {

class KeptPrinter : public testing::Test {
 protected:
  // Each run with its place and source, and each finding.
  static std::string record_of(const impose::Printer& printer, const doc::Document& document) {
    Diagnostics findings;
    const page::Volume volume = printer.print(document, findings);
    std::string record = page::plain_text(volume);
    for (const page::Page& page : volume.pages) {
      for (const Words& words : words_on(page.items)) {
        record += fmt::format("{} {} {} {} {}", words.text, words.box.x.pt(), words.box.y.pt(),
                              words.size.pt(), words.run->colour.red);
        const Span source = page::source_at(page, words.box.centre());
        record += source ? place_name(source) + "\n" : "\n";
      }
    }
    for (const Diagnostic& finding : findings.all()) record += render(finding);
    return record;
  }

  impose::Printer new_printer() { return {system::machine(), theme, theme.paper("a4"), unheeded}; }

  Diagnostics unheeded;
  const theme::Theme theme = theme::load_theme("period", {}, *system::machine().own, {}, unheeded);
  const impose::Printer kept = new_printer();
};

// Each text is a line of one file.
doc::Document book_of(const std::vector<std::string>& texts) {
  auto file = std::make_shared<SourceFile>(SourceFile{"rules.md"});
  doc::Blocks blocks = assorted_blocks();
  for (size_t n = 0; n < texts.size(); ++n) {
    const Span span{file, file->text.size(), file->text.size() + texts[n].size()};
    file->text += texts[n] + "\n";
    const doc::Text text(texts[n], span);
    if (n % 4 == 0)
      blocks.emplace_back(doc::Heading{.text = text, .anchor = "a" + std::to_string(texts[n].size() % 3)});
    if (n % 4 == 1) blocks.emplace_back(doc::Paragraph{text + prose + doc::referring_to("See", "a1")});
    if (n % 4 == 2) blocks.emplace_back(doc::Table{.rows = {{{text}, {prose}}}, .span = span});
    if (n % 4 == 3) blocks.emplace_back(doc::List{.items = {{doc::Paragraph{text}}}});
  }
  return flowing(std::move(blocks), 2);
}

TEST_F(KeptPrinter, FollowsRandomEdits) {
  const std::vector<std::string> additions = {" x", " two words", " " + prose, " \U0010FFF0"};
  std::vector<std::string> texts(16, "Rule");
  std::mt19937 dice(7);
  for (int edit = 0; edit < 25; ++edit) {
    std::string& text = texts[dice() % texts.size()];
    text = dice() % 4 == 0 ? "Rule" : text + additions[dice() % additions.size()];
    doc::Document book = book_of(texts);
    if (edit % 5 == 4) book.accent = page::rgb(0x204060);
    ASSERT_EQ(record_of(kept, book), record_of(new_printer(), book)) << "after edit " << edit;
  }
}

TEST_F(KeptPrinter, SharesTheItemsOfBlocksThatHaveNotChanged) {
  const page::Volume before = kept.print(book_of({"Fire", "Move", "Rally", "Rout"}), unheeded);
  const page::Volume after = kept.print(book_of({"Firing", "Move", "Rally", "Rout"}), unheeded);
  const auto run_of = [](const page::Volume& volume, const std::string& text) {
    return words_at(volume.pages.at(page_with(volume, text) - 1), text).run;
  };
  EXPECT_EQ(run_of(before, "Rally"), run_of(after, "Rally"));
}

}  // namespace
}  // namespace muster::test
