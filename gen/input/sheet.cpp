#include "input/sheet.h"

namespace muster::input {

Sheet read_sheet(Folder& folder, const SheetChoice& choice, const std::vector<std::string>& expected,
                 ValueAllowance& allowance) {
  if (!choice.sheet.empty()) {
    throw Error(Code::type, choice.sheet.span(), "only a workbook has sheets to choose from",
                "remove 'sheet'");
  }
  auto file = folder.read_text(choice.path.text(), choice.path.span());
  return {parse_csv(file, expected, allowance), file};
}

std::vector<std::string> sheet_names(Folder& /*folder*/, const SourceText& /*path*/) { return {}; }

}  // namespace muster::input
