#include "cli/subject.h"

#include <algorithm>

#include "base/utf8.h"
#include "check/table_keys.h"
#include "game/load.h"
#include "system/machine.h"

namespace muster::cli {

Work::Work(double factor) : budget_(factor, system::stack()) {
  budget_.on_progress([this](double share) { progress_.show("Working; share of the limit used", share); });
}

bool Work::is_sound(const Diagnostics& findings) {
  progress_.clear();
  report(findings, Severity::error);
  return !findings.has_errors();
}

Subject::Subject(game::KitSource source, bool needed, odds::Budget& budget) : bare_engine_({}, budget) {
  if (source.path.empty()) {
    is_optional_ = !needed && source.overlays.empty() && source.settings.empty();
    source.path = ".";
  }
  std::error_code ignored;
  if (!is_optional_ || std::filesystem::exists("kit.toml", ignored)) load(source);
}

void Subject::load(const game::KitSource& source) {
  findings_.attempt([&] {
    input::Folder folder(source.folder());
    std::optional<game::Game> game = game::load_game(source, folder, findings_);
    if (!game) return;
    checked_ = std::make_unique<check::Checked>(std::move(*game), bare_engine_.budget(), findings_);
    // A key that two rows cover has no one answer.
    for (const lang::Table& table : view().library().definitions().tables)
      check::check_overlaps(table, findings_);
  });
}

// Plain dice need no kit, so a faulty one cannot stop them. Files without a kit.toml may be no kit at all, so
// they count only if the steps need them and they are sound.
void Subject::choose_kit(const SourceText& steps) {
  Diagnostics faults;
  const bool needs_no_kit = bare_engine_.library().compile(steps, {}, faults).has_value();
  const bool is_guess = !checked_ && !findings_.has_errors() &&
                        std::ranges::count(faults.all(), Code::unknown_name, &Diagnostic::code) > 0;
  if (is_guess) load({"."});
  if (!findings_.has_errors() || (!needs_no_kit && !is_guess)) return;
  checked_.reset();
  findings_ = {};
}

std::optional<lang::Program> Subject::compile(const std::string& steps) {
  const SourceText text = SourceText::standalone("steps", steps);
  if (const size_t at = find_invalid_utf8(steps); at != std::string::npos) {
    findings_.add(Code::encoding, text.span(at, at + 1), "the steps are not UTF-8 text",
                  "set the terminal to UTF-8");
    return std::nullopt;
  }
  if (is_optional_) choose_kit(text);
  if (findings_.has_errors()) return std::nullopt;
  auto program = engine().library().compile(text, {}, findings_);
  Diagnostics advice;
  if (program) check::MatchChecker().check(*program, engine().library(), advice);
  report(advice);
  return program;
}

}  // namespace muster::cli
