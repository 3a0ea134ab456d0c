// A drawing into the display list, at its true size.
#pragma once

#include "layout/setting.h"

namespace muster::layout {

page::Items set_drawing(const doc::Drawing& drawing, const Setting& setting);
page::Items set_text_box(const doc::TextBox& box, const Setting& setting);
// For a figure that is drawn to fit. It serves only as long as the setting's context does.
doc::Room room_of(Size size, const Setting& setting);
// Null, after reporting why, if the file is no good.
std::shared_ptr<const page::Image> load_picture(const page::Asset& file, const Span& span,
                                                const Setting& setting);
// One that has been loaded, as sharp as it can be at that size.
page::Picture place_picture(const page::Asset& file, const Rect& box, const Setting& setting);

}  // namespace muster::layout
