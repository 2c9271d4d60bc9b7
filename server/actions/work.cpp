#include "actions/work.hpp"

#include "actions/effects.hpp"
#include "actions/legs.hpp"
#include "actions/resolving.hpp"
#include "world/claims.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

/// Counts the present tick as worked, so that it is above 0 from the first.
float progress_of(const Claim& claim, const Rulebook& rules, Tick now) {
    const std::vector<TaskStep>& steps = rules.tasks[claim.task].steps;
    Tick left = std::max<Tick>(claim.due - now - 1, 0);
    Tick whole = 0;
    for (size_t step = 0; step < steps.size(); ++step) {
        whole += steps[step].duration;
        left += step > claim.step ? steps[step].duration : 0;
    }
    return whole == 0 ? 0 : static_cast<float>(whole - left) / static_cast<float>(whole);
}

bool has_left_task(const World& world, Slot slot) {
    return !is_working(world, slot) || world.activities[slot].began != world.tasks.claims[slot].began;
}

/// An order's target, or the option's own. One that is only inherited says nothing of where to work.
EntityId subject_wanted(const Rulebook& rules, const Intent& intent) {
    const bool inherited = intent.option != none<OptionId> && rules.options[intent.option].target == none<LabelId>;
    return inherited ? invalid_entity : intent.target;
}

class Worker {
public:
    explicit Worker(const Shift& shift) : shift_(shift), world_(shift.world), slot_(shift.slot), legs_(shift) {}

    Lesson take_turn() {
        if (body().task != none<TaskId> && has_left_task(world_, slot_)) release_claim(world_, slot_);
        if (!is_working(world_, slot_)) return lesson_;
        if (body().task == none<TaskId> && !reserve_task()) return lesson_;
        if (claim().stage == Claim::Stage::errand) {
            run_errand();
        } else {
            while (pass_stage()) {
            }
        }
        return lesson_;
    }

private:
    Body& body() { return world_.scene.bodies[slot_]; }
    Claim& claim() { return world_.tasks.claims[slot_]; }
    const Task& task() { return world_.rules->tasks[claim().task]; }
    Site& site() { return world_.tasks.sites.at(claim().subject); }

    bool reserve_task() {
        Activity& activity = world_.activities[slot_];
        const Self self = world_.self_at(slot_);
        Seeker seeker{*world_.rules, *world_.terrain, self, shift_.knowledge, world_.random.with(world_.now()), true};
        seeker.only = subject_wanted(*world_.rules, activity.intent);
        if (!activity.ordered) {
            seeker.nearest = world_.rules->options[activity.intent.option].pick_nearest;
            seeker.within_m = world_.rules->options[activity.intent.option].within_m;
        }
        const std::optional<Pick> pick = find_task(world_.tasks, seeker);
        if (!pick) {
            lesson_.lost_race = !activity.ordered;
            end_activity(world_, slot_, activity.ordered ? Result::refused : Result::interrupted, world_.news.reports);
            return false;
        }
        reserve(world_, slot_, *pick);
        activity.intent.target = invalid_entity;
        return true;
    }

    /// Returns whether the task has gone on to another stage, which may be over at once too.
    bool pass_stage() {
        if (claim().stage == Claim::Stage::arrive) return arrive();
        if (claim().stage == Claim::Stage::travel) return travel();
        if (world_.now() < claim().due) return false;
        if (claim().stage == Claim::Stage::perform && ++claim().step == task().steps.size()) {
            complete({claim().subject, site().kind});
            return false;
        }
        claim().stage = Claim::Stage::travel;
        world_.activities[slot_].intent.target = invalid_entity;
        return true;
    }

    bool arrive() {
        if (!goes_on(walk_to_spot())) return false;
        SpotState& spot = site().spots[claim().spot];
        spot.prop_wanted = true;
        if (spot.prop != invalid_entity) world_.tasks.sliding.insert(claim().subject);
        claim().stage = Claim::Stage::prepare;
        claim().due = world_.now() + world_.rules->kinds[site().kind].spots[claim().spot].prepare;
        return true;
    }

    Way walk_to_spot() {
        const Site& object = site();
        const Way way = legs_.walk_to(object.spots[claim().spot].stand.position, {claim().subject, object.kind});
        if (way == Way::there) legs_.stand_facing(object.position);
        return way;
    }

    Way occupy_spot() {
        const Way way = claim().step == 0 ? Way::there : walk_to_spot();
        if (way != Way::there) return way;
        legs_.step_onto(site().spots[claim().spot].stand.position);
        legs_.stand_facing(site().position);
        world_.activities[slot_].intent.target = claim().subject;
        return way;
    }

    Way walk_to_nearest(LabelId label) {
        Believed station = shift_.knowledge.recall(world_.activities[slot_].intent.target);
        if (!station.known) station = shift_.knowledge.nearest(label);
        if (!station.known) return Way::missing;
        const Way way = legs_.close_in_on(station);
        if (way == Way::there) legs_.stand_facing(station.position);
        if (way != Way::missing) return way;
        // Another may be known, and the next turn will try that.
        lesson_.missing = station.who.id;
        return Way::on_the_way;
    }

