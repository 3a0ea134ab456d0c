#include "cli/subject.h"

#include "base/utf8.h"
#include "check/table_keys.h"
#include "game/load.h"

namespace muster::cli {

Work::Work(double factor) : budget_(factor) {
  budget_.on_progress([this](double share) { progress_.show("Working; share of the limit used", share); });
}

bool Work::is_sound(const Diagnostics& findings) {
  progress_.clear();
  report(findings, Severity::error);
  return !findings.has_errors();
}

Subject::Subject(game::KitSource source, bool needed, odds::Budget& budget) : bare_engine_({}, budget) {
  std::error_code ignored;
  if (source.path.empty()) {
    const bool has_house_rules = !source.overlays.empty() || !source.settings.empty();
    if (!needed && !has_house_rules && !std::filesystem::exists("kit.toml", ignored)) return;
    source.path = ".";
  }
  findings_.attempt([&] {
    input::Folder folder(source.folder());
    std::optional<game::Game> game = game::load_game(source, folder, findings_);
    if (!game) return;
    checked_ = std::make_unique<check::Checked>(std::move(*game), budget, findings_);
    // A key that two rows cover has no one answer.
    for (const lang::Table& table : view().library().definitions().tables)
      check::check_overlaps(table, findings_);
  });
}

std::optional<lang::Program> Subject::compile(const std::string& steps) {
  if (findings_.has_errors()) return std::nullopt;
  const SourceText text = SourceText::standalone("steps", steps);
  if (const size_t at = find_invalid_utf8(steps); at != std::string::npos) {
    findings_.add(Code::encoding, text.span(at, at + 1), "the steps are not UTF-8 text",
                  "set the terminal to UTF-8");
    return std::nullopt;
  }
  return engine().library().compile(text, {}, findings_);
}

}  // namespace muster::cli
