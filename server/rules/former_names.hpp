#pragma once

#include <string>

#include "core/table.hpp"

// For stats, concepts and kinds, whose `was` is a name that they had under earlier rules. No row has that name itself.
namespace hearsay {

/// The row that has this name or had it, or `none`.
template <class Id, class Row>
Id find_by_any_name(const Table<Id, Row>& table, const std::string& name) {
    if (name.empty()) return none<Id>;
    for (const Row& row : table)
        if (row.name == name || row.was == name) return table.id_of(row);
    return none<Id>;
}

/// Replaces a former name with the present one, and leaves any other.
template <class Id, class Row>
void update_name(std::string& name, const Table<Id, Row>& table) {
    if (const Id id = find_by_any_name(table, name); id != none<Id>) name = table[id].name;
}

}  // namespace hearsay
