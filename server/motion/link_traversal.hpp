#pragma once

#include <span>

#include "world/world.hpp"

namespace hearsay {

/// A walker whose path goes on by a link that it has reached.
struct AtLink {
    Slot slot = no_slot;
    uint32_t link = 0;
    float speed = 0;
};

/// Before the body moves at that speed: the link that it starts over on this tick.
std::optional<AtLink> link_ahead(const World& world, Slot slot, float speed);

/// Puts those walkers, in any order, on their links, and moves all that are on one by a tick.
void traverse_links(World& world, std::span<const AtLink> starting);

}  // namespace hearsay
