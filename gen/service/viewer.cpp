#include "service/viewer.h"

#include <algorithm>
#include <utility>

#include "page/reading.h"

namespace muster::service {
namespace {

constexpr size_t most_drawings = 16;

// Rows of red, green, blue and alpha, as a canvas takes them.
host::Bytes canvas_pixels(page::Bitmap bitmap) {
  auto pixels = std::make_shared<std::vector<uint32_t>>(std::move(bitmap.pixels));
  for (uint32_t& pixel : *pixels) pixel = (pixel & 0xFF00FF00) | (pixel >> 16 & 0xFF) | (pixel & 0xFF) << 16;
  return {{reinterpret_cast<const char*>(pixels->data()), pixels->size() * sizeof(uint32_t)}, pixels};
}

}  // namespace

bool Viewer::show(std::shared_ptr<const page::Volume> volume) {
  const bool is_new = volume != volume_;
  volume_ = std::move(volume);
  return is_new;
}

const page::Page* Viewer::page_of(const engine::Json& request) const {
  const size_t index = request.at("page");
  return volume_ && index < volume_->reading_order().size() ? &volume_->reading_order()[index] : nullptr;
}

engine::Json Viewer::draw(const engine::Json& request, std::vector<host::Bytes>& parts) {
  const page::Page* page = page_of(request);
  if (page == nullptr) return nullptr;
  const int width = request.at("width");
  const auto under = std::ranges::find(drawings_, request.value("over", int64_t{-1}), &Drawing::number);
  const bool is_known = under != drawings_.end();
  output::Patch patch =
      screen_.draw(*page, width, is_known && under->width == width ? &under->page : nullptr);
  if (is_known) drawings_.erase(under);
  if (drawings_.size() == most_drawings) drawings_.pop_front();
  drawings_.push_back({request.value("drawing", int64_t{0}), width, *page});
  engine::Json reply = {{"width", patch.page_width},
                        {"height", patch.page_height},
                        {"text", page::plain_text(*page)},
                        {"patch", {{"left", patch.left}, {"top", patch.top}, {"width", patch.bitmap.width}}}};
  if (!patch.bitmap.pixels.empty()) parts.push_back(canvas_pixels(std::move(patch.bitmap)));
  return reply;
}

engine::Json Viewer::passages(const engine::Json& request) const {
  const page::Page* page = page_of(request);
  if (page == nullptr) return nullptr;
  engine::Json all = engine::Json::array();
  const page::Element* last = nullptr;
  page::for_each_item(page->items, [&](const page::Item& item, const page::Transform& to_page) {
    const auto* run = std::get_if<page::GlyphRun>(&item);
    if (run == nullptr || (last != nullptr && run->element.get() == last)) return;
    const Rect box = to_page.apply(page::bounds_of(*run));
    if (!page::source_at(*page, box.centre())) return;
    last = run->element.get();
    all.push_back({{"text", run->text},
                   {"x", box.x.pt()},
                   {"y", box.y.pt()},
                   {"width", box.width.pt()},
                   {"height", box.height.pt()}});
  });
  return all;
}

engine::Json Viewer::find(const std::function<bool(const Span&)>& is_wanted) const {
  for (size_t index = 0; volume_ && index < volume_->reading_order().size(); ++index) {
    const page::Page& page = volume_->reading_order()[index];
    std::optional<Length> top;
    const page::Element* last = nullptr;
    page::for_each_item(page.items, [&](const page::Item& item, const page::Transform& to_page) {
      const auto* run = std::get_if<page::GlyphRun>(&item);
      if (top || run == nullptr || (last != nullptr && run->element.get() == last)) return;
      last = run->element.get();
      const Rect box = to_page.apply(page::bounds_of(*run));
      if (const Span span = page::source_at(page, box.centre()); span && is_wanted(span)) top = box.y;
    });
    if (top) return {{"page", index}, {"share", *top / page.size.height}};
  }
  return nullptr;
}

}  // namespace muster::service
