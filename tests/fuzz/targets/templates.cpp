// Prose and titles with their {{ placeholders }}.
#include "fuzz/targets.h"
#include "input/decode.h"
#include "input/markup.h"
#include "view/placeholder.h"

namespace muster::fuzz {

void templates(std::string_view bytes) {
  Diagnostics diagnostics;
  const lang::Library library({.constants = {{"reach", {}, lang::Value::integer(3)}}}, diagnostics);
  const auto in = [&](input::Dialect dialect) {
    return [&, dialect](const SourceText& text) { return input::parse_markdown(text, dialect, diagnostics); };
  };
  using Parse = std::function<input::Markup(const SourceText&)>;
  for (const Parse& parse :
       {Parse(in(input::Dialect::document)), Parse(in(input::Dialect::cell)), Parse(input::parse_plain)}) {
    diagnostics.attempt([&] {
      const std::shared_ptr<const SourceFile> file = input::decode("rules.md", bytes);
      parse(SourceText(file->text, {file, 0, file->text.size()})).walk([&](const input::Markup& node) {
        require_in_file(node.source.span(0, node.source.text().size()));
        if (node.kind != input::Markup::Kind::placeholder) return;
        library.compile(view::parse_placeholder(node.source, library).argument, {}, diagnostics);
      });
    });
  }
  require_printable(diagnostics);
}

}  // namespace muster::fuzz
