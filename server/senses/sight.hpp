#pragma once

#include <span>
#include <vector>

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

/// Whether a body with this gaze has the place in sight: within range and angle, with no wall between.
inline bool has_in_sight(const Terrain& terrain, const Body& body, Gaze gaze, Vec2 place) {
    return gaze.covers(body.heading, place - body.place) &&
           terrain.ruler().squared(place, body.place) <= square(gaze.range_m) &&
           terrain.line_of_sight(body.place, place);
}

/// Whether the body looks at `place` and finds that the entity is not there.
bool finds_gone(const Surroundings& around, const Body& body, Gaze gaze, EntityId entity, Vec2 place);

/// One thread's means of looking. What a call returns lasts until the next.
class Eyes {
public:
    /// What one think takes in, nearest first: the noticed, up to `attention`, and `target` if it is in sight.
    std::span<const Glimpse> look(const Surroundings& around, Slot self, const Focus& focus, EntityId target);

    /// The given entities as they look, whether in sight or not.
    std::span<const Glimpse> glimpse(const Surroundings& around, std::span<const Slot> slots);

private:
    /// Adds what was found and is not hidden to the `visible` so far, and returns how many there then are.
    size_t keep_visible(const Surroundings& around, Slot self, const Focus& focus, size_t visible);
    /// On a mesh: counts height into the distances, and returns how many are then within range.
    size_t measure_through_the_air(const Scene& scene, Slot self, float range_m, size_t visible);
    void take_in_nearest(size_t visible, size_t attention);
    void keep_noticed(const Scene& scene, const KindSet& notices);

    Found found_;
    std::vector<int64_t> visible_;  ///< The squared distance's bits above the slot, so they sort by distance.
    std::vector<Slot> taken_in_;
    std::vector<Glimpse> glimpses_;
    std::vector<float> stats_;
};

}  // namespace hearsay
