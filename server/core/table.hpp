#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "core/ids.hpp"

namespace hearsay {

/// A vector indexed by a strongly typed id.
template <class Id, class Row>
struct Table {
    std::vector<Row> rows;

    const Row& operator[](Id id) const { return rows[raw(id)]; }
    Row& operator[](Id id) { return rows[raw(id)]; }
    size_t size() const { return rows.size(); }
    auto begin() const { return rows.begin(); }
    auto end() const { return rows.end(); }
    auto begin() { return rows.begin(); }
    auto end() { return rows.end(); }

    Id add(Row row) {
        rows.push_back(std::move(row));
        return static_cast<Id>(rows.size() - 1);
    }

    Id id_of(const Row& row) const { return static_cast<Id>(&row - rows.data()); }

    /// Linear search by `name`. Returns `none<Id>` when there is no such row.
    Id find(std::string_view name) const {
        for (const Row& row : rows)
            if (row.name == name) return id_of(row);
        return none<Id>;
    }
};

}  // namespace hearsay
