// Documents of text into pages.
#pragma once

#include "layout/setting.h"

namespace muster::layout {

std::vector<page::Page> lay_out_flow(const doc::Flow& flow, Size page_size, Context& context,
                                     Diagnostics& diagnostics);
std::vector<page::Page> lay_out_fitted(const doc::Fitted& fitted, Size page_size, Context& context,
                                       Diagnostics& diagnostics);
// For one that has panels.
std::vector<page::Page> lay_out_panels(const doc::Fitted& fitted, Size page_size, Context& context,
                                       Diagnostics& diagnostics);

// Throws `limit` if a document has too many.
void check_page_count(double pages, const doc::Document& document);

}  // namespace muster::layout
