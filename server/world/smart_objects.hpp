#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Gives a new smart object its spots, spawns its props and opens its tasks.
void init_smart_object(World& world, Slot slot);

/// Frees a smart object's spots, despawns its props and closes its tasks.
void destroy_smart_object(World& world, Slot slot);

// The steps of those two, which a reload calls separately.
void open_smart_object(World& world, Slot slot);
void spawn_props(World& world, EntityId object_id);
void despawn_props(World& world, const SmartObject& smart_object);

/// Computes the positions of the smart object's spots from its position and heading.
void lay_out_spots(const World& world, SmartObject& smart_object);

/// Moves the spots and props of smart objects that have moved. An agent that had arrived at one loses the task.
void follow_moved_objects(World& world);

/// Moves each prop that is on its way out or back through one tick.
void slide_props(World& world);

/// Changes a smart object or an item task, and keeps the board's index up to date.
template <class Entry, class Change>
void edit(World& world, EntityId id, Entry& entry, Change&& change) {
    world.tasks.set_listed(false, id, entry, *world.rules, *world.terrain);
    change();
    world.tasks.set_listed(true, id, entry, *world.rules, *world.terrain);
}

}  // namespace hearsay
