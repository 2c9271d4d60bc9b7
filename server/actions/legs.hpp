#pragma once

#include "actions/reach.hpp"
#include "actions/work.hpp"

namespace hearsay {

/// How one leg of a task is going.
enum class Way : uint8_t { on_the_way, there, missing, blocked };

/// The walking in a task. Each call sets out, or if the body is already under way, says how it is getting on.
class Legs {
public:
    explicit Legs(const Shift& shift) : shift_(shift), world_(shift.world), slot_(shift.slot) {}

    /// To the very place, or as near as walls and others allow. `about` is shown as the worker's target.
    Way walk_to(Vec2 position, EntityRef about);

    /// To where the entity is believed to be, until it is truly within reach or found not to be there.
    Way close_in_on(const BelievedEntity& entity);

    void stand_facing(Vec2 position);

    /// Covers what is left of the way, so that an idler on a spot has to make room for its holder.
    void step_onto(Vec2 position);

private:
    void aim_at(Approach approach, EntityRef about);
    bool is_blocked() const;

    const Shift& shift_;
    World& world_;
    Slot slot_;
};

}  // namespace hearsay
