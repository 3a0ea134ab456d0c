#include "view/model.h"

#include <algorithm>

#include "game/filter.h"
#include "lang/items.h"
#include "view/definitions.h"
#include "view/stats.h"

namespace muster::view {

Model::Model(game::Game whole, Allowance& allowance, Answers& answers)
    : whole_(std::move(whole)), allowance_(allowance), answers_(answers) {
  umpire_ = std::make_shared<Projection>(*this, game::Viewer{std::string(game::umpire_id)});
}

Projection& Model::everyone() {
  if (!everyone_) everyone_ = std::make_shared<Projection>(*this, game::Viewer{std::string(game::public_id)});
  return *everyone_;
}

std::shared_ptr<Projection> Model::project(const game::Viewer& viewer) {
  if (viewer.is_umpire()) return umpire_;
  everyone();
  return viewer.is_public() ? everyone_ : std::make_shared<Projection>(*this, viewer);
}

Projection::Projection(Model& model, game::Viewer viewer)
    : model_(model), viewer_(std::move(viewer)), items_(game::filtered(model.whole(), viewer_)) {
  Digest seen = Digest::of(digest_of_forces(items_), items_.list(game::kinds::stat).digest());
  for (const game::Kind* kind : game::all_kinds()) {
    if (kind->is_callable) seen.add(items_.list(*kind).digest());
  }
  compiled_ = model.compiled_[seen].lock();
  if (!compiled_) {
    compiled_ = std::make_shared<Compiled>(Compiled{.digest = seen});
    compile();
    model.compiled_[seen] = compiled_;
  }
  for (const game::Kind* kind : worked_out_kinds()) items_.share_list(*kind, compiled_->forces);
}

void Projection::compile() {
  // The umpire's library has every item, so it alone reports their faults.
  Diagnostics repeated;
  make_library(viewer_.is_umpire() ? compiled_->record.findings : repeated);
  // Working out stats needs the library, and `units` in the library then needs those stats.
  View view(*this, compiled_->record);
  compiled_->forces = with_stats_worked_out(view, items_);
  if (digest_of_forces(compiled_->forces) == digest_of_forces(items_)) return;
  items_ = compiled_->forces;
  digests_.clear();
  make_library(repeated);
}

void Projection::make_library(Diagnostics& faults) {
  compiled_->engine.emplace(lang::Library(definitions_of(items_, model_.whole()), faults),
                            model_.allowance().budget());
  compiled_->names = {};
  for (const lang::Item& item : library().items().all)
    compiled_->names.add(item.id, static_cast<int>(item.kind));
}

const Headings& Projection::headings() {
  if (!headings_) headings_.emplace(items_.all(game::kinds::rule));
  return *headings_;
}

const Numbering& Projection::numbering() {
  if (!numbering_)
    numbering_.emplace(items_.all(game::kinds::rule), model().whole().kit, model().whole().words);
  return *numbering_;
}

std::vector<const game::Item*> Projection::select(const game::Kind* kind, Selector selector) const {
  std::vector<const game::Item*> chosen;
  for (const game::Kind* each : kind != nullptr ? std::span(&kind, 1) : game::all_kinds()) {
    for (const game::ItemPointer& item : items_.list(*each).items()) {
      if (selector(viewer_, *item)) chosen.push_back(item.get());
    }
  }
  return chosen;
}

Digest Projection::digest_of(const Read& read) {
  if (const auto known = digests_.find(read); known != digests_.end()) return known->second;
  return digests_.emplace(read, work_out_digest(read)).first->second;
}

bool Projection::agrees_with(const Reads& reads) {
  return std::ranges::all_of(reads, [&](const auto& read) { return digest_of(read.first) == read.second; });
}

Digest Projection::work_out_digest(const Read& read) {
  const auto digest_in = [&](const game::Items& items) {
    const game::Item* item = items.list(*read.kind).find(read.id);
    return item != nullptr ? item->digest : Digest();
  };
  switch (read.of) {
    case Read::Of::item: return digest_in(items_);
    case Read::Of::public_item: return digest_in(model_.everyone().items());
    case Read::Of::selection: return digest_of_selection(read);
    case Read::Of::names: return compiled_->names;
    case Read::Of::definition: return digest_of_definition(read.id);
    case Read::Of::library: return Digest::of(compiled_->names, compiled_->digest);
    case Read::Of::numbering: return numbering().digest();
    case Read::Of::headings: break;
  }
  return headings().digest();
}

// Among items of several kinds, the order in which they are written counts too.
Digest Projection::digest_of_selection(const Read& read) const {
  if (read.select == nullptr) return items_.list(*read.kind).digest();
  std::vector<const game::Item*> chosen = select(read.kind, read.select);
  std::ranges::stable_sort(chosen, {}, &game::Item::position);
  Digest digest;
  for (const game::Item* item : chosen) digest.add(item->digest);
  return digest;
}

Digest Projection::digest_of_definition(const std::string& id) const {
  Digest digest;
  std::set<std::string_view> met = {id};
  std::vector<std::string_view> waiting = {id};
  while (!waiting.empty()) {
    const std::string_view name = waiting.back();
    waiting.pop_back();
    const game::Item* item = find_callable(items_, name);
    digest.add(name, library().is_usable(name), item != nullptr ? item->digest : digest_of_forces(items_));
    for (const lang::Reference& reference : library().references_of(name)) {
      if (met.insert(reference.id).second) waiting.emplace_back(reference.id);
    }
  }
  return digest;
}

}  // namespace muster::view
