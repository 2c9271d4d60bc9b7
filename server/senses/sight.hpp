#pragma once

#include <span>
#include <vector>

#include "model/on_terrain.hpp"
#include "rules/rulebook.hpp"
#include "senses/cone_kernels.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// What there is to perceive.
struct Surroundings {
    const Scene& scene;
    const Terrain& terrain;
    const Rulebook& rules;
};

/// Whether the body looks at `place` and finds that the entity is not there.
bool finds_gone(const Surroundings& around, const Body& body, Gaze gaze, EntityId entity, Vec2 place);

struct RowsInView;

/// One thread's means of looking. What a call returns lasts until the next.
class Eyes {
public:
    enum class Order : uint8_t { nearest_first, any };

    /// What one think takes in: the nearest of the noticed, up to `attention`, and `target` if it is in sight.
    std::span<const Glimpse> look(const Surroundings& around, Slot self, const Focus& focus, EntityId target,
                                  Order order = Order::nearest_first);

    /// The given entities as they look, whether in sight or not.
    std::span<const Glimpse> glimpse(const Surroundings& around, std::span<const Slot> slots);

private:
    std::span<const Glimpse> look_with_attention(const Surroundings& around, Slot self, const Focus& focus,
                                                 EntityId target, Order order);

    /// Fills `found_` with those in the band, hidden or not: of any kind, or those that it `notices`.
    void find(const Scene& scene, const ConeBand& band, const RowsInView& rows, const KindSet* notices);
    Lanes unhidden(const Terrain& terrain, Vec2 eye, size_t first) const;

    /// Those found from `first` on that `lanes` has a bit for, but for the looker and any that are no longer there.
    template <class Visit>
    void for_each_present(const Scene& scene, Slot self, size_t first, Lanes lanes, Visit&& visit) const;

    std::span<const Glimpse> sketch_present(const Surroundings& around, Slot self, Lanes lanes);

    // Each adds to the `visible` so far, and returns how many there then are. The first 64 found have been tested.
    size_t keep_visible(const Surroundings& around, Slot self, float range_m, Lanes first_unhidden, size_t visible);
    size_t find_visible(const Surroundings& around, Slot self, const Focus& focus, const ConeBand& band,
                        size_t visible);

    /// Widens the band that has been searched while attention is left, and takes in the nearest.
    std::span<const Glimpse> take_in_outwards(const Surroundings& around, Slot self, const Focus& focus,
                                              EntityId target, ConeBand band, size_t visible);
    void take_in_target(const Surroundings& around, Slot self, Gaze gaze, EntityId target);
    void take_in_nearest(size_t visible, size_t attention);
    void keep_noticed(const Scene& scene, const KindSet& notices);

    Found found_;
    std::vector<int64_t> visible_;  ///< The squared distance's bits above the slot, so they sort by distance.
    std::vector<Slot> taken_in_;
    std::vector<Glimpse> glimpses_;
    std::vector<float> stats_;
};

}  // namespace hearsay
