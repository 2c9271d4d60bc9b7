#include "shard/updates/host_events.hpp"

#include "hearsay/v1/wire.pb.h"
#include "net/wire/command_wire.hpp"
#include "sim/api/orders.hpp"

namespace hearsay::shard {
namespace {

/// Takes the kind as an argument, since the entity may have despawned.
void describe_entity(const LiveWorld& world, EntityId id, const std::string& kind, v1::Who& out) {
    out.set_id(raw(id));
    out.set_kind(kind);
    if (id != invalid_entity) out.set_name(world.simulation().name_of(id));
}

void describe_intent(const LiveWorld& world, const IntentInfo& intent, v1::Intent& out) {
    const Rulebook& rules = world.rules();
    out.set_id(intent.number);
    out.set_action(rules.actions[intent.action].name);
    describe_entity(world, intent.actor, world.who(intent.actor).kind, *out.mutable_actor());
    if (intent.target.id != invalid_entity) {
        const KindId kind = intent.target.kind;
        describe_entity(world, intent.target.id, kind == none<KindId> ? "" : rules.kinds[kind].name,
                        *out.mutable_target());
    }
    if (intent.aim) net::to_wire(*intent.aim, *out.mutable_aim());
    out.set_expires_tick(static_cast<uint64_t>(intent.expires_at) + 1);
}

}  // namespace

void note_emissions(const LiveWorld& world, NoticeLog& notices) {
    for (const Emission& emission : world.scene().emissions) {
        v1::Notice notice;
        v1::Emitted& emitted = *notice.mutable_emitted();
        emitted.set_name(emission.name);
        for (const Emission::Value& value : emission.values) {
            v1::EmittedValue& out = *emitted.add_values();
            out.set_text(value.text);
            if (value.is_entity) {
                describe_entity(world, value.entity, value.kind, *out.mutable_entity());
            } else {
                out.set_number(static_cast<float>(value.number));
                out.set_exact_number(value.number);
            }
        }
        notices.add(std::move(notice), world.scene().tick);
    }
}

void send_intents(LiveWorld& world, Session& session) {
    if (session.next_intent == 0) return;
    while (!session.send_queue.is_crowded()) {
        const std::optional<IntentInfo> intent = next_open_intent(world.simulation(), session.next_intent);
        if (!intent) return;
        session.next_intent = intent->number + 1;
        if (intent->is_answered || world.body(intent->actor) == nullptr) continue;
        v1::ServerMessage message;
        describe_intent(world, *intent, *message.mutable_intent());
        // Hold it until its tick is durable. After a crash, its number could otherwise be reused.
        if (store::Recorder* const recorder = world.recorder()) {
            session.send_queue.hold(recorder->promise(), message);
        } else {
            session.send_queue.send(message);
        }
    }
}

}  // namespace hearsay::shard
