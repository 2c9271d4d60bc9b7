#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "net/replication/replicator.hpp"
#include "net/wire/wire_fwd.hpp"

namespace hearsay::net {

/// A client's area of interest (AOI): `box` if set, else the circle of `range_m` around `centre`.
struct InterestArea {
    Vec2 centre;
    float range_m = 0;
    std::optional<Aabb2> box;
    size_t max_entities = 0;              ///< 0 for an empty view.
    Slot own = no_slot;                   ///< The client's avatar: always in view, with its owner-only stats.
    bool exact_stats = false;             ///< Send 64-bit stats for every entity, and not only for `own`.
    bool sees_aliases = false;            ///< Others in disguise are sent as their aliases.
    std::function<bool(Slot)> is_hidden;  ///< Empty if nothing can be.
};

/// An entity's per-connection network id. 0 is no entity.
using Handle = uint32_t;

/// Per-thread scratch space, reused from view to view.
struct ViewScratch {
    struct Candidate {
        float rank;
        Slot slot;
    };
    std::vector<Handle> handles;  ///< By slot. All 0 between views.
    std::vector<Candidate> candidates;
    std::vector<uint32_t> events;
};

/// Interest management: the set of entities replicated to one client.
/// Call `advance` in every round of the Replicator, or `restart` if a round is skipped.
class View {
public:
    /// Makes the next update a full update instead of a delta.
    void restart();
    bool is_fresh() const { return fresh_; }

    /// Selects which entities enter and leave the view, and encodes entity changes and events into `update`.
    void advance(const InterestArea& interest, Replicator& replicator, ViewScratch& scratch, v1::Update& update);

    /// Hash of the view's replicated state, with which a client can detect a desync.
    uint32_t checksum(const Replicator& replicator) const;

    /// By the id that the client has for it.
    bool has(EntityId id) const;

    /// Calls `visit(true id, kind as shown)`.
    template <class Visit>
    void for_each_member(Visit&& visit) const {
        for (const Member& member : members_)
            if (member.stage != Stage::vacant) visit(member.id, member.kind);
    }

    /// Calls `visit(handle, id as shown, slot, action)`.
    template <class Visit>
    void for_each_handle(Visit&& visit) const {
        for (Handle handle = 0; handle < members_.size(); ++handle)
            if (members_[handle].stage != Stage::vacant)
                visit(handle, members_[handle].shown_id, members_[handle].slot, members_[handle].action);
    }

private:
    enum class Stage : uint8_t { vacant, entering, staying, out_of_view, ended };

    struct Member {
        EntityId id = invalid_entity, shown_id = invalid_entity;
        Slot slot = no_slot;
        Slot target_slot = no_slot, held_slot = no_slot;
        Handle target = 0, holds = 0;  ///< As last sent to the client.
        ActionId action{};
        KindId kind{};  ///< As shown.
        Stage stage = Stage::vacant;
        bool is_own = false;
    };

    class Writer;

    /// Chooses the members. Leaves the handle of each one that has not despawned in `scratch.handles`.
    void select(const InterestArea& interest, Replicator& replicator, ViewScratch& scratch);
    bool review_members(const InterestArea& interest, const Replicator& replicator, ViewScratch& scratch);
    void assign_handles(const InterestArea& interest, Replicator& replicator, ViewScratch& scratch);

    std::vector<Member> members_ = {Member{}};  ///< By handle.
    bool fresh_ = true;
};

}  // namespace hearsay::net
