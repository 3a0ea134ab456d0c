// What one task, such as making a play aid, may know of a game.
#pragma once

#include "lang/lookup.h"
#include "odds/sampler.h"
#include "view/comparisons.h"
#include "view/model.h"
#include "view/placeholder.h"
#include "view/scope.h"

namespace muster::view {

// Compiled steps.
struct Question {
  lang::Program program;
  Digest digest;  // of their text, and of every definition that they lead to
};

using Kinds = std::vector<const game::Kind*>;

// It shows only what its audience may see, and notes in the record all that is read through it. A question
// that fails is reported there and gives nothing, so the caller just leaves its answer out. One that needs
// something hidden fails with `secret-leak`. Not for sharing between threads.
class View {
 public:
  View(Projection& projection, Record& record) : projection_(projection), record_(record) {}
  View(const View&) = delete;
  View& operator=(const View&) = delete;

  // Every task counts as having read these.
  const game::Viewer& viewer() const { return projection_.viewer(); }
  const game::Kit& kit() const { return whole().kit; }
  const game::Words& words() const { return whole().words; }
  bool has_house_rules() const { return whole().house_rules; }
  Allowance& allowance() const { return projection_.model().allowance(); }

  Diagnostics& diagnostics() const { return record_.findings; }

  // Items. The less a task reads, the fewer edits make it run again.

  template <typename Item>
  game::ItemRange<Item> all(const game::KindOf<Item>& kind) const {
    note({Read::Of::selection, &kind});
    return projection_.items().all(kind);
  }
  // Those that belong in the viewer's own files, which add to the public ones.
  template <typename Item>
  std::vector<const Item*> own(const game::KindOf<Item>& kind) const {
    std::vector<const Item*> items;
    for (const game::Item* item : select(&kind, is_owned)) items.push_back(item->as(kind));
    return items;
  }
  // Of one kind, or of all kinds in turn.
  std::vector<const game::Item*> select(const game::Kind* kind, Selector selector) const;
  // Null if there is none to see.
  template <typename Item>
  const Item* get(const game::KindOf<Item>& kind, const std::string& id) const {
    return static_cast<const Item*>(get_item(kind, id));
  }
  const game::Item* get_item(const game::Kind& kind, const std::string& id) const;
  // The item as the public sees it, or null.
  const game::Item* public_copy(const game::Item& item) const;
  // Whether the viewer's own files must have the item: it is secret, or has secret parts.
  bool adds_to_public(const game::Item& item) const;
  // The first sound item of that id among the kinds. An id that names none to see is reported.
  const game::Item* find(const game::Name& name, const Kinds& kinds);
  bool has(const std::string& id, const Kinds& kinds) const;
  // The kit's icon of that name, in any spelling, or null. One that is hidden is reported.
  const game::Icon* own_icon(const game::Name& name);
  const Headings& headings() const;
  const Numbering& numbering() const;

  // Steps. Each of these reports its faults.

  std::optional<Question> compile(const SourceText& steps, const std::vector<std::string>& parameters = {});
  std::optional<lang::Axis> compile_axis(const SourceText& text);
  // Reports what is probably a slip in steps that compile.
  void advise_on(const lang::Program& program);
  // Whether the steps would compile. Reports nothing.
  bool suits(const SourceText& steps, const std::vector<std::string>& parameters) const;
  std::optional<odds::Distribution> odds_of(const SourceText& steps, const Scope& scope = {});
  // For steps that roll nothing.
  std::optional<lang::Value> value_of(const SourceText& steps, const Scope& scope = {});
  std::optional<Rational> number_of(const SourceText& steps, const Scope& scope = {});
  // The odds of the roll that picks a table's row or column. The checks report a faulty one, and this does
  // not.
  std::optional<odds::Distribution> odds_of_roll(const game::Table& table, lang::Along along);
  Placeholder placeholder(const SourceText& text) const;
  bool is_usable(const std::string& id) const;
  // For reading the definitions of those kinds.
  const lang::Library& library(const Kinds& kinds) const;
  // Reports each reference to a hidden item. Returns whether there was none.
  bool admit(const std::vector<lang::Reference>& references);

  // Gives what `question` gives, an optional, on a budget of its own. An Error that it throws is reported,
  // as a leak if the umpire could have answered.
  template <typename Ask>
  std::invoke_result_t<Ask, View&> ask(const Span& place, const Ask& question) {
    std::invoke_result_t<Ask, View&> answer;
    attempt(
        place, [&] { answer = question(*this); }, [&](View& umpire) { question(umpire); });
    return answer;
  }

  // These throw, and are for use within ask().

  odds::Distribution solve(const Question& question, const std::vector<lang::Value>& arguments = {});
  odds::Distribution estimate(const Question& question, const std::vector<lang::Value>& arguments,
                              const odds::Sampling& sampling);
  odds::Sample sample(const Question& question, odds::DiceSource& dice,
                      const std::vector<lang::Value>& arguments = {},
                      odds::Tracing tracing = odds::Tracing::on) const;
  std::vector<lang::Value> values_along(const lang::Axis& axis, size_t most);
  const std::vector<lang::Value>& order_of(const Question& question) const;

 private:
  static bool is_owned(const game::Viewer& viewer, const game::Item& item) {
    return viewer.owns(item.audience);
  }

  const game::Game& whole() const { return projection_.model().whole(); }
  Digest note(const Read& read) const;
  Digest note(const std::vector<lang::Reference>& references) const;
  void mention(const std::vector<lang::Reference>& references);
  const game::Item* hidden_item(const game::Kind& kind, const std::string& id) const;
  void attempt(const Span& place, const std::function<void()>& own,
               const std::function<void(View&)>& umpires);
  Usage rows_reached_by(const std::vector<lang::Reference>& references,
                        const std::function<void()>& work) const;
  odds::Distribution remembered(Digest question, const std::vector<lang::Value>& arguments,
                                const std::function<Answer()>& work);
  void report_leak(const std::string& what, const Span& place, const game::Audience* audience = nullptr);
  void report_compile_faults(const Diagnostics& faults, bool umpire_can_compile);

  Projection& projection_;
  Record& record_;
  ComparisonChecker comparisons_;
};

}  // namespace muster::view
