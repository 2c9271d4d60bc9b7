#pragma once

#include <string>

#include "rules/yaml/tree.hpp"

namespace hearsay::loading {

/// The node as compact JSON. A scalar is a string unless it is an unquoted number, `true` or `false`.
std::string json_text(const YamlNode& node);

}  // namespace hearsay::loading
