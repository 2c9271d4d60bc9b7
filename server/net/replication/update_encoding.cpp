#include <algorithm>
#include <bit>

#include "hearsay/v1/update.pb.h"
#include "net/replication/view.hpp"
#include "net/wire/command_wire.hpp"

namespace hearsay::net {
namespace {

v1::DepartureReason departure_reason(DespawnEvent::Cause cause) {
    switch (cause) {
        case DespawnEvent::Cause::died:
            return v1::DEPARTURE_REASON_DIED;
        case DespawnEvent::Cause::expired:
            return v1::DEPARTURE_REASON_EXPIRED;
        case DespawnEvent::Cause::logged_out:
            return v1::DEPARTURE_REASON_LOGGED_OUT;
        case DespawnEvent::Cause::crossed:
            return v1::DEPARTURE_REASON_CROSSED;
        case DespawnEvent::Cause::removed:
            break;
    }
    return v1::DEPARTURE_REASON_REMOVED;
}

void write_stat(const ReplicatedStat& shown, const ExtrapolatedValue& extrapolated, Tick now, bool is_exact,
                v1::StatChange& out) {
    out.set_stat(shown.index);
    out.set_value(static_cast<float>(extrapolated.value));
    out.set_per_second(static_cast<float>(extrapolated.per_second));
    if (is_exact && out.value() != extrapolated.value) out.set_exact_value(extrapolated.value);
    if (is_exact && out.per_second() != extrapolated.per_second) out.set_exact_per_second(extrapolated.per_second);
    if (extrapolated.per_second != 0) out.set_age_ticks(static_cast<uint32_t>(now - extrapolated.since));
}

void write_task(const ReplicatedState& replicated, Tick now, v1::TaskChange& out) {
    if (replicated.task == none<TaskId>) return;
    out.set_task(raw(replicated.task));
    out.set_progress(static_cast<float>(replicated.progress.value));
    out.set_per_second(static_cast<float>(replicated.progress.per_second));
    out.set_age_ticks(static_cast<uint32_t>(now - replicated.progress.since));
}

/// FNV-1a over 32-bit words, for the view checksum.
struct WordHash {
    uint32_t value = 2166136261;

    template <class... Words>
    void add(Words... words) {
        ((value = (value ^ static_cast<uint32_t>(words)) * 16777619U), ...);
    }
    void add_extrapolated(uint32_t index, const ExtrapolatedValue& extrapolated) {
        add(index, std::bit_cast<uint32_t>(static_cast<float>(extrapolated.value)),
            std::bit_cast<uint32_t>(static_cast<float>(extrapolated.per_second)));
    }
};

}  // namespace

/// Appends rows to one of an update's packed lists, with delta-encoded handles.
class Rows {
public:
    explicit Rows(google::protobuf::RepeatedField<int32_t>* numbers) : numbers_(numbers) {}

    template <class... Values>
    void add(Handle handle, Values... values) {
        numbers_->Add(static_cast<int32_t>(handle - std::exchange(last_, handle)));
        (numbers_->Add(static_cast<int32_t>(values)), ...);
    }

private:
    google::protobuf::RepeatedField<int32_t>* numbers_;
    Handle last_ = 0;
};

/// Delta compression: encodes one update, with only what changed since the client's last one.
class View::Writer {
public:
    Writer(std::vector<Member>& members, const Replicator& replicator, ViewScratch& scratch, v1::Update& update,
           const InterestArea& interest)
        : members_(members), replicator_(replicator), scratch_(scratch), update_(update), interest_(interest) {}

    void write() {
        scratch_.events.clear();
        Handle handle = 0;
        for (Member& member : members_) write_member(handle++, member);
        write_events();
        for (Member& member : members_) {
            if (member.stage == Stage::vacant) continue;
            scratch_.handles[member.slot] = 0;
            if (!is_present(member)) member = {};
        }
    }

private:
    static bool is_present(const Member& member) {
        return member.stage == Stage::staying || member.stage == Stage::entering;
    }

    Handle handle_in(Slot slot) const {
        const Handle handle = slot == no_slot ? 0 : scratch_.handles[slot];
        return is_present(members_[handle]) ? handle : 0;
    }

