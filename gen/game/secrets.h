// What keeps a secret when something restates it, and what refuses an `audience` that would keep none.
#pragma once

#include <map>

#include "game/kind.h"
#include "input/toml.h"

namespace muster::game {

// Who may see each part of an item.
class Secrets {
 public:
  Secrets() = default;
  // The item is only read.
  Secrets(const Kind& kind, Item& item);

  // Each part of `item` that states no audience takes that of the part that it restates. Gives a warning if
  // a secret part is gone and an open one is new, since that may be the secret in other words.
  std::optional<Diagnostic> pass_to(const Kind& kind, Item& item) const;

 private:
  struct Part {
    PartPlace place;
    Audience audience;
  };

  std::optional<size_t> restated_by(const PartPlace& place, size_t turn, size_t turns) const;

  std::vector<Part> parts_;
  std::map<std::string, std::vector<size_t>> by_path_;
  std::map<std::string, size_t> secret_by_name_;
};

// Every value beneath `tree` whose key is `audience`, in any case.
std::vector<const input::TomlValue*> audience_keys_in(const input::TomlValue& tree);

}  // namespace muster::game
