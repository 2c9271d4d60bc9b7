#include "world/claims.hpp"

#include "world/places.hpp"

namespace hearsay {
namespace {

Claim take_claim(World& world, Slot slot) {
    Body& body = world.scene.bodies[slot];
    body.task = none<TaskId>;
    body.progress = 0;
    return std::exchange(world.tasks.claims[slot], {});
}

void vacate(World& world, const Claim& claim, TaskId opened) {
    Site& site = world.tasks.sites.at(claim.subject);
    edit(world, claim.subject, site, [&] {
        SpotState& spot = site.spots[claim.spot];
        spot.holder = no_slot;
        if (std::exchange(spot.prop_wanted, false)) world.tasks.sliding.insert(claim.subject);
        if (opened != none<TaskId>) ++site.open[opened];
    });
}

}  // namespace

void reserve(World& world, Slot slot, const Pick& pick) {
    TaskBoard& board = world.tasks;
    if (board.claims.size() <= slot) board.claims.resize(world.traits.size());
    Claim& claim = board.claims[slot] = {
        .task = pick.task, .spot = pick.spot, .subject = pick.subject, .began = world.activities[slot].began};
    world.scene.bodies[slot].task = pick.task;
    if (!world.rules->tasks[pick.task].type.empty()) {
        claim.stage = Claim::Stage::errand;
        Errand& errand = board.errands.at(pick.subject);
        return edit(world, pick.subject, errand, [&] { errand.holder = slot; });
    }
    Site& site = board.sites.at(pick.subject);
    edit(world, pick.subject, site, [&] {
        site.spots[pick.spot].holder = slot;
        if (--site.open[pick.task] == 0) site.open.erase(pick.task);
    });
}

void release_claim(World& world, Slot slot) {
    const Claim claim = take_claim(world, slot);
    if (claim.stage != Claim::Stage::errand) return vacate(world, claim, claim.task);
    Errand& errand = world.tasks.errands.at(claim.subject);
    edit(world, claim.subject, errand, [&] {
        errand.holder = no_slot;
        errand.until = std::max(errand.until, world.now() + world.rules->tick_rate);
    });
}

void fulfil_claim(World& world, Slot slot) {
    const Claim claim = take_claim(world, slot);
    ++world.tasks.completed[claim.task];
    if (claim.stage != Claim::Stage::errand) return vacate(world, claim, world.rules->tasks[claim.task].then);
    world.tasks.errands.erase(claim.subject);
}

bool post_errand(World& world, EntityId item, const Errand& news) {
    const auto [found, is_new] = world.tasks.errands.try_emplace(item, news);
    Errand& errand = found->second;
    if (is_new) {
        world.tasks.set_listed(true, item, errand, *world.rules, *world.terrain);
        return true;
    }
    if (errand.task != news.task) return false;
    edit(world, item, errand, [&] {
        errand.until = std::max(errand.until, news.until);
        if (news.seen_at <= errand.seen_at) return;
        errand.where = news.where;
        errand.seen_at = news.seen_at;
    });
    return false;
}

void close_lapsed_errands(World& world) {
    std::erase_if(world.tasks.errands, [&](const auto& entry) {
        const auto& [item, errand] = entry;
        if (errand.holder != no_slot || errand.until >= world.now()) return false;
        world.tasks.set_listed(false, item, errand, *world.rules, *world.terrain);
        return true;
    });
}

}  // namespace hearsay