    /// Someone who is after the true identity must not point out the disguise that it is under.
    Handle handle_of_target(const Member& member) const {
        const Handle handle = handle_in(member.target_slot);
        const Member& target = members_[handle];
        return target.shown_id == target.id || target.shown_id == replicator_.replicated(member.slot).target_id ? handle
                                                                                                                : 0;
    }

    void write_member(Handle handle, Member& member) {
        if (member.stage == Stage::vacant) return;
        if (!is_present(member)) {
            write_departure(handle, member);
            return;
        }
        const unsigned changes = replicator_.changes(member.slot);
        if ((changes & change::in_event) != 0) replicator_.find_events(member.id, scratch_.events);
        if (member.stage == Stage::entering) {
            write_entry(handle, member);
            return;
        }
        if (changes != 0) write_changes(handle, member, changes);
        write_references(handle, member, changes);
    }

    void write_entry(Handle handle, Member& member) {
        const ReplicatedState& replicated = replicator_.replicated(member.slot);
        member.action = replicated.action;
        member.target_slot = replicated.target;
        member.held_slot = replicated.holds;
        member.target = handle_of_target(member);
        member.holds = handle_in(replicated.holds);

        v1::Entity& entity = *update_.add_entered();
        entity.set_handle(handle);
        entity.set_id(raw(member.shown_id));
        entity.set_kind(raw(member.kind));
        entity.set_x(replicated.position.x);
        entity.set_y(replicated.position.y);
        entity.set_z(replicator_.replicated_height(member.slot).z);
        entity.set_vx(replicated.velocity.x);
        entity.set_vy(replicated.velocity.y);
        entity.set_vz(replicator_.replicated_height(member.slot).velocity);
        entity.set_facing_x(replicated.facing.x);
        entity.set_facing_y(replicated.facing.y);
        entity.set_action(raw(replicated.action));
        entity.set_target(member.target);
        entity.set_holds(member.holds);
        replicator_.for_each_stat(member.slot, member.kind, member.is_own, [&](const auto& shown, const auto& value) {
            write_stat(shown, value, replicator_.scene().tick, interest_.exact_stats || member.is_own,
                       *entity.add_stats());
        });
        if (replicated.task != none<TaskId>) write_task(replicated, replicator_.scene().tick, *entity.mutable_task());
        if (const std::string& name = replicator_.name(member.slot); !name.empty() && member.shown_id == member.id)
            entity.set_name(name);
    }

    void write_changes(Handle handle, const Member& member, unsigned changes) {
        const ReplicatedState& replicated = replicator_.replicated(member.slot);
        if ((changes & change::moved) != 0) {
            moves_.add(handle, replicated.correction.x, replicated.correction.y, replicated.velocity.x,
                       replicated.velocity.y);
            if (const ReplicatedHeight replicated_height = replicator_.replicated_height(member.slot);
                replicated_height.changed)
                replicated_heights_.add(handle, replicated_height.correction, replicated_height.velocity);
        }
        if ((changes & change::turned) != 0) turns_.add(handle, replicated.facing.x, replicated.facing.y);
        if ((changes & change::task) != 0) {
            v1::TaskChange& task = *update_.add_tasks();
            task.set_handle(handle);
            write_task(replicated, replicator_.scene().tick, task);
        }
        if ((changes & change::stats) == 0) return;
        replicator_.for_each_stat(member.slot, member.kind, member.is_own, [&](const auto& shown, const auto& value) {
            if (!value.changed) return;
            v1::StatChange& stat = *update_.add_stats();
            stat.set_handle(handle);
            write_stat(shown, value, replicator_.scene().tick, interest_.exact_stats || member.is_own, stat);
        });
    }

    /// A target's or an item's handle also changes when it enters or leaves the view.
    void write_references(Handle handle, Member& member, unsigned changes) {
        const ActionId last_sent_action = member.action;
        if ((changes & (change::doing | change::holding)) != 0) {
            const ReplicatedState& replicated = replicator_.replicated(member.slot);
            member.action = replicated.action;
            member.target_slot = replicated.target;
            member.held_slot = replicated.holds;
        }
        const Handle target = interest_.sees_aliases ? handle_of_target(member) : handle_in(member.target_slot);
        if (std::exchange(member.target, target) != target || member.action != last_sent_action)
            doings_.add(handle, raw(member.action), target);
        const Handle holds = handle_in(member.held_slot);
        if (std::exchange(member.holds, holds) != holds) holdings_.add(handle, holds);
    }

