#include "engine/kit.h"

namespace muster::engine {

LoadedKit::LoadedKit(const std::shared_ptr<const host::Files>& files, const game::KitSource& source,
                     const LoadedKit* earlier, view::Allowance& allowance, view::Answers& answers)
    : reading(files, source, earlier != nullptr ? &earlier->reading : nullptr) {
  findings.attempt([&] {
    std::optional<game::Game> game = files ? game::load_game(source, reading, findings) : game::Game();
    if (!game) return;
    model.emplace(std::move(*game), allowance, answers);
    findings.merge(model->umpire()->record().findings);
  });
  if (earlier != nullptr) reading.map.follow(earlier->reading.map);
}

bool LoadedKit::has_changed() const { return is_outdated || reading.has_changed(); }

}  // namespace muster::engine
