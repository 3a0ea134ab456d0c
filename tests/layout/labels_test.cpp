#include "layout/samples.h"

namespace muster::test {
namespace {

using namespace doc;

page::Volume print_drawing(Drawing drawing) {
  drawing.size = {200_pt, 200_pt};
  return print({.body = Pieces{.pieces = {{.front = std::make_shared<const Drawing>(std::move(drawing))}}}});
}

Label label_at(const std::string& text, Point at) {
  return {.lettering = {.text = text, .place = {at}, .halo = page::white}};
}

TEST(Labels, ACrowdSpreadsOutWithinTheFrame) {
  Drawing drawing;
  for (int n = 0; n < 8; ++n)
    drawing.labels.push_back(label_at("Kopje " + std::to_string(n), {195_pt, 3_pt}));
  const page::Volume volume = print_drawing(drawing);
  expect_clean(volume, 2.5_mm);
  const auto labels = words_on(*volume.cards[0].front);
  EXPECT_EQ(labels.size(), 8U);
  for (const Words& words : labels) EXPECT_TRUE((Rect{{}, {}, 200_pt, 200_pt}).contains(words.box));
}

TEST(Labels, TakeTheFirstClearAlternativeOrAreLeftOut) {
  Drawing drawing{.marks = {Lettering{.text = "Fixed", .place = {{100_pt, 150_pt}}}},
                  .obstacles = {{80_pt, 80_pt, 40_pt, 40_pt}}};
  drawing.labels = {label_at("Ford", {100_pt, 100_pt}), label_at("Spare", {100_pt, 100_pt})};
  drawing.labels[0].alternatives = {{{100_pt, 150_pt}}, {{40_pt, 40_pt}}, {{160_pt, 40_pt}}};
  drawing.labels[1].optional = true;
  const page::Page page{.items = *print_drawing(drawing).cards[0].front};
  EXPECT_NEAR(words_at(page, "Ford").box.centre().x.pt(), 40, 0.01);
  EXPECT_FALSE(find_words(page, "Spare"));
}

// Their upright bounds overlap, but they themselves do not.
TEST(Labels, SlantingOnesMayLieSideBySide) {
  Drawing drawing{.labels = {label_at("The Modder River", {100_pt, 100_pt}),
                             label_at("The railway line", {110_pt, 90_pt})}};
  for (Label& label : drawing.labels) {
    label.lettering.place.degrees = 45;
    label.optional = true;
  }
  EXPECT_EQ(words_on(*print_drawing(drawing).cards[0].front).size(), 2U);
}

}  // namespace
}  // namespace muster::test
