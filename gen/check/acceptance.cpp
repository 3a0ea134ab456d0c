#include "check/acceptance.h"

#include <fmt/format.h>

#include <algorithm>

namespace muster::check {
namespace {

struct Claim {
  const game::Item* item = nullptr;
  const game::Acceptance* acceptance = nullptr;
  bool is_met = false;
};

std::vector<Claim> claims_of(const game::Game& whole) {
  std::vector<Claim> claims;
  const auto add = [&](const game::Item& item) {
    for (const game::Acceptance& acceptance : item.accepts) claims.push_back({&item, &acceptance});
  };
  // An entry's own reason comes before its set's.
  for (const game::ModifierSet& set : whole.all(game::kinds::modifiers)) {
    for (const game::Item& entry : set.entries) add(entry);
  }
  whole.for_each_item(add);
  return claims;
}

// Whether the check that gives this warning surely ran on the item.
bool was_checked(const Claim& claim, const std::vector<Diagnostic>& findings, Coverage coverage) {
  const Code code = claim.acceptance->code;
  // Only some formats look for these.
  if (code == Code::low_resolution || code == Code::unsafe_zone) return false;
  const bool needs_only_itself = code == Code::not_monotonic;
  const bool is_of_layout = !needs_only_itself && code != Code::unreachable_row && code != Code::no_effect &&
                            code != Code::no_match && code != Code::unused && code != Code::sampled;
  if (claim.item->broken || (is_of_layout && coverage == Coverage::partial)) return false;
  return std::ranges::none_of(findings, [&](const Diagnostic& finding) {
    return finding.severity == Severity::error &&
           (!needs_only_itself || finding.code == Code::limit || claim.item->covers(finding.span));
  });
}

}  // namespace

Diagnostics with_acceptances(const std::vector<Diagnostic>& findings, const game::Game& whole,
                             Coverage coverage) {
  std::vector<Claim> claims = claims_of(whole);
  Diagnostics judged;
  for (Diagnostic finding : findings) {
    const game::Acceptance* first = nullptr;
    for (Claim& claim : claims) {
      if (claim.acceptance->code != finding.code || !claim.item->covers(finding.span)) continue;
      claim.is_met = true;
      if (first == nullptr) first = claim.acceptance;
    }
    if (first != nullptr && finding.severity != Severity::error) {
      finding.severity = Severity::note;
      finding.message += fmt::format(" (accepted: {})", first->reason.words());
      finding.hint = {};
    }
    judged.add(std::move(finding));
  }
  for (const Claim& claim : claims) {
    if (claim.is_met || whole.house_rules || !was_checked(claim, findings, coverage)) continue;
    judged.add(Code::stale_accept, claim.acceptance->span,
               fmt::format("there is no '{}' finding here to accept", name_of(claim.acceptance->code)),
               "if the fault has been mended, remove this `accept`");
  }
  return judged;
}

}  // namespace muster::check
