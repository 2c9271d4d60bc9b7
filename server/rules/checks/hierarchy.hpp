#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/yaml/diagnostic_sink.hpp"

namespace hearsay::loading {

/// A dependency graph of kinds, behaviors or criteria, for cycle, depth and size checks.
struct Hierarchy {
    struct Use {
        size_t part = 0;
        Location where;
    };

    struct Part {
        std::string_view name;
        uint64_t depth = 1, size = 1;  ///< Its own, without those of what it uses.
        std::vector<Use> uses;
    };

    /// With no parts yet, for `members` that inherit by `extends`.
    static Hierarchy of_extends(const char* members, uint64_t max_depth) {
        return {.members = members,
                .relation = "extend",
                .max_depth = max_depth,
                .too_deep = "the depth of 'extends' here is " + over_limit(max_depth, "--max-nesting-depth")};
    }

    std::string members, relation;  ///< As in "these MEMBERS RELATION each other".
    uint64_t max_depth = 0;
    std::string too_deep;
    uint64_t largest = std::numeric_limits<uint32_t>::max();  ///< With each use written out in full.
    std::string too_large;
    std::vector<Part> parts;
    std::optional<std::vector<size_t>> roots;  ///< Every part, unless given.
};

/// Reports cycles, and parts that are too deep or too large. If there are none, returns the parts that the roots reach
/// in topological order, dependencies first.
std::optional<std::vector<size_t>> check_hierarchy(const Hierarchy& hierarchy, DiagnosticSink& sink);

}  // namespace hearsay::loading
