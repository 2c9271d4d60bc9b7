#include "store/transfer/rebase.hpp"

#include <algorithm>

#include "core/math/exact_math.hpp"
#include "mind/mind.hpp"
#include "store/codec/mind.hpp"

namespace hearsay::store {
namespace {

/// Turns ticks of the old zone into ticks of the new.
struct TickRateConverter {
    int64_t from = 1, to = 1;

    int64_t operator()(int64_t ticks) const { return ticks > never / 2 ? ticks : ticks * to / from; }
};

void move_associations(saved::Associations& held, const saved::EntityTransfer& transfer, const Decoder& decoder,
                       TickRateConverter pace) {
    // An age of more halvings than this would need a starting strength that no float holds, so it is shortened.
    constexpr float max_halvings = 96;
    std::ranges::fill(*held.mutable_x(), transfer.at().x());
    std::ranges::fill(*held.mutable_y(), transfer.at().y());
    const int rows = std::min({held.concept_name_size(), held.strength_size(), held.stamped_size()});
    for (int row = 0; row < rows; ++row) {
        const auto concept_id = decoder.name<ConceptId>(held.concept_name(row));
        if (concept_id == none<ConceptId>) continue;
        const float old_rate = transfer.halvings_per_tick(static_cast<int>(held.concept_name(row)) - 1);
        const float rate = decoder.rules.concepts[concept_id].halvings_per_tick;
        if (rate == old_rate && pace.from == pace.to) continue;
        const float present = held.strength(row) * exact::exp2(old_rate * static_cast<float>(held.stamped(row)));
        int64_t age = -pace(held.stamped(row));
        if (rate * static_cast<float>(age) > max_halvings) age = static_cast<int64_t>(max_halvings / rate);
        held.set_stamped(row, -age);
        held.set_strength(row, present * exact::exp2(rate * static_cast<float>(age)));
    }
}

void move_sightings(saved::Sightings& seen, const saved::Point& at, TickRateConverter pace) {
    std::ranges::fill(*seen.mutable_x(), at.x());
    std::ranges::fill(*seen.mutable_y(), at.y());
    for (saved::ItemDetails& details : *seen.mutable_details()) *details.mutable_home() = at;
    for (int32_t& age : *seen.mutable_age()) age = static_cast<int32_t>(std::min<int64_t>(pace(age), forever));
    for (uint32_t& flags : *seen.mutable_flags()) flags &= sighting_flag::missing | sighting_flag::detailed;
}

void move_plans(saved::Mind& mind, const saved::Point& at, TickRateConverter pace) {
    for (auto* stack : {mind.mutable_stack(), mind.mutable_secondary()})
        for (saved::Frame& frame : *stack) frame.set_pushed_at(pace(frame.pushed_at()));
    auto& option_blocks = *mind.mutable_option_blocks();
    const auto is_about_a_position = [](const saved::OptionBlock& it) {
        return it.reason() != raw(OptionBlock::Reason::cooldown);
    };
    option_blocks.erase(std::remove_if(option_blocks.begin(), option_blocks.end(), is_about_a_position),
                        option_blocks.end());
    for (saved::OptionBlock& option_block : option_blocks) option_block.set_until(pace(option_block.until()));
    *mind.mutable_goal() = at;
    mind.clear_route_point();
    mind.clear_trails();
    mind.clear_ignored_targets();
    mind.clear_cached_inputs();
    mind.clear_cached_lists();
}

}  // namespace

void rebase_transfer(saved::EntityTransfer& transfer, const Decoder& decoder) {
    if (transfer.halvings_per_tick_size() != transfer.names().concepts_size())
        throw CorruptionError("it lacks a half-life");
    const TickRateConverter pace{transfer.tick_rate(), decoder.rules.tick_rate};
    for (saved::EntityTransfer::Member& member : *transfer.mutable_members()) {
        saved::Body& body = *member.mutable_body();
        body.set_spawned_at(pace(body.spawned_at()));
        for (saved::Cooldown& cooldown : *body.mutable_cooldowns()) cooldown.set_until(pace(cooldown.until()));
        if (!member.has_mind()) continue;
        saved::Mind& mind = *member.mutable_mind();
        move_associations(*mind.mutable_associations(), transfer, decoder, pace);
        move_sightings(*mind.mutable_sightings(), transfer.at(), pace);
        move_plans(mind, transfer.at(), pace);
    }
}

}  // namespace hearsay::store
