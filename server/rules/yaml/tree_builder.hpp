#pragma once

#include <deque>

#include "rules/yaml/tree.hpp"

namespace hearsay::loading {

/// The work of YamlForest::parse. Adds the file's nodes to `nodes`, and gives the root.
const YamlNode* build_tree(const SourceFile& file, std::deque<YamlNode>& nodes, const Limits& limits,
                           Findings& findings);

}  // namespace hearsay::loading
