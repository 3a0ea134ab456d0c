// A content stream that is being written, with the resources that it names.
#pragma once

#include "output/pdf/inks.h"
#include "output/pdf/operators.h"

namespace muster::output {

// It remembers the graphics state, and writes only what changes. At first nothing is known, as in a form.
class ContentStream {
 public:
  // Null for RGB.
  explicit ContentStream(const Inks* inks) : inks_(inks) {}

  Operators& out() { return out_; }
  void save();
  void restore();
  void transform(const page::Transform& transform);

  // On a press, black text and lines print over what is beneath, so that a slipped plate leaves no white edge
  // around them. A black area knocks out, or what is beneath would show through it.
  enum class Use { area, text, line };
  void set_colour(page::Colour colour, Use use);
  void set_overprint(bool overprint);
  void set_opacity(float opacity);
  void set_stroke(const page::Stroke& stroke, int decimals);

  void draw_object(const PdfStream& object);
  void draw_shading(PdfEntries shading);
  PdfEntries resources() const;

 private:
  struct State {
    std::optional<page::Colour> fill, line;
    std::optional<Length> width;
    std::optional<page::LineStyle> style;
    std::optional<std::vector<Length>> dash;
    std::optional<bool> overprint;
    float opacity = 1;
  };

  void set_parameters(const std::string& name, const PdfEntries& parameters);

  const Inks* inks_;
  Operators out_;
  State state_;
  std::vector<State> saved_;
  PdfEntries parameters_, objects_, shadings_;
  std::map<uint64_t, std::string> shading_names_;  // by digest
};

}  // namespace muster::output
