#include "aids/diagram/illustration.h"

namespace muster::aids {

std::optional<doc::Blocks> illustration(Composer& composer, const game::Item& item, Titling titling) {
  const game::Diagram* diagram = item.as(kinds::diagram);
  const game::Flowchart* chart = item.as(kinds::flowchart);
  if (diagram == nullptr && chart == nullptr) return std::nullopt;
  std::optional<doc::Figure> figure =
      diagram != nullptr ? diagram_figure(composer, *diagram) : flowchart_figure(composer, *chart);
  if (!figure) return doc::Blocks();
  doc::Section section{.keep_whole = true,
                       .wide = (diagram != nullptr ? diagram->breadth : chart->breadth).wide};
  const bool is_headed = titling == Titling::caption && !composer.context.shows_several;
  if (titling == Titling::heading) {
    section.content.emplace_back(doc::Heading{composer.title(item)});
  } else if (!is_headed && !item.title.empty() &&
             doc::plain_text(composer.name(item)) != composer.context.heading) {
    figure->caption = doc::bold(composer.name(item));
  }
  // The notes of rulings are among the designer's notes.
  if (!item.note.empty() && item.origin == game::Origin::published)
    figure->caption += doc::Text(figure->caption.empty() ? "" : ". ") + composer.text(item.note);
  section.content.emplace_back(std::move(*figure));
  return doc::Blocks{std::move(section)};
}

}  // namespace muster::aids
