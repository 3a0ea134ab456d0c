// Hands SVG pictures to svg.js.
#include "system/machine.h"
#include "system/web/imports.h"

namespace muster::system {
namespace {

std::variant<std::string, host::SvgFault> ask_resvg(std::string_view svg, int width) {
  const int size = muster_decode_svg(svg.data(), svg.size(), width);
  if (size < 0) return static_cast<host::SvgFault>(-1 - size);
  std::string answer(size, '\0');
  muster_take_svg(answer.data());
  return answer;
}

class ResvgDecoder : public host::SvgDecoder {
 public:
  std::variant<std::string, host::SvgFault> reduce(std::string_view svg, int /*detail*/) const override {
    return ask_resvg(svg, 0);
  }

  std::variant<host::SvgPixels, host::SvgFault> draw(std::string_view svg, int width) const override {
    auto answer = ask_resvg(svg, width);
    auto* rows = std::get_if<std::string>(&answer);
    if (!rows) return std::get<host::SvgFault>(answer);
    const auto height = static_cast<int>(rows->size() / 4 / width);
    return host::SvgPixels{width, height, std::move(*rows)};
  }
};

}  // namespace

std::shared_ptr<const host::SvgDecoder> svg_decoder() { return std::make_shared<ResvgDecoder>(); }

}  // namespace muster::system
