#include "world/columns.hpp"

#include "core/fields/hash_fields.hpp"
#include "core/huge_pages.hpp"
#include "model/remap_fields.hpp"

namespace hearsay {
namespace {

/// Calls `visit(column)` for each column of the struct, and of the structs among its members.
template <class T, class Visit>
void for_each_column(T& value, const Visit& visit) {
    if constexpr (IsColumnField<T>) {
        visit(value);
    } else if constexpr (HasFields<T>) {
        value.visit_fields([&](auto&&... fields) { (for_each_column(fields, visit), ...); });
    }
}

}  // namespace

size_t slot_capacity_for(size_t count) {
    // Moving a large world's columns would stall a tick, and pages that are never touched take no memory.
    constexpr size_t large = 16'384, min_capacity = 524'288;
    return count < large ? count : std::max(3 * count, min_capacity);
}

void grow_slots(World& world, size_t count) {
    if (const size_t capacity = slot_capacity_for(count); capacity > count && count > world.scene.bodies.capacity())
        for_each_column(world, [&](auto column) {
            column.values.reserve(capacity * column.width(world.scene.stat_count));
            advise_huge_pages(column.values.data(), column.values.capacity() * sizeof(*column.values.data()));
        });
    for_each_column(world, [&](auto column) { column.values.resize(count * column.width(world.scene.stat_count)); });
    world.sets.grow(count);
}

void reset_slot(World& world, Slot slot) {
    for_each_column(world, [&](auto column) {
        for (auto& value : column.row(slot, world.scene.stat_count)) value = {};
    });
}

void hash_slot(const World& world, Slot slot, Hasher& hasher) {
    for_each_column(world, [&]<class Field>(Field column) {
        for (const auto& value : column.row(slot, world.scene.stat_count)) hash_fields<Field::tag>(hasher, value);
    });
}

void remap_slot(World& world, Slot slot, const StateRemap& remap) {
    for_each_column(world, [&]<class Field>(Field column) {
        for (auto& value : column.row(slot, world.scene.stat_count)) remap_fields<Field::tag>(value, remap);
    });
}

void copy_carried_columns(const World& from, Slot from_slot, World& to, Slot to_slot) {
    // A list is visited for one world at a time, so the values are paired by their order in it.
    std::vector<const void*> values;
    for_each_column(from, [&]<class Field>(Field column) {
        if constexpr (Field::kind == ColumnKind::carried) values.push_back(&column.values[from_slot]);
    });
    auto next = values.begin();
    for_each_column(to, [&]<class Field>(Field column) {
        if constexpr (Field::kind == ColumnKind::carried)
            column.values[to_slot] = *static_cast<decltype(std::as_const(column.values).data())>(*next++);
    });
}

}  // namespace hearsay
