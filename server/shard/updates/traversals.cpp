#include "shard/updates/traversals.hpp"

#include <algorithm>

#include "hearsay/v1/update.pb.h"
#include "net/wire/command_wire.hpp"

namespace hearsay::shard {
namespace {

void describe_traversal(const LiveWorld& world, const Traversal& traversal, v1::Traversal& out) {
    const auto ticks = static_cast<float>(std::max<Tick>(traversal.ends_at - traversal.began_at, 1));
    out.set_type(std::string(traversal.type));
    net::to_wire(traversal.from, *out.mutable_from());
    net::to_wire(traversal.to, *out.mutable_to());
    out.set_progress(static_cast<float>(world.scene().tick - traversal.began_at) / ticks);
    out.set_per_second(static_cast<float>(world.rules().tick_rate) / ticks);
}

}  // namespace

void Traversals::refresh(const LiveWorld& world) {
    for (const Slot slot : slots_) by_slot_[slot] = nullptr;
    slots_.clear();
    all_ = traversals_of(world.simulation());
    for (const Traversal& traversal : all_) {
        const Slot slot = world.scene().slot_of(traversal.entity);
        if (slot == no_slot) continue;
        if (slot >= by_slot_.size()) by_slot_.resize(slot + 1);
        by_slot_[slot] = &traversal;
        slots_.push_back(slot);
    }
}

void Traversals::write(const LiveWorld& world, Session& session, v1::Update& update) const {
    if (update.fresh()) session.traversals.clear();
    if (all_.empty() && session.traversals.empty()) return;
    std::map<EntityId, Tick> under_way;
    session.view.for_each_handle([&](net::Handle handle, EntityId id, Slot slot, ActionId /*action*/) {
        const Traversal* now = slot < by_slot_.size() ? by_slot_[slot] : nullptr;
        const auto sent = session.traversals.find(id);
        if (now != nullptr) under_way.emplace(id, now->began_at);
        if (sent == session.traversals.end() ? now == nullptr : now != nullptr && sent->second == now->began_at) return;
        v1::Traversal& out = *update.add_traversals();
        out.set_handle(handle);
        if (now != nullptr) describe_traversal(world, *now, out);
    });
    session.traversals = std::move(under_way);
}

}  // namespace hearsay::shard
