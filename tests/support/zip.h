// Archives and workbooks that no program would write.
#pragma once

#include <zlib.h>

#include <map>
#include <string>

namespace muster::test {

using Parts = std::map<std::string, std::string>;

// Uncompressed. Each part claims to unpack to `claimed` bytes, if that is given.
inline std::string zip_of(const Parts& parts, size_t claimed = 0) {
  const auto number = [](size_t value, size_t bytes) {
    std::string text;
    for (size_t n = 0; n < bytes; ++n) text += static_cast<char>(n < 4 ? value >> (8 * n) : 0);
    return text;
  };
  std::string body, index;
  for (const auto& [path, text] : parts) {
    const size_t sum = crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size());
    const std::string facts = number(20, 10) + number(sum, 4) + number(text.size(), 4) +
                              number(claimed > 0 ? claimed : text.size(), 4) + number(path.size(), 4);
    index.append("PK\1\2").append(number(20, 2)).append(facts).append(number(0, 10));
    index.append(number(body.size(), 4)).append(path);
    body.append("PK\3\4").append(facts).append(path).append(text);
  }
  return body + index + "PK\5\6" + number(0, 4) + number(parts.size(), 2) + number(parts.size(), 2) +
         number(index.size(), 4) + number(body.size(), 6);
}

// With one sheet, called Units.
inline std::string xlsx_of(const std::string& sheet, Parts parts = {}) {
  parts["xl/workbook.xml"] = R"(<workbook><sheets><sheet name="Units" r:id="a"/></sheets></workbook>)";
  parts["xl/_rels/workbook.xml.rels"] =
      R"(<Relationships><Relationship Id="a" Target="worksheets/sheet1.xml"/></Relationships>)";
  parts["xl/worksheets/sheet1.xml"] = sheet;
  return zip_of(parts);
}

}  // namespace muster::test
