#include <algorithm>
#include <bit>

#include "hearsay/v1/update.pb.h"
#include "net/view.hpp"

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

void write_stat(const ShownStat& shown, const Gauge& gauge, Tick now, bool is_exact, v1::StatChange& out) {
    out.set_stat(shown.index);
    out.set_value(static_cast<float>(gauge.value));
    out.set_per_second(static_cast<float>(gauge.per_second));
    if (is_exact && out.value() != gauge.value) out.set_exact_value(gauge.value);
    if (is_exact && out.per_second() != gauge.per_second) out.set_exact_per_second(gauge.per_second);
    if (gauge.per_second != 0) out.set_age_ticks(static_cast<uint32_t>(now - gauge.since));
}

void write_task(const Track& track, Tick now, v1::TaskChange& out) {
    if (track.task == none<TaskId>) return;
    out.set_task(raw(track.task));
    out.set_progress(static_cast<float>(track.progress.value));
    out.set_per_second(static_cast<float>(track.progress.per_second));
    out.set_age_ticks(static_cast<uint32_t>(now - track.progress.since));
}

struct WordHash {
    uint32_t value = 2166136261;

    template <class... Words>
    void add(Words... words) {
        ((value = (value ^ static_cast<uint32_t>(words)) * 16777619U), ...);
    }
    void add_gauge(uint32_t index, const Gauge& gauge) {
        add(index, std::bit_cast<uint32_t>(static_cast<float>(gauge.value)),
            std::bit_cast<uint32_t>(static_cast<float>(gauge.per_second)));
    }
};

}  // namespace

/// One of an update's lists of rows.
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

/// Writes one update.
class View::Writer {
public:
    Writer(std::vector<Member>& members, const Tracker& tracker, ViewScratch& scratch, v1::Update& update,
           bool exact_stats)
        : members_(members), tracker_(tracker), scratch_(scratch), update_(update), exact_stats_(exact_stats) {}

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

    void write_member(Handle handle, Member& member) {
        if (member.stage == Stage::vacant) return;
        if (!is_present(member)) {
            write_departure(handle, member);
            return;
        }
        const unsigned changes = tracker_.changes(member.slot);
        if ((changes & change::in_event) != 0) tracker_.find_events(member.id, scratch_.events);
        if (member.stage == Stage::entering) {
            write_entry(handle, member);
            return;
        }
        if (changes != 0) write_changes(handle, member, changes);
        write_references(handle, member, changes);
    }

    void write_entry(Handle handle, Member& member) {
        const Track& track = tracker_.track(member.slot);
        member.action = track.action;
        member.target_slot = track.target;
        member.held_slot = track.holds;
        member.target = handle_in(track.target);
        member.holds = handle_in(track.holds);

        v1::Entity& entity = *update_.add_entered();
        entity.set_handle(handle);
        entity.set_id(raw(track.id));
        entity.set_kind(raw(track.kind));
        entity.set_x(track.position.x);
        entity.set_y(track.position.y);
        entity.set_z(tracker_.climb(member.slot).z);
        entity.set_vx(track.velocity.x);
        entity.set_vy(track.velocity.y);
        entity.set_vz(tracker_.climb(member.slot).velocity);
        entity.set_facing_x(track.facing.x);
        entity.set_facing_y(track.facing.y);
        entity.set_action(raw(track.action));
        entity.set_target(member.target);
        entity.set_holds(member.holds);
        for (const ShownStat& shown : tracker_.shown_stats(track.kind, member.is_own))
            write_stat(shown, tracker_.gauge(member.slot, shown), tracker_.scene().tick, exact_stats_ || member.is_own,
                       *entity.add_stats());
        if (track.task != none<TaskId>) write_task(track, tracker_.scene().tick, *entity.mutable_task());
        if (const std::string& name = tracker_.name(member.slot); !name.empty()) entity.set_name(name);
    }

