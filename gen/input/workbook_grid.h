// What the readers of the two kinds of workbook fill in.
#pragma once

#include <map>

#include "input/archive.h"
#include "input/workbook.h"

namespace muster::input {

struct GridCell {
  std::string shown;
  StoredCell stored;
  enum class Fault { none, error_value, no_result } fault = Fault::none;

  // Keeps the number only if the text does not say it.
  void set_number(std::string_view in_full);
  bool empty() const { return shown.empty() && fault == Fault::none; }
};

// Text whose parts may be bold or italic.
class RichText {
 public:
  void add(std::string_view text, bool is_bold, bool is_italic);
  GridCell cell() const;

 private:
  std::vector<std::pair<std::string, std::string>> runs_;  // each with its marks
};

class WorkbookBuilder {
 public:
  WorkbookBuilder(std::string name, Span place) : name_(std::move(name)), place_(std::move(place)) {}

  // Both count from 0. Throws `limit`.
  void set(size_t row, size_t column, const GridCell& cell);
  // A cell that is merged down the rows belongs to each of them. One merged across is a title, and is not
  // repeated.
  void merge_down(size_t row, size_t column, size_t rows);
  void finish_sheet(const std::string& sheet, bool is_hidden);
  Workbook take() { return std::move(workbook_); }

 private:
  void spend(size_t cells, size_t bytes);

  std::string name_;
  Span place_;
  std::map<size_t, std::vector<GridCell>> rows_;
  Workbook workbook_;
  size_t cells_ = 0, bytes_ = 0;
};

void read_xlsx(Archive& archive, WorkbookBuilder& builder);
void read_ods(Archive& archive, WorkbookBuilder& builder);

}  // namespace muster::input