    bool travel() {
        const TaskStep& step = task().steps[claim().step];
        if (!goes_on(step.at == none<LabelId> ? occupy_spot() : walk_to_nearest(step.at))) return false;
        claim().stage = Claim::Stage::perform;
        claim().due = world_.now() + step.duration;
        body().progress = progress_of(claim(), *world_.rules, world_.now());
        return true;
    }

    void run_errand() {
        const Self self = world_.self_at(slot_);
        Errand& errand = world_.tasks.errands.at(claim().subject);
        const Believed item = shift_.knowledge.recall(claim().subject);
        const TaskMove move = next_move(errand, item, self, *world_.rules);
        body().progress = move.progress;
        if (move.type == TaskMove::Type::deliver) return deliver(self.carried, move.position);

        const Way way = move.type == TaskMove::Type::give_up ? Way::missing : legs_.close_in_on(item);
        if (way == Way::missing) {
            errand.until = world_.now();  // From here on it stays open only for those who still believe in it.
            if (move.type != TaskMove::Type::give_up) lesson_.missing = item.who.id;
        }
        if (!goes_on(way)) return;
        if (move.type == TaskMove::Type::visit) return complete(item.who);
        if (!act(builtin::take, item.who.id)) give_up(Result::refused);
    }

    void deliver(Someone item, Vec2 position) {
        if (!goes_on(legs_.walk_to(position, item))) return;
        const Slot carried = body().holds;
        if (!act(builtin::drop, invalid_entity)) return give_up(Result::refused);
        relocate(world_, carried, position);
        complete(item);
    }

    bool act(ActionId action, EntityId target) {
        if (try_action(world_, shift_.minds, {slot_, body().id, action, target}, shift_.gaze) != Result::done)
            return false;
        lesson_.also_did = action;
        return true;
    }

    /// Gives the task up if the way has failed. Returns whether the worker is there.
    bool goes_on(Way way) {
        if (way == Way::missing) give_up(Result::absent);
        if (way == Way::blocked) give_up(Result::unreachable);
        return way == Way::there;
    }

    void give_up(Result result) {
        if (world_.trips[slot_].state == Trip::State::stuck)
            world_.flags.push_back({Problem::stuck, body().kind, world_.activities[slot_].intent.option, body().id});
        lesson_.passed_over = claim().subject;
        release_claim(world_, slot_);
        end_activity(world_, slot_, result, world_.news.reports);
    }

    /// The effects come last, since they may end the worker or the place.
    void complete(Someone subject) {
        const Effects& effects = task().effects;
        const Someone me = world_.someone_at(slot_);
        world_.activities[slot_].intent.target = subject.id;
        fulfil_claim(world_, slot_);
        end_activity(world_, slot_, Result::done, world_.news.reports);
        const auto event = static_cast<uint32_t>(world_.scene.events.size());
        world_.scene.events.push_back({builtin::work, me.kind, subject.kind, me.id, subject.id, body().position});
        apply_effects(world_, shift_.minds, effects, cast_for(world_, slot_, subject), event);
    }

    const Shift& shift_;
    World& world_;
    Slot slot_;
    Legs legs_;
    Lesson lesson_;
};

}  // namespace

bool keeps_task(World& world, Slot slot, const Intent& intent) {
    if (world.scene.bodies[slot].task == none<TaskId> || has_left_task(world, slot)) return false;
    const EntityId wanted = subject_wanted(*world.rules, intent);
    if (wanted != invalid_entity && wanted != world.tasks.claims[slot].subject) {
        close_activity(world, slot);
        return false;
    }
    world.activities[slot].intent.option = intent.option;
    world.activities[slot].intent.pace = intent.pace;
    return true;
}

bool is_due_a_turn(World& world, Slot slot) {
    Body& body = world.scene.bodies[slot];
    if (body.task == none<TaskId>) return body.action == builtin::work && is_working(world, slot);
    if (has_left_task(world, slot)) return true;
    const Claim& claim = world.tasks.claims[slot];
    if (claim.stage == Claim::Stage::errand) return true;
    if (claim.stage == Claim::Stage::perform) body.progress = progress_of(claim, *world.rules, world.now());
    if (claim.stage == Claim::Stage::perform || claim.stage == Claim::Stage::prepare) return world.now() >= claim.due;
    // What a step names may be seen to have moved, so the way there is looked at again now and then.
    constexpr uint64_t look_every = 4;
    const bool looks =
        claim.stage == Claim::Stage::travel && (static_cast<uint64_t>(world.now()) + slot) % look_every == 0;
    return looks || world.trips[slot].state != Trip::State::walking;
}

Lesson work(const Shift& shift) { return Worker(shift).take_turn(); }

}  // namespace hearsay
