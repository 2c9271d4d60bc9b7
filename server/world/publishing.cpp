#include "world/publishing.hpp"

#include <algorithm>
#include <functional>

namespace hearsay {
namespace {

template <class Belongs>
void sort_into(Grid& grid, const World& world, Belongs belongs) {
    thread_local std::vector<Grid::Entry> entries;
    entries.resize(world.traits.size());
    size_t count = 0;
    for (Slot slot = 0; slot < world.traits.size(); ++slot)
        if (belongs(world.traits[slot])) entries[count++] = {world.scene.bodies[slot].place, slot};
    grid.rebuild(world.terrain->size_m(), std::span(entries).first(count));
}

void sort_moving(World& world) {
    sort_into(world.scene.moving, world, [](Traits traits) { return traits.in_moving_grid; });
}

}  // namespace

void carry_items(World& world) {
    for (const Slot slot : world.carried) {
        Body& item = world.scene.bodies[slot];
        const Body& holder = world.scene.bodies[item.holder];
        item.place = holder.place;
        item.velocity = holder.velocity;
    }
}

void publish(World& world) {
    // Newcomers wait among the moving until they are enough to pay for sorting the still again.
    if (world.still_changes > 32 + world.scene.still.size() / 16) {
        publish_afresh(world);
    } else {
        sort_moving(world);
    }
}

void publish_afresh(World& world) {
    for (Slot slot = 0; slot < world.traits.size(); ++slot) {
        Traits& traits = world.traits[slot];
        traits.in_still_grid = traits.settles;
        traits.in_moving_grid = !traits.settles && world.scene.bodies[slot].id != nobody;
    }
    world.still_changes = 0;
    sort_into(world.scene.still, world, [](Traits traits) { return traits.in_still_grid; });
    sort_moving(world);
}

void free_vacated_slots(World& world) {
    for (const Slot slot : world.vacated_slots) {
        world.free_slots.push_back(slot);
        std::ranges::push_heap(world.free_slots, std::greater{});
    }
    world.vacated_slots.clear();
}

}  // namespace hearsay
