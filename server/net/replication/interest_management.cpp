#include <algorithm>

#include "net/replication/view.hpp"

namespace hearsay::net {
namespace {

// Hysteresis: an entity leaves the view at this multiple of the distance at which it enters, so it does not flicker.
constexpr float hysteresis = 1.1F;

Aabb2 with_margin(const Aabb2& box) {
    const Vec2 margin = (box.high - box.low) * ((hysteresis - 1) / 2);
    return {box.low - margin, box.high + margin};
}

/// Collects the entities in the area of interest. `scratch.handles` marks those already in view.
void find_candidates(const InterestArea& interest, const Scene& scene, ViewScratch& scratch) {
    scratch.candidates.clear();
    if (interest.max_entities == 0) return;
    if (interest.own != no_slot) scratch.candidates.push_back({-1, interest.own});
    const auto consider = [&](Slot slot, Vec2 position, bool is_inside) {
        const bool is_member = scratch.handles[slot] != 0;
        if (slot == interest.own || !(is_member || (is_inside && scene.bodies[slot].id != invalid_entity))) return;
        const float rank = distance_squared(position, interest.centre) * (is_member ? 1 : square(hysteresis));
        scratch.candidates.push_back({rank, slot});
    };
    if (const std::optional<Aabb2>& box = interest.box) {
        scene.for_each_in(with_margin(*box),
                          [&](Slot slot, Vec2 position) { consider(slot, position, box->contains(position)); });
    } else {
        scene.for_each_near(interest.centre, interest.range_m * hysteresis, [&](Slot slot, Vec2 position) {
            consider(slot, position, distance_squared(position, interest.centre) <= square(interest.range_m));
        });
    }
}

EntityRef shown_as(const InterestArea& interest, const Scene& scene, Slot slot) {
    if (interest.sees_aliases && slot != interest.own && scene.disguises[slot].alias.id != invalid_entity)
        return scene.disguises[slot].alias;
    return {scene.bodies[slot].id, scene.bodies[slot].kind};
}

void keep_nearest(std::vector<ViewScratch::Candidate>& candidates, size_t maximum) {
    if (candidates.size() <= maximum) return;
    std::ranges::nth_element(candidates, candidates.begin() + static_cast<ptrdiff_t>(maximum),
                             [](auto a, auto b) { return a.rank != b.rank ? a.rank < b.rank : a.slot < b.slot; });
    candidates.resize(maximum);
}

}  // namespace

void View::restart() {
    members_.resize(1);
    fresh_ = true;
}

bool View::has(EntityId id) const {
    return id != invalid_entity && std::ranges::count(members_, id, &Member::shown_id) > 0;
}

void View::select(const InterestArea& interest, Replicator& replicator, ViewScratch& scratch) {
    scratch.handles.resize(replicator.scene().bodies.size());
    if (!review_members(interest, replicator, scratch)) {
        for (const Member& member : members_)
            if (member.stage != Stage::vacant) scratch.handles[member.slot] = 0;
        restart();
    }
    find_candidates(interest, replicator.scene(), scratch);
    if (interest.is_hidden)
        std::erase_if(scratch.candidates, [&](auto candidate) { return interest.is_hidden(candidate.slot); });
    keep_nearest(scratch.candidates, interest.max_entities);
    assign_handles(interest, replicator, scratch);
}

/// False if an avatar despawned and respawned within the tick. The view then restarts, so no client holds an id twice.
bool View::review_members(const InterestArea& interest, const Replicator& replicator, ViewScratch& scratch) {
    Handle handle = 0;
    for (Member& member : members_) {
        if (member.stage != Stage::vacant && (replicator.changes(member.slot) & change::ended) == 0) {
            // One whose identity has changed leaves, and enters again under a new handle.
            if (!interest.sees_aliases || shown_as(interest, replicator.scene(), member.slot).id == member.shown_id)
                scratch.handles[member.slot] = handle;
            member.stage = Stage::out_of_view;  // Until it is found among the candidates.
        } else if (member.stage != Stage::vacant) {
            member.stage = Stage::ended;
            if (replicator.scene().slot_of(member.id) != no_slot) return false;
        }
        ++handle;
    }
    return true;
}

void View::assign_handles(const InterestArea& interest, Replicator& replicator, ViewScratch& scratch) {
    Handle vacant = 1;
    for (const auto [rank, slot] : scratch.candidates) {
        if (const Handle handle = scratch.handles[slot]; handle != 0) {
            replicator.want(slot);
            members_[handle].stage = Stage::staying;
            continue;
        }
        while (vacant < members_.size() && members_[vacant].stage != Stage::vacant) ++vacant;
        if (vacant == members_.size()) members_.emplace_back();
        replicator.admit(slot);
        scratch.handles[slot] = vacant;
        const EntityRef shown = shown_as(interest, replicator.scene(), slot);
        members_[vacant] = {.id = replicator.scene().bodies[slot].id,
                            .shown_id = shown.id,
                            .slot = slot,
                            .kind = shown.kind,
                            .stage = Stage::entering,
                            .is_own = slot == interest.own};
    }
}

}  // namespace hearsay::net
