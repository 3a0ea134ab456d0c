// What surrounds the content of a page: margins, title, running head and footer.
#pragma once

#include "layout/columns.h"
#include "layout/setting.h"

namespace muster::layout {

class PageFrame {
 public:
  PageFrame(Context& context, Size size, doc::Flow::Opening opening, Diagnostics& diagnostics);

  Rect body(size_t page_index) const;
  ColumnRoom room(size_t columns, size_t page_limit) const;
  // For content in one of so many columns.
  Setting setting(size_t columns) const;
  // Moves the slices' items on to finished pages.
  std::vector<page::Page> make_pages(const std::vector<Slice*>& slices, const Pagination& pagination,
                                     size_t columns) const;

  // A page with its title or running head, its items and its footer.
  page::Page frame_page(size_t index, size_t count, page::Items body, const std::string& chapter = {}) const;
  // Of the first page after any cover.
  size_t first_folio() const { return first_folio_; }

 private:
  page::Items running_head(const std::string& chapter) const;
  page::Items footer(size_t number, size_t count) const;

  Setting whole_;  // the width between the margins
  Size size_;
  Length margin_;
  Slice opening_;
  std::optional<page::Group> background_;
  size_t first_folio_ = 1;
  bool has_running_head_;
  bool has_chapters_;  // a book's running head names them, where a handout's repeats its tag
};

// Half a sheet, cut or folded across its longer side.
inline Size half_of(Size paper) { return {paper.height / 2, paper.width}; }
inline Size turned(Size size) { return {size.height, size.width}; }

}  // namespace muster::layout
