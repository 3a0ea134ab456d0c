// The pages that a front end is showing.
#pragma once

#include <deque>

#include "engine/json/tree.h"
#include "host/files.h"
#include "output/screen.h"

namespace muster::service {

class Viewer {
 public:
  // Gives whether they are other pages than the last.
  bool show(std::shared_ptr<const page::Volume> volume);

  // Each request names a "page", from 0. These give null if there is no such page.

  const page::Page* page_of(const engine::Json& request) const;
  // The front end numbers each "drawing". If this one goes "over" a recent one, the pixels added to `parts`
  // are only those that differ.
  engine::Json draw(const engine::Json& request, std::vector<host::Bytes>& parts);
  // The first words of each paragraph, heading or cell that the kit's author wrote, with their box.
  engine::Json passages(const engine::Json& request) const;
  // The first "page" with words whose source is wanted, and how far down it they are, or null.
  engine::Json find(const std::function<bool(const Span&)>& is_wanted) const;

 private:
  struct Drawing {
    int64_t number = 0;
    int width = 0;
    page::Page page;
  };

  std::shared_ptr<const page::Volume> volume_;
  std::deque<Drawing> drawings_;
  output::Screen screen_;
};

}  // namespace muster::service
