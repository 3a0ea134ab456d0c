// What toml++ does not tell: where each character of a string was written, and whether a file is safe to
// parse.
#pragma once

#include <memory>
#include <string>

#include "base/source.h"
#include "input/folder.h"

namespace muster::input {

// `content` is the parsed value of the string whose opening quote is at `offset`.
SourceText locate_string(const std::shared_ptr<const SourceFile>& file, size_t offset, std::string content);

// Throws `limit` on nesting that would overflow the parser's stack, or on more values than a kit may have.
void check_toml_size(const std::shared_ptr<const SourceFile>& file, ValueAllowance& allowance);

}  // namespace muster::input
