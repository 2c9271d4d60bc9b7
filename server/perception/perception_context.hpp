#pragma once

#include <array>

#include "model/scene.hpp"
#include "rules/rulebook.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// Answers `hidden_when`.
class Concealment {
public:
    virtual ~Concealment() = default;
    virtual bool is_hidden_from(Slot observer, Slot slot) const = 0;
};

/// The read-only inputs of perception.
struct PerceptionContext {
    const Scene& scene;
    const Terrain& terrain;
    const Rulebook& rules;
    const Concealment* concealment = nullptr;  ///< Needed where the rules have `hidden_when`.

    bool is_hidden_from(Slot observer, Slot slot) const {
        return rules.uses.hiding && concealment->is_hidden_from(observer, slot);
    }

    bool is_every_kind(const KindSet& kinds) const { return kinds.members().size() == rules.kinds.size(); }
};

/// The grids that together hold every entity.
inline auto grids_of(const Scene& scene) { return std::array{&scene.moving, &scene.still, &scene.far}; }
constexpr size_t grid_count = std::tuple_size_v<decltype(grids_of(std::declval<Scene>()))>;

/// With more entries than this in the cells around its cone, an agent is in a crowd, and searches outward in bands.
constexpr size_t crowd_threshold(int attention) { return 9 * static_cast<size_t>(attention); }

}  // namespace hearsay
