// Values and sums in the words of a worked example.
#pragma once

#include "aids/composer.h"
#include "lang/routine.h"

namespace muster::aids {

// Where a value came from.
struct Provenance {
  std::string noun;              // the author's word for it
  std::set<std::string> actors;  // whose numbers went into it
  bool is_rolled = false;

  void add(const Provenance& other);
};

// A value, and the sum that makes it if no line has shown that yet.
struct Phrase {
  // How tightly it holds together. A clause, such as "7 ÷ 2, rounded down", cannot be part of another sum.
  enum class Form { clause, sum, product, value };

  lang::Value value;
  std::string text;
  Form form = Form::value;
  std::string shorter;  // with its brackets worked out, if it has any
  Provenance from;
  std::optional<size_t> step;  // the line that ends in it
};

// The words that one example has for things.
class ExampleWording {
 public:
  ExampleWording(const Composer& composer, const game::Example& example)
      : composer_(composer), example_(example) {}

  // Empty if the author gave none.
  std::string noun_for(const std::string& name) const;
  std::string actor_for(const std::string& name) const;
  // What a line that finds it is called.
  std::string label_for(const std::string& name) const;
  std::string value(const lang::Value& value) const;
  Phrase bare(const lang::Value& value, Provenance from = {}) const;
  // "5 lancers", "range 32"
  Phrase named(const lang::Value& value, const std::string& name, Provenance from) const;
  // "5 × (25 + 40)", for one of the four operations.
  Phrase arithmetic(lang::Op op, const Phrase& left, const Phrase& right, const lang::Value& result) const;
  // "4 or more"
  std::string target(lang::Op comparison, const std::string& number) const;

 private:
  const Composer& composer_;
  const game::Example& example_;
};

std::string_view comparison_sign(lang::Op op);

}  // namespace muster::aids
