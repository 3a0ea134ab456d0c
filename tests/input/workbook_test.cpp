// LibreOffice 7.4 wrote the files in workbooks/.
#include "input/workbook.h"

#include <gmock/gmock.h>

#include "base/strings.h"
#include "input/number_format.h"
#include "support/files.h"
#include "support/zip.h"

namespace muster::input {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string saved(const std::string& name) {
  return test::read_file(MUSTER_SOURCE_DIR "/tests/input/workbooks/" + name);
}

std::vector<std::string> rows_of(const WorkbookSheet& sheet) {
  std::vector<std::string> rows;
  for (const Csv::Row& row : sheet.rows) {
    std::vector<std::string> cells;
    for (const SourceText& cell : row) cells.push_back(cell.text());
    rows.push_back(join(cells, "|"));
  }
  return rows;
}

std::string refusal_of(const std::string& bytes) {
  Diagnostics findings;
  findings.attempt([&] { parse_workbook("army", bytes, {}); });
  return findings.all().empty() ? "" : findings.all()[0].message;
}

std::string sheet_with(const std::string& rows) {
  return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
}

class SavedWorkbook : public testing::TestWithParam<const char*> {
 protected:
  Workbook workbook_ = parse_workbook("untidy", saved(std::string("untidy.") + GetParam()), {});
};
INSTANTIATE_TEST_SUITE_P(Formats, SavedWorkbook, testing::Values("xlsx", "ods"));

TEST_P(SavedWorkbook, HoldsWhatItsCellsShow) {
  EXPECT_THAT(rows_of(workbook_.at(0)),
              ElementsAre("Army list, third draft", "Name|Faction|To hit|Chance|Hex|Cost|Notes",
                          "Rifles|Red|+1|25%|0101|80|Never runs away", "Scouts|Red|-2|33%|1203|0.3|One\nTwo",
                          "Gun|Blue|4+|1,234.50|2 March 1901|10"));
}

TEST_P(SavedWorkbook, KeepsEmphasisAndTheNumbersBehindFormats) {
  const WorkbookSheet& sheet = workbook_.at(0);
  const auto stored = [&](size_t row, size_t column) {
    return sheet.source->stored.at(sheet.rows.at(row).at(column).span().begin);
  };
  EXPECT_EQ(stored(2, 6).markdown, "Never **runs** *away*");
  EXPECT_EQ(stored(4, 2).number, "4");
  EXPECT_EQ(stored(4, 3).number, "2469/2");
}

TEST_P(SavedWorkbook, NamesTheCellOfAnErrorValueAndSpoilsNoOtherSheet) {
  ASSERT_EQ(workbook_.size(), 4U);
  EXPECT_FALSE(workbook_[0].fault);
  EXPECT_THAT(render(workbook_[1].fault.value()), HasSubstr("untidy, Errors!B2: error: '#DIV/0!'"));
  EXPECT_TRUE(workbook_[3].is_hidden);
}

TEST(Workbook, ReadsInlineTextAndCellsWithoutAddresses) {
  const Workbook workbook = parse_workbook(
      "army",
      test::xlsx_of(
          sheet_with(R"(<row><c t="inlineStr"><is><t>A</t></is></c><c r="C1"><v>1.1000000000000001</v></c>)"
                     R"(<c t="b"><v>1</v></c></row>)")),
      {});
  EXPECT_THAT(rows_of(workbook.at(0)), ElementsAre("A||1.1|TRUE"));
}

TEST(Workbook, FindsItsPartsAtTheTopOrBehindBackslashes) {
  const std::string bytes = test::zip_of(
      {{"workbook.xml", R"(<workbook><sheets><sheet name="Units" r:id="a"/></sheets></workbook>)"},
       {"_rels\\workbook.xml.rels",
        R"(<Relationships><Relationship Id="a" Target="a.xml"/></Relationships>)"},
       {"a.xml", sheet_with("<row><c><v>7</v></c></row>")}});
  EXPECT_THAT(rows_of(parse_workbook("army", bytes, {}).at(0)), ElementsAre("7"));
}

TEST(Workbook, NamesAFormulaWithNoStoredResult) {
  const Workbook workbook = parse_workbook(
      "army", test::xlsx_of(sheet_with(R"(<row r="3"><c r="B3"><f>A1</f><v/></c></row>)")), {});
  EXPECT_THAT(render(workbook.at(0).fault.value()),
              HasSubstr("Units!B3: error: this cell's formula has no stored result"));
}

TEST(Workbook, SaysWhyAFileCannotBeRead) {
  using namespace std::string_literals;
  EXPECT_THAT(refusal_of(saved("old.xls")), HasSubstr("old .xls format"));
  EXPECT_THAT(refusal_of("\xD0\xCF\x11\xE0 E\0n\0c\0r\0y\0p\0t\0e\0d\0"s), HasSubstr("locked"));
  EXPECT_THAT(refusal_of(test::zip_of({{"META-INF/manifest.xml", "<manifest:encryption-data/>"}})),
              HasSubstr("locked"));
  EXPECT_THAT(refusal_of("Name,Cost\n"), HasSubstr("not a workbook"));
  EXPECT_THAT(refusal_of(saved("untidy.xlsx").substr(0, 5000)), HasSubstr("damaged"));
}

TEST(Workbook, RefusesWhatWouldUnpackPastItsLimits) {
  EXPECT_THAT(refusal_of(test::zip_of({{"content.xml", "<a/>"}}, size_t{1} << 30)), HasSubstr("128 MiB"));
  const std::string repeated = R"(<d><body><spreadsheet><table><table-row number-rows-repeated="1000000">
      <table-cell number-columns-repeated="16000"><p>x</p></table-cell></table-row></table></spreadsheet></body></d>)";
  EXPECT_THAT(refusal_of(test::zip_of({{"content.xml", repeated}})), HasSubstr("1,500,000 cells"));
}

TEST(NumberFormat, ShowsANumberAsASpreadsheetDoes) {
  EXPECT_EQ(format_number(0, "+0;-0;0"), "0");
  EXPECT_EQ(format_number(-3, "0;[Red](0)"), "(3)");
  EXPECT_EQ(format_number(Rational(1, 8), "0.0%"), "12.5%");
  EXPECT_EQ(format_number(6, R"(0\")"), "6\"");
  EXPECT_EQ(format_number(Rational(3, 2), "# ?/?"), "1 1/2");
  EXPECT_EQ(format_number(46024, built_in_format(16)), "2-Jan");
}

}  // namespace
}  // namespace muster::input
