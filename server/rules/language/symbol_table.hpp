#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/rulebook.hpp"

namespace hearsay::loading {

/// What a name may stand for where it is written.
enum class SymbolKind : uint8_t {
    stat,
    concept_name,
    action,
    behavior,
    kind,
    group,  ///< A kind or a tag, as a LabelId.
    label,
    doing,
    option,  ///< As an ActivityTagId.
    task,
    spawn_name,
    event,  ///< What some `emit` gives. It has no row.
    terrain,
    terrain_or_link,
    consideration,
};

/// A TerrainId, as wide as the other names.
enum class TerrainName : uint16_t {};

/// A world's names, each with the index of its row.
class SymbolTable {
public:
    SymbolTable() = default;
    explicit SymbolTable(const Rulebook& rules);

    /// False, and no change, when the name is taken.
    bool add(SymbolKind role, const std::string& name, size_t index);

    std::optional<uint32_t> row_of(SymbolKind role, std::string_view name) const;

    /// The same, for the sorts of name whose ids have 16 bits: all but spawn names.
    std::optional<uint16_t> find(SymbolKind role, std::string_view name) const { return row_of(role, name); }

    std::vector<std::string> names_of(SymbolKind role) const;

    /// The error for a name that `find` does not find.
    std::string unknown(SymbolKind role, std::string_view name) const;

private:
    std::array<std::map<std::string, uint32_t, std::less<>>, raw(SymbolKind::consideration) + 1> names_;
};

}  // namespace hearsay::loading
