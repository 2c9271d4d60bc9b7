#pragma once

#include <optional>
#include <vector>

#include "net/replication/replicator.hpp"
#include "net/wire/wire_fwd.hpp"

namespace hearsay::net {

/// What a client is looking at: a box, or else all within `range_m` of `centre`.
struct InterestArea {
    Vec2 centre;
    float range_m = 0;
    std::optional<Aabb2> box;
    size_t max_entities = 0;   ///< 0 for looking at nothing.
    Slot own = no_slot;        ///< The client's avatar: in view whatever else is, and with its owner's stats.
    bool exact_stats = false;  ///< Every entity's stats are sent in 64 bits, and not only those of `own`.
};

/// An entity's number on one connection. 0 is nobody.
using Handle = uint32_t;

/// Working space that one thread lends to each view in turn.
struct ViewScratch {
    struct Candidate {
        float rank;
        Slot slot;
    };
    std::vector<Handle> handles;  ///< By slot. All 0 between views.
    std::vector<Candidate> candidates;
    std::vector<uint32_t> events;
};

/// The entities that one client knows of. Call `advance` in every round of the Replicator, or `restart`.
class View {
public:
    /// Makes the next update a fresh picture.
    void restart();
    bool is_fresh() const { return fresh_; }

    /// Chooses who enters and who leaves, and writes all that the client must be told of entities and events.
    void advance(const InterestArea& interest, Replicator& replicator, ViewScratch& scratch, v1::Update& update);

    /// Of the view as it now is.
    uint32_t checksum(const Replicator& replicator) const;

    bool has(EntityId id) const;

    template <class Visit>
    void for_each_member(Visit&& visit) const {
        for (const Member& member : members_)
            if (member.stage != Stage::vacant) visit(member.id);
    }

private:
    enum class Stage : uint8_t { vacant, entering, staying, out_of_view, ended };

    struct Member {
        EntityId id = invalid_entity;
        Slot slot = no_slot;
        Slot target_slot = no_slot, held_slot = no_slot;
        Handle target = 0, holds = 0;  ///< As the client has them.
        ActionId action{};
        Stage stage = Stage::vacant;
        bool is_own = false;
    };

    class Writer;

    /// Leaves the handle of every member that has not ended in `scratch.handles`.
    void select(const InterestArea& interest, Replicator& replicator, ViewScratch& scratch);
    bool review_members(const Replicator& replicator, ViewScratch& scratch);
    void assign_handles(Slot own, Replicator& replicator, ViewScratch& scratch);

    std::vector<Member> members_ = {Member{}};  ///< By handle.
    bool fresh_ = true;
};

}  // namespace hearsay::net