    void write_departure(Handle handle, const Member& member) {
        v1::Departure& departure = *update_.add_left();
        departure.set_handle(handle);
        if (member.stage != Stage::ended) return;
        departure.set_reason(departure_reason(replicator_.despawn_cause(member.id)));
        replicator_.find_events(member.id, scratch_.events);
        ended_.emplace_back(member.id, handle);
    }

    void write_events() {
        std::ranges::sort(ended_);
        std::ranges::sort(scratch_.events);
        scratch_.events.erase(std::unique(scratch_.events.begin(), scratch_.events.end()), scratch_.events.end());
        for (const uint32_t index : scratch_.events) {
            const Event& event = replicator_.scene().events[index];
            if (interest_.is_hidden && gives_away_hidden(event)) continue;
            v1::Event& out = *update_.add_events();
            out.set_action(raw(event.action));
            out.set_actor(handle_of(event.actor));
            out.set_target(handle_of(event.target));
            if (event.aim) to_wire(*event.aim, *out.mutable_aim());
        }
    }

    /// Only the avatar's own part in an event with someone hidden is sent.
    bool gives_away_hidden(const Event& event) const {
        const Slot actor = replicator_.scene().slot_of(event.actor);
        const Slot target = replicator_.scene().slot_of(event.target);
        if (interest_.own != no_slot && (actor == interest_.own || target == interest_.own)) return false;
        return (actor != no_slot && interest_.is_hidden(actor)) || (target != no_slot && interest_.is_hidden(target));
    }

    Handle handle_of(EntityId id) const {
        const auto ended = std::ranges::lower_bound(ended_, std::pair{id, Handle{0}});
        return ended != ended_.end() && ended->first == id ? ended->second : handle_in(replicator_.scene().slot_of(id));
    }

    std::vector<Member>& members_;
    const Replicator& replicator_;
    ViewScratch& scratch_;
    v1::Update& update_;
    const InterestArea& interest_;
    Rows moves_{update_.mutable_moves()}, replicated_heights_{update_.mutable_climbs()},
        turns_{update_.mutable_turns()};
    Rows doings_{update_.mutable_doings()}, holdings_{update_.mutable_holdings()};
    std::vector<std::pair<EntityId, Handle>> ended_;
};

void View::advance(const InterestArea& interest, Replicator& replicator, ViewScratch& scratch, v1::Update& update) {
    select(interest, replicator, scratch);
    update.set_tick(static_cast<uint64_t>(replicator.scene().tick));
    update.set_fresh(std::exchange(fresh_, false));
    Writer(members_, replicator, scratch, update, interest).write();
    while (members_.size() > 1 && members_.back().stage == Stage::vacant) members_.pop_back();
}

uint32_t View::checksum(const Replicator& replicator) const {
    uint32_t sum = 0;
    for (const Member& member : members_) {
        if (member.stage == Stage::vacant) continue;
        const ReplicatedState& replicated = replicator.replicated(member.slot);
        WordHash hash;
        hash.add(raw(member.shown_id), raw(member.shown_id) >> 32U, raw(member.kind));
        const ReplicatedHeight replicated_height = replicator.replicated_height(member.slot);
        hash.add(replicated.position.x, replicated.position.y, replicated_height.z, replicated.velocity.x,
                 replicated.velocity.y, replicated_height.velocity);
        hash.add(replicated.facing.x, replicated.facing.y, raw(replicated.action), member.target, member.holds);
        replicator.for_each_stat(member.slot, member.kind, member.is_own, [&](const auto& shown, const auto& value) {
            hash.add_extrapolated(shown.index, value);
        });
        if (replicated.task != none<TaskId>) hash.add_extrapolated(raw(replicated.task), replicated.progress);
        sum += hash.value;
    }
    return sum;
}

}  // namespace hearsay::net
