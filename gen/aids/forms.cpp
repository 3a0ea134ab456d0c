// Blank forms: order slips, logs and the like.
#include "aids/makers.h"

namespace muster::aids {
namespace {

doc::Blocks form_content(Composer& composer, const game::Form& form) {
  doc::Blocks content = composer.blocks(form.text);
  for (const game::Prose& field : form.fields)
    content.emplace_back(doc::WritingLines{1, composer.text(field)});
  if (form.lines > 0) content.emplace_back(doc::WritingLines{static_cast<size_t>(form.lines)});
  if (form.columns.empty()) return content;
  doc::Table table{.header = {{}}, .min_row_height = 8_mm, .grid = true, .span = form.span};
  for (const game::Prose& column : form.columns) {
    table.header[0].push_back({composer.text(column)});
    // The last column is usually for words, and the others for a time, a name or a number.
    table.columns.push_back({.stretch = &column == &form.columns.back() ? 4.0 : 1.0});
  }
  table.rows.assign(form.rows, doc::Row(form.columns.size()));
  content.emplace_back(std::move(table));
  return content;
}

}  // namespace

void add_forms(Studio& studio, check::View& view, Aids& aids) {
  for (const game::Form& form : view.game().forms) {
    if (form.broken || !view.owns(form.audience)) continue;
    Composer composer(studio, view);
    doc::Blocks content = form_content(composer, form);
    if (form.copies > 1) {
      doc::Grid slips{.across = static_cast<size_t>(form.across)};
      for (int copy = 0; copy < form.copies; ++copy) {
        slips.items.emplace_back(doc::Panel{.content = form_content(composer, form),
                                            .look = doc::Panel::Look::framed,
                                            .title = composer.name(form),
                                            .span = form.span});
      }
      content = {std::move(slips)};
    }
    aids.push_back(composer.finish(Kind::form, "form-" + form.id, composer.words().form, &form,
                                   {.body = doc::Flow{std::move(content)}}));
  }
}

}  // namespace muster::aids
