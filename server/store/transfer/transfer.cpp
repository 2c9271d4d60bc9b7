#include "store/transfer/transfer.hpp"

#include <algorithm>
#include <ranges>

#include "actions/drift.hpp"
#include "core/math/float_mode.hpp"
#include "sim/phases/phases.hpp"
#include "store/codec/body.hpp"
#include "store/codec/mind.hpp"
#include "store/codec/zone_transfer_state.hpp"
#include "store/transfer/import.hpp"
#include "store/transfer/renames.hpp"
#include "world/lifecycle.hpp"
#include "world/spawning.hpp"

namespace hearsay::store {
namespace {

void write_member(const SimState& state, Slot slot, saved::EntityTransfer::Member& out) {
    const Encoder encoder{state.rules(), state.world.now()};
    write_body(encoder, state.world, slot, *out.mutable_body());
    for (const Stat& stat : state.rules().stats)
        if (const StatId id = state.rules().stats.id_of(stat); state.world.scene.drift_lag(slot) > 0)
            out.mutable_body()->set_exact_stats(raw(id), present_stat(state.world, state, slot, id));
    // Also write 32-bit stats. In a rolling upgrade, the receiver may be a release that reads only those.
    for (const double stat : out.body().exact_stats()) out.mutable_body()->add_stats(static_cast<float>(stat));
    for (const auto& start : state.world.kind_at(slot).stats) out.add_has_stat(start.has_value());
    if (const Mind* mind = state.mind_at(slot)) write_mind(encoder, *mind, *out.mutable_mind());
    const World& world = state.world;
    const Body& body = world.scene.bodies[slot];
    if (body.holder != no_slot) out.set_holder(raw(world.scene.bodies[body.holder].id));
    out.set_bearer(raw(world.relations.bearer_of(body.id)));
    out.set_owner(raw(world.relations.owner_of(body.id)));
}

void write_player(const World& world, const std::string& name, saved::EntityTransfer& out) {
    const Player& player = world.players.at(name);
    out.set_player(name);
    out.set_player_kind(player.kind);
    write_values(player.starting_stats, out.mutable_starting_stats());
}

void depart(SimState& state, const saved::TransferOp::Depart& departure) {
    begin_tick(state);
    World& world = state.world;
    // In reverse, or attachments would be removed along with their bearer.
    for (const uint64_t id : std::views::reverse(departure.entities())) {
        const Slot slot = world.scene.slot_of(EntityId{id});
        if (slot != no_slot) despawn(world, slot, DespawnEvent::Cause::crossed);
    }
    if (!departure.player().empty()) {
        forget_player(world, departure.player());
        state.transfer_state.absences[departure.player()] = departure.zone();
    }
    ZoneTransferState::Outbox& outbox = state.transfer_state.outboxes[departure.zone()];
    outbox.waiting[++outbox.last_number] = {departure.player(), departure.transfer()};
}

CommandResult arrive(SimState& state, const saved::TransferOp::Arrive& arrival) {
    const auto peer = state.transfer_state.peers.find(arrival.from_history());
    if (peer == state.transfer_state.peers.end()) return {Refusal::not_allowed, "it comes from an unknown zone"};
    if (peer->second.has_admitted(arrival.number())) return {Refusal::not_allowed, "it has arrived already"};
    CommandResult result = import_transfer(state, arrival.transfer());
    if (result.ok()) peer->second.note_admitted(arrival.number(), arrival.settled());
    return result;
}

void settle(ZoneTransferState& transfer_state, const saved::TransferOp::Settle& ack) {
    if (const auto outbox = transfer_state.outboxes.find(ack.zone()); outbox != transfer_state.outboxes.end())
        outbox->second.waiting.erase(ack.number());
}

}  // namespace

std::vector<Slot> transfer_group_of(const Simulation& simulation, Slot slot) {
    const World& world = simulation.state().world;
    std::vector<Slot> group{slot};
    const auto add = [&](Slot member) {
        if (member != no_slot && std::ranges::find(group, member) == group.end()) group.push_back(member);
    };
    for (size_t next = 0; next < group.size();) {
        const Body& body = world.scene.bodies[group[next++]];
        add(body.holds);
        const auto& attachments = world.relations.attachments;
        for (auto tie = attachments.lower_bound({body.id, invalid_entity});
             tie != attachments.end() && tie->first == body.id; ++tie)
            add(world.scene.slot_of(tie->second));
    }
    return group;
}

saved::TransferOp departure_of(const Simulation& simulation, Slot slot, const Portal& portal) {
    const FloatModeGuard float_mode;
    const SimState& state = simulation.state();
    const World& world = state.world;
    saved::TransferOp transfer_op;
    saved::TransferOp::Depart& departure = *transfer_op.mutable_depart();
    departure.set_zone(portal.zone);
    if (world.entity_flags[slot].controller == Controller::player)
        departure.set_player(world.player_names.at(world.scene.bodies[slot].id));

    saved::EntityTransfer transfer;
    write_names(state.rules(), *transfer.mutable_names());
    write_renames(state.rules(), transfer);
    transfer.set_tick_rate(static_cast<uint32_t>(state.rules().tick_rate));
    for (const Concept& rule : state.rules().concepts) transfer.add_halvings_per_tick(rule.halvings_per_tick);
    write(portal.at, transfer.mutable_at());
    transfer.set_height(portal.height);
    if (!departure.player().empty()) write_player(world, departure.player(), transfer);
    for (const Slot member : transfer_group_of(simulation, slot)) {
        departure.add_entities(raw(world.scene.bodies[member].id));
        write_member(state, member, *transfer.add_members());
    }
    departure.set_transfer(transfer.SerializeAsString());
    return transfer_op;
}

CommandResult apply_transfer_op(Simulation& simulation, const saved::TransferOp& transfer_op) {
    const FloatModeGuard float_mode;
    SimState& state = simulation.state();
    ZoneTransferState& transfer_state = state.transfer_state;
    if (transfer_op.has_arrive()) return arrive(state, transfer_op.arrive());
    if (transfer_op.has_found()) transfer_state.self = read(transfer_op.found());
    if (transfer_op.has_meet()) transfer_state.peers[transfer_op.meet().history()].identity = read(transfer_op.meet());
    if (transfer_op.has_depart()) depart(state, transfer_op.depart());
    if (transfer_op.has_settle()) settle(transfer_state, transfer_op.settle());
    for (const saved::OutboundEvent& outbound_event : transfer_op.post().outbound_events())
        transfer_state.outbound_events.push_back({outbound_event.name(), outbound_event.json()});
    for (; transfer_state.published < transfer_op.published() && !transfer_state.outbound_events.empty();
         ++transfer_state.published)
        transfer_state.outbound_events.pop_front();
    return {};
}

}  // namespace hearsay::store
