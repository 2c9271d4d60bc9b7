#include "net/wire/command_wire.hpp"

#include "core/math/precision.hpp"
#include "core/optional_if.hpp"
#include "hearsay/v1/wire.pb.h"

namespace hearsay::net {
namespace {

/// A host may send back a stat that it was sent, with only one of the two fields changed.
double given_value(const v1::NamedValue& stat) {
    const bool exact_is_stale =
        stat.value() != stat.sent_value() && stat.value() != static_cast<float>(stat.exact_value());
    return exact_is_stale ? widened(stat.value()) : read_exact_value(stat);
}

std::vector<command::NamedValue> named_values(const google::protobuf::RepeatedPtrField<v1::NamedValue>& values) {
    std::vector<command::NamedValue> named;
    for (const v1::NamedValue& value : values) named.push_back({value.name(), given_value(value)});
    return named;
}

Command as_command(const v1::Spawn& call, const Terrain& terrain) {
    return command::Spawn{call.kind(), terrain.ground_at(from_wire(call.at())), call.facing_degrees(),
                          named_values(call.stats()), call.puppet()};
}

Command as_command(const v1::ApplyEffects& call) {
    return command::ApplyEffects{
        {call.effects().begin(), call.effects().end()}, EntityId{call.me()}, EntityId{call.target()}};
}

Command as_command(const v1::Order& call, const Terrain& terrain) {
    return command::Order{command::Order::By::host, EntityId{call.entity()}, call.action(), EntityId{call.target()},
                          optional_if(call.has_to(), terrain.ground_at(from_wire(call.to())))};
}

Command as_command(const v1::PlantMemory& call, const Terrain& terrain) {
    return command::PlantMemory{EntityId{call.agent()},
                                call.concept_name(),
                                EntityId{call.actor()},
                                EntityId{call.target()},
                                optional_if(call.has_place(), terrain.ground_at(from_wire(call.place()))),
                                optional_if(call.has_strength(), call.strength())};
}

Command as_command(const v1::EraseMemory& call) {
    return command::EraseMemory{EntityId{call.agent()}, call.concept_name(), EntityId{call.actor()}};
}

std::optional<Position> aim_in(const auto& call, const Terrain& terrain) {
    return call.has_aim() ? std::optional(terrain.ground_at(from_wire(call.aim()))) : std::nullopt;
}

Command as_command(const v1::PuppetAct& call, const Terrain& terrain) {
    return command::PuppetAct{EntityId{call.entity()}, call.action(), EntityId{call.target()}, aim_in(call, terrain)};
}

std::vector<Command> as_commands(const v1::MovePuppets& call, const Terrain& terrain) {
    std::vector<Command> commands;
    for (const v1::PuppetMove& move : call.moves())
        commands.emplace_back(command::MovePuppet{EntityId{move.entity()}, terrain.position_of(from_wire(move.place())),
                                                  from_wire(move.velocity()).flat(),
                                                  optional_if(move.has_facing_degrees(), move.facing_degrees())});
    return commands;
}

}  // namespace

Vec3 from_wire(const v1::Vec3& point) { return {point.x(), point.y(), point.z()}; }

void to_wire(Vec3 point, v1::Vec3& out) {
    out.set_x(point.x);
    out.set_y(point.y);
    out.set_z(point.z);
}

v1::Refusal to_wire(Refusal refusal) {
    static_assert(raw(Refusal::over_limit) == v1::REFUSAL_OVER_LIMIT,
                  "the two enums list a command's refusals in one order");
    return static_cast<v1::Refusal>(refusal);
}

v1::Result to_wire(Result result) {
    static_assert(raw(Result::condition_failed) + 1 == v1::Result_MAX,
                  "the two enums list the same results in one order");
    return static_cast<v1::Result>(raw(result) + 1);
}

std::vector<Command> commands_in(const v1::Request& request, EntityId avatar, const Terrain& terrain) {
    constexpr auto by_player = command::Order::By::player;
    switch (request.call_case()) {
        case v1::Request::kMoveTo:
            return {command::Order{by_player, avatar, "move", invalid_entity,
                                   terrain.ground_at(from_wire(request.move_to().to()))}};
        case v1::Request::kAct:
            return {command::Order{by_player, avatar, request.act().action(), EntityId{request.act().target()},
                                   aim_in(request.act(), terrain)}};
        case v1::Request::kSpawn:
            return {as_command(request.spawn(), terrain)};
        case v1::Request::kRemove:
            return {command::Remove{EntityId{request.remove().entity()}}};
        case v1::Request::kSetStats:
            return {
                command::SetStats{EntityId{request.set_stats().entity()}, named_values(request.set_stats().stats())}};
        case v1::Request::kApplyEffects:
            return {as_command(request.apply_effects())};
        case v1::Request::kOrder:
            return {as_command(request.order(), terrain)};
        case v1::Request::kPlantMemory:
            return {as_command(request.plant_memory(), terrain)};
        case v1::Request::kEraseMemory:
            return {as_command(request.erase_memory())};
        case v1::Request::kMovePuppets:
            return as_commands(request.move_puppets(), terrain);
        case v1::Request::kPuppetAct:
            return {as_command(request.puppet_act(), terrain)};
        case v1::Request::kAnswerIntent:
            return {command::Answer{request.answer_intent().intent(), request.answer_intent().success()}};
        default:
            return {};
    }
}

}  // namespace hearsay::net
