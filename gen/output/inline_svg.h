// The display list as SVG to stand within a web page.
#pragma once

#include <map>
#include <unordered_map>

#include "page/page.h"

namespace muster::output {

// The drawings of one page share their glyphs, pictures and clips, each of which is written once. Nothing of
// a user's own SVG is copied, and text is outlines, so no markup of theirs can reach the page.
class InlineSvg {
 public:
  InlineSvg();
  ~InlineSvg();

  // The content of an <svg> whose units are points.
  std::string content_of(const page::Items& items);
  // The content of the <defs> that all of those need.
  const std::string& definitions() const { return definitions_; }

 private:
  class Outlines;

  void add(const page::Items& items, int decimals, std::string& out);
  void add(const page::Shape& shape, int decimals, std::string& out);
  void add(const page::GlyphRun& run, std::string& out);
  void add(const page::Picture& picture, int decimals, std::string& out);
  void add(const page::Group& group, int decimals, std::string& out);
  // Gives the id of the element, whose `rest` follows its id.
  std::string define(std::string_view tag, const std::string& rest);

  std::string definitions_;
  std::unordered_map<std::string, std::string> ids_;
  std::map<std::shared_ptr<const page::Image>, std::string> pictures_;
  std::map<std::shared_ptr<const page::Font>, std::unique_ptr<Outlines>> fonts_;
};

// "#8c2a24"
std::string css_colour(page::Colour colour);
// With no trailing zeros.
std::string css_number(double number, int decimals);

}  // namespace muster::output
