#include "net/wire/welcome.hpp"

#include <algorithm>

#include "hearsay/v1/wire.pb.h"
#include "net/auth/login.hpp"
#include "net/replication/replicator.hpp"
#include "net/wire/command_wire.hpp"

namespace hearsay::net {
namespace {

void describe_kind(const Kind& kind, const Rulebook& rules, v1::Kind& out) {
    out.set_name(kind.name);
    for (const std::string& tag : kind.tags) out.add_tags(tag);
    for (KindId base = kind.parent; base != none<KindId>; base = rules.kinds[base].parent)
        if (std::ranges::count(kind.tags, rules.kinds[base].name) == 0) out.add_tags(rules.kinds[base].name);
    out.set_radius_m(kind.radius_m);
    out.set_speed(kind.speed);
    out.set_agent(kind.is_agent);
    out.set_portable(kind.portable);
    out.set_place(!kind.spots.empty());
    out.set_prop(kind.is_prop);
    out.set_client(kind.client);
    out.set_blocks(!kind.blocks.empty());
    out.set_projectile(kind.is_projectile);
    out.set_solid(kind.solid);
}

void describe_action(const Action& action, const Rulebook& rules, v1::Action& out) {
    out.set_name(action.name);
    out.set_range_m(action.range_m);
    out.set_duration_s(rules.seconds(action.duration));
    out.set_cooldown_s(rules.seconds(action.cooldown));
    out.set_noise_m(action.noise_m);
    out.set_client(action.client);
    out.set_external(action.external);
    const ActionTraits& traits = rules.traits_of(rules.actions.id_of(action));
    out.set_aims(traits.aims);
    out.set_while_moving(traits.allows_steps);
    out.set_players_can(rules.players && std::ranges::count(rules.players->can, rules.actions.id_of(action)) > 0);
}

void describe_stat(const Stat& stat, v1::Stat& out) {
    out.set_name(stat.name);
    if (std::isfinite(stat.min)) {
        out.set_min(static_cast<float>(stat.min));
        out.set_exact_min(stat.min);
    }
    if (std::isfinite(stat.max)) {
        out.set_max(static_cast<float>(stat.max));
        out.set_exact_max(stat.max);
    }
    out.set_owner_only(stat.to_owner);
}

void describe_portal(const Portal& portal, v1::Portal& out) {
    const Placement::Heights heights = portal.heights.value_or(Placement::Heights{});
    to_wire(at_height(portal.area.low, heights.low_m), *out.mutable_area()->mutable_low());
    to_wire(at_height(portal.area.high, heights.high_m), *out.mutable_area()->mutable_high());
    out.set_has_heights(portal.heights.has_value());
    out.set_zone(portal.zone);
}

SharedBytes share(const v1::Welcome& welcome) {
    return std::make_shared<const std::string>(welcome.SerializeAsString());
}

}  // namespace

EncodedRules encode_rules(const Rulebook& rules) {
    v1::Welcome welcome;
    welcome.set_protocol_version(protocol_version);
    welcome.set_tick_rate(static_cast<uint32_t>(rules.tick_rate));
    welcome.set_units_per_metre(static_cast<uint32_t>(units_per_metre(rules.tick_rate)));
    welcome.set_day_length_s(rules.day_length_s);
    welcome.set_start_hour(rules.start_hour);
    welcome.set_playable(rules.players.has_value());
    for (const Kind& kind : rules.kinds) describe_kind(kind, rules, *welcome.add_kinds());
    for (const Action& action : rules.actions) describe_action(action, rules, *welcome.add_actions());
    for (const StatId stat : wire_stats(rules)) describe_stat(rules.stats[stat], *welcome.add_stats());
    for (const Task& task : rules.tasks) welcome.add_tasks(task.name);
    SharedBytes for_players = share(welcome);
    for (const Concept& each : rules.concepts) welcome.add_concepts(each.name);
    for (const Portal& portal : rules.portals) describe_portal(portal, *welcome.add_portals());
    return {std::move(for_players), share(welcome)};
}

}  // namespace hearsay::net