    void write_changes(Handle handle, const Member& member, unsigned changes) {
        const Track& track = tracker_.track(member.slot);
        if ((changes & change::moved) != 0) {
            moves_.add(handle, track.correction.x, track.correction.y, track.velocity.x, track.velocity.y);
            if (const Climb climb = tracker_.climb(member.slot); climb.changed)
                climbs_.add(handle, climb.correction, climb.velocity);
        }
        if ((changes & change::turned) != 0) turns_.add(handle, track.facing.x, track.facing.y);
        if ((changes & change::task) != 0) {
            v1::TaskChange& task = *update_.add_tasks();
            task.set_handle(handle);
            write_task(track, tracker_.scene().tick, task);
        }
        if ((changes & change::stats) == 0) return;
        for (const ShownStat& shown : tracker_.shown_stats(track.kind, member.is_own)) {
            const Gauge& gauge = tracker_.gauge(member.slot, shown);
            if (!gauge.changed) continue;
            v1::StatChange& stat = *update_.add_stats();
            stat.set_handle(handle);
            write_stat(shown, gauge, tracker_.scene().tick, exact_stats_ || member.is_own, stat);
        }
    }

    /// A target's or an item's handle also changes when it enters or leaves the view.
    void write_references(Handle handle, Member& member, unsigned changes) {
        const ActionId told_action = member.action;
        if ((changes & (change::doing | change::holding)) != 0) {
            const Track& track = tracker_.track(member.slot);
            member.action = track.action;
            member.target_slot = track.target;
            member.held_slot = track.holds;
        }
        const Handle target = handle_in(member.target_slot);
        if (std::exchange(member.target, target) != target || member.action != told_action)
            doings_.add(handle, raw(member.action), target);
        const Handle holds = handle_in(member.held_slot);
        if (std::exchange(member.holds, holds) != holds) holdings_.add(handle, holds);
    }

    void write_departure(Handle handle, const Member& member) {
        v1::Departure& departure = *update_.add_left();
        departure.set_handle(handle);
        if (member.stage != Stage::ended) return;
        departure.set_reason(departure_reason(tracker_.despawn_cause(member.id)));
        tracker_.find_events(member.id, scratch_.events);
        ended_.emplace_back(member.id, handle);
    }

    void write_events() {
        std::ranges::sort(ended_);
        std::ranges::sort(scratch_.events);
        scratch_.events.erase(std::unique(scratch_.events.begin(), scratch_.events.end()), scratch_.events.end());
        for (const uint32_t index : scratch_.events) {
            const Event& event = tracker_.scene().events[index];
            v1::Event& out = *update_.add_events();
            out.set_action(raw(event.action));
            out.set_actor(handle_of(event.actor));
            out.set_target(handle_of(event.target));
        }
    }

    Handle handle_of(EntityId id) const {
        const auto ended = std::ranges::lower_bound(ended_, std::pair{id, Handle{0}});
        return ended != ended_.end() && ended->first == id ? ended->second : handle_in(tracker_.scene().slot_of(id));
    }

    std::vector<Member>& members_;
    const Tracker& tracker_;
    ViewScratch& scratch_;
    v1::Update& update_;
    bool exact_stats_;
    Rows moves_{update_.mutable_moves()}, climbs_{update_.mutable_climbs()}, turns_{update_.mutable_turns()};
    Rows doings_{update_.mutable_doings()}, holdings_{update_.mutable_holdings()};
    std::vector<std::pair<EntityId, Handle>> ended_;
};

void View::advance(const Interest& interest, Tracker& tracker, ViewScratch& scratch, v1::Update& update) {
    select(interest, tracker, scratch);
    update.set_tick(static_cast<uint64_t>(tracker.scene().tick));
    update.set_fresh(std::exchange(fresh_, false));
    Writer(members_, tracker, scratch, update, interest.exact_stats).write();
    while (members_.size() > 1 && members_.back().stage == Stage::vacant) members_.pop_back();
}

uint32_t View::checksum(const Tracker& tracker) const {
    uint32_t sum = 0;
    for (const Member& member : members_) {
        if (member.stage == Stage::vacant) continue;
        const Track& track = tracker.track(member.slot);
        WordHash hash;
        hash.add(raw(track.id), raw(track.id) >> 32U, raw(track.kind));
        const Climb climb = tracker.climb(member.slot);
        hash.add(track.position.x, track.position.y, climb.z, track.velocity.x, track.velocity.y, climb.velocity);
        hash.add(track.facing.x, track.facing.y, raw(track.action), member.target, member.holds);
        for (const ShownStat& shown : tracker.shown_stats(track.kind, member.is_own))
            hash.add_gauge(shown.index, tracker.gauge(member.slot, shown));
        if (track.task != none<TaskId>) hash.add_gauge(raw(track.task), track.progress);
        sum += hash.value;
    }
    return sum;
}

}  // namespace hearsay::net
