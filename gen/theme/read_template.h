#pragma once

#include "input/toml.h"
#include "theme/template.h"

namespace muster::theme {

// Adds a template to the theme, with a style of its own for each of its text parts.
void read_template(const std::string& name, const input::TomlValue& root, const KitFiles& kit, Theme& theme,
                   Diagnostics& diagnostics);

}  // namespace muster::theme
