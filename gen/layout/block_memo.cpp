#include "layout/block_memo.h"

#include <algorithm>
#include <utility>

#include "layout/block_key.h"

namespace muster::layout {
namespace {

// What holds many blocks is not remembered as a whole, so that a change to one leaves the others. Nor is what
// lies within a remembered block, or on a card, where no two texts are alike.
bool is_worth_remembering(const doc::Block& block, const Setting& setting) {
  const auto* panel = std::get_if<doc::Panel>(&block);
  return !setting.splits_word && !setting.context->block_sources &&
         !std::holds_alternative<doc::Grid>(block) && !std::holds_alternative<doc::Section>(block) &&
         !(panel && panel->kind == doc::Panel::Kind::framed);
}

// While it lasts, what is set knows nothing of where it stands.
class Isolation {
 public:
  Isolation(const Setting& surroundings, const std::vector<Span>& spans)
      : surroundings_(surroundings),
        sources_(spans),
        listed_(spans.size()),
        setting_(surroundings.reporting_to(findings_)) {
    setting_.element = nullptr;
    setting_.context->block_sources = &sources_;
  }
  Isolation(const Isolation&) = delete;
  Isolation& operator=(const Isolation&) = delete;
  ~Isolation() { setting_.context->block_sources = nullptr; }

  const Setting& setting() const { return setting_; }

  // Passes on the findings, and gives whether the result may be used again.
  bool finish(std::vector<Span>& spans) {
    surroundings_.diagnostics->merge(findings_);
    spans = sources_.take();
    return findings_.all().empty() && spans.size() == listed_;
  }

 private:
  const Setting& surroundings_;
  Diagnostics findings_;
  Sources sources_;
  size_t listed_;
  Setting setting_;
};

size_t bytes_in(const page::Items& items) {
  size_t bytes = items.capacity() * sizeof(page::Item);
  for (const page::Item& item : items) {
    if (const auto* run = std::get_if<page::GlyphRun>(&item))
      bytes += run->glyphs.capacity() * sizeof(page::Glyph) + run->text.size();
    if (const auto* shape = std::get_if<page::Shape>(&item))
      bytes += shape->path.points().size() * sizeof(Point);
    if (const auto* group = std::get_if<page::Group>(&item)) bytes += bytes_in(*group->items);
  }
  return bytes;
}

// Puts all but its anchors, which pagination reads, into one group that copies can share.
void seal(Slice& slice) {
  page::Items sealed(1);
  const auto is_anchor = [](const page::Item& item) { return std::holds_alternative<page::Anchor>(item); };
  std::ranges::copy_if(slice.items, std::back_inserter(sealed), is_anchor);
  std::erase_if(slice.items, is_anchor);
  slice.items.shrink_to_fit();
  sealed[0] = page::group_of(std::move(slice.items));
  slice.items = std::move(sealed);
}

// Gives each slice, and each header that they share, to `change`.
template <typename Change>
void change_slices(Slices& slices, Change change) {
  std::shared_ptr<const Slice> old_header, new_header;
  for (Slice& slice : slices) {
    change(slice);
    if (!slice.header) continue;
    if (slice.header != old_header) {
      Slice header = *(old_header = slice.header);
      change(header);
      new_header = std::make_shared<const Slice>(std::move(header));
    }
    slice.header = new_header;
  }
}

Slices placed(Slices slices, std::vector<Span> spans, const Setting& setting) {
  const auto provenance =
      std::make_shared<const page::Provenance>(page::Provenance{setting.element, std::move(spans)});
  change_slices(slices, [&](Slice& slice) {
    std::get<page::Group>(slice.items[0]).provenance = provenance;
    if (slice.source > 0) slice.source = setting.source_of(provenance->spans[slice.source - 1]);
  });
  return slices;
}

}  // namespace

Slices remembered_slices(const doc::Block& block, const Setting& setting,
                         Slices (*set)(const doc::Block&, const Setting&)) {
  auto key = is_worth_remembering(block, setting) ? key_of(block, setting) : std::nullopt;
  if (!key) return set(block, setting);
  auto& memo = setting.context->resources.slices;
  auto slices = memo.find(key->bytes);
  if (!slices) {
    Isolation isolation(setting, key->spans);
    Slices made = set(block, isolation.setting());
    size_t bytes = made.size() * sizeof(Slice);
    change_slices(made, [&](Slice& slice) {
      seal(slice);
      bytes += bytes_in(slice.items);
    });
    slices = std::make_shared<const Slices>(std::move(made));
    if (isolation.finish(key->spans)) memo.keep(key->bytes, slices, bytes);
  }
  return placed(*slices, std::move(key->spans), setting);
}

Widths remembered_widths(const doc::Block& block, const Setting& setting,
                         Widths (*measure)(const doc::Block&, const Setting&)) {
  auto key = is_worth_remembering(block, setting) ? key_of(block, setting) : std::nullopt;
  if (!key) return measure(block, setting);
  auto& memo = setting.context->resources.widths;
  if (const auto known = memo.find(key->bytes)) return *known;
  Isolation isolation(setting, key->spans);
  const Widths widths = measure(block, isolation.setting());
  if (isolation.finish(key->spans))
    memo.keep(key->bytes, std::make_shared<const Widths>(widths), sizeof widths);
  return widths;
}

}  // namespace muster::layout
