// Blank forms: order slips, logs and the like.
#include "aids/makers.h"

namespace muster::aids {
namespace {

doc::Blocks form_head(Composer& composer, const game::Form& form) {
  doc::Blocks content = composer.blocks(form.text);
  for (const std::vector<game::Prose>& line : form.fields) {
    doc::Grid fields{.across = line.size()};
    for (const game::Prose& field : line)
      fields.items.emplace_back(doc::WritingLines{1, composer.text(field)});
    content.push_back(line.size() == 1 ? fields.items.front() : doc::Block(fields));
  }
  return content;
}

doc::Table log_table(Composer& composer, const game::Form& form) {
  doc::Table table{.header = {{}}, .min_row_height = 8_mm, .grid = true, .span = form.span};
  for (const game::Prose& column : form.columns) {
    table.header[0].push_back({composer.text(column)});
    // The last column is usually for words, and the others for a time, a name or a number.
    table.columns.push_back({.stretch = &column == &form.columns.back() ? 4.0 : 1.0});
  }
  table.rows.assign(form.rows, doc::Row(form.columns.size()));
  return table;
}

doc::Blocks form_content(Composer& composer, const game::Form& form) {
  doc::Blocks content = form_head(composer, form);
  const doc::WritingLines lines{static_cast<size_t>(form.lines)};
  // Over sections in columns, the head spans the page like a newspaper's.
  if (!form.sections.empty() && !content.empty() && form.copies == 1)
    content = {doc::Section{.content = std::move(content), .wide = true}};
  if (form.sections.empty() && form.lines > 0) content.emplace_back(lines);
  for (const game::Prose& title : form.sections) {
    content.emplace_back(doc::Section{
        .content = {doc::Heading{.text = composer.text(title), .listed = false}, lines}, .keep_whole = true});
  }
  if (!form.columns.empty()) content.emplace_back(log_table(composer, form));
  return content;
}

doc::Flow form_flow(Composer& composer, const game::Form& form) {
  if (form.copies == 1) return {.content = form_content(composer, form), .columns = form.across};
  doc::Grid slips{.across = static_cast<size_t>(form.across)};
  for (int copy = 0; copy < form.copies; ++copy) {
    slips.items.emplace_back(doc::Panel{.content = form_content(composer, form),
                                        .kind = doc::Panel::Kind::framed,
                                        .title = composer.name(form),
                                        .span = form.span});
  }
  return {.content = {std::move(slips)}, .is_component = true};
}

std::optional<Aid> compose_form(Composer& composer, const std::string& id) {
  const game::Form& form = *composer.view().get(kinds::form, id);
  return composer.finish(composer.words().form, &form, {.body = form_flow(composer, form)});
}

Plans plan_forms(const view::View& view) {
  Plans plans;
  for (const game::Form* form : view.own(kinds::form)) {
    if (form->prints()) plans.push_back({"form-" + form->id, form->id, compose_form});
  }
  return plans;
}

}  // namespace

const Maker makers::form{"form", plan_forms};

}  // namespace muster::aids
