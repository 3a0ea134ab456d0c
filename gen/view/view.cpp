// A view's items.
#include "view/view.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::view {

Digest View::note(const Read& read) const {
  const auto [noted, is_new] = record_.reads.try_emplace(read);
  if (is_new) noted->second = projection_.digest_of(read);
  return noted->second;
}

std::vector<const game::Item*> View::select(const game::Kind* kind, Selector selector) const {
  note({.of = Read::Of::selection, .kind = kind, .select = selector});
  return projection_.select(kind, selector);
}

const game::Item* View::get_item(const game::Kind& kind, const std::string& id) const {
  if (id.empty()) return nullptr;
  note({Read::Of::item, &kind, id});
  return projection_.items().list(kind).find(id);
}

const game::Item* View::public_copy(const game::Item& item) const {
  note({Read::Of::public_item, item.kind, item.id});
  return projection_.model().everyone().items().list(*item.kind).find(item.id);
}

bool View::adds_to_public(const game::Item& item) const {
  if (viewer().is_public()) return true;
  const game::Item* common = public_copy(item);
  return common == nullptr || common->digest != item.digest;
}

const Headings& View::headings() const {
  note({Read::Of::headings});
  return projection_.headings();
}

const Numbering& View::numbering() const {
  note({Read::Of::numbering});
  return projection_.numbering();
}

const game::Icon* View::own_icon(const game::Name& name) {
  // The ids of all icons are part of what every task reads.
  for (const game::Icon& icon : whole().all(game::kinds::icon)) {
    if (name_key(icon.id) == name_key(name.id))
      return static_cast<const game::Icon*>(find({icon.id, name.span}, {&game::kinds::icon}));
  }
  return nullptr;
}

bool View::has(const std::string& id, const Kinds& kinds) const {
  return std::ranges::any_of(kinds, [&](const game::Kind* kind) { return get_item(*kind, id) != nullptr; });
}

// Only an error rests on this, and a task that ends in an error is not kept.
const game::Item* View::hidden_item(const game::Kind& kind, const std::string& id) const {
  return projection_.items().list(kind).find(id) == nullptr ? whole().list(kind).find(id) : nullptr;
}

void View::report_leak(const std::string& what, const Span& place, const game::Audience* audience) {
  diagnostics().add(
      Code::secret_leak, place, fmt::format("this gives away {} to people who may not see it", what),
      audience != nullptr
          ? fmt::format(R"(move it into an item with audience = ["{}"])", join(audience->ids, R"(", ")"))
          : "move it into an item with a narrower audience");
}

const game::Item* View::find(const game::Name& name, const Kinds& kinds) {
  for (const game::Kind* kind : kinds) {
    const game::Item* item = get_item(*kind, name.id);
    if (item == nullptr) continue;
    record_.usage.mentioned.insert(name.id);
    return item->broken ? nullptr : item;
  }
  for (const game::Kind* kind : kinds) {
    const game::Item* hidden = hidden_item(*kind, name.id);
    if (hidden == nullptr) continue;
    report_leak(fmt::format("the secret {} '{}'", kind->noun, name.id), name.span, &hidden->audience);
    return nullptr;
  }
  if (std::ranges::count(whole().lost, name.id) > 0) return nullptr;
  for (const game::Kind* kind : game::all_kinds()) {
    if (kinds.size() == 1 || projection_.items().list(*kind).find(name.id) == nullptr) continue;
    diagnostics().add(Code::type, name.span,
                      fmt::format("the {} '{}' cannot be used here", kind->noun, name.id),
                      "it has pages of its own, or none; name it in words instead");
    return nullptr;
  }
  std::vector<std::string> ids;
  whole().for_each_item([&](const game::Item& item) {
    if (std::ranges::count(kinds, item.kind) > 0) ids.push_back(item.id);
  });
  diagnostics().add(
      Code::unknown_name, name.span,
      fmt::format("there is no {} '{}'", kinds.size() == 1 ? kinds[0]->noun : "item to print called",
                  name.id),
      did_you_mean(name.id, ids,
                   "name an item by its id; a rule needs id = \"…\" before anything can link to it"));
  return nullptr;
}

}  // namespace muster::view
