#pragma once

#include <deque>

#include "rules/yaml/tree.hpp"

namespace hearsay::loading {

/// The work of YamlDocuments::parse. Adds the file's nodes to `nodes`, and gives the root.
const YamlNode* build_tree(const SourceFile& file, std::deque<YamlNode>& nodes, const Limits& limits,
                           DiagnosticSink& sink);

}  // namespace hearsay::loading
