#pragma once

#include <cmath>
#include <deque>
#include <memory>

#include "cluster/handoff_protocol.hpp"
#include "cluster/portals.hpp"
#include "hearsay/save/v1/zone_message.pb.h"
#include "sim/test_world.hpp"
#include "store/codec/zone_transfer_state.hpp"
#include "store/copies.hpp"

namespace hearsay::cluster {

/// A zone with no broker and no files. Its disk is a second simulation, which is given each tick's inputs when the
/// test says that they are saved. A crash goes back to a snapshot of that.
class TestZone final : public LocalZone {
public:
    TestZone(const std::string& name, uint32_t number, const std::string& yaml, uint64_t history = 0)
        : asset_(asset_of(yaml)),
          live_(std::make_unique<Simulation>(asset_, SimulationOptions{.zone_number = number})),
          disk_(asset_, {.zone_number = number}) {
        save::v1::TransferOp founding;
        store::write({name, number, history == 0 ? number : history}, founding.mutable_found());
        apply_transfer_op(founding);
    }

    const Simulation& simulation() const override { return *live_; }
    uint64_t mark() override { return static_cast<uint64_t>(live_->scene().tick) + 1; }
    uint64_t durable() const override { return static_cast<uint64_t>(disk_.scene().tick); }
    uint64_t store_history() const override { return history_of_store; }
    std::string login_left_with(const std::string& /*player*/) const override { return {}; }
    void note_arrival(EntityId /*transfer*/, const std::string& /*login*/) override {}

    CommandResult apply_transfer_op(const save::v1::TransferOp& transfer_op) override {
        open_.inputs.emplace_back([transfer_op](Simulation& world) { store::apply_transfer_op(world, transfer_op); });
        return store::apply_transfer_op(*live_, transfer_op);
    }

    CommandResult apply(const Command& command) {
        open_.inputs.emplace_back([command](Simulation& world) { world.apply(command); });
        return live_->apply(command);
    }

    void receive(const Envelope& envelope, double now_s) const {
        save::v1::ZoneMessage zone_message;
        ASSERT_TRUE(zone_message.ParseFromString(envelope.zone_message));
        if (zone_message.has_heartbeat()) process->peers.hear(zone_message, now_s);
        if (zone_message.has_ack()) process->exchange.take_ack(zone_message);
        if (zone_message.has_fragment()) process->portals.note_arrival(process->exchange.take_fragment(zone_message));
    }

    /// Returns what it sends.
    std::vector<Envelope> update(double now_s) {
        process->portals.hand_off(true, now_s);
        std::vector<Envelope> sent;
        if (durable() > 0) sent.push_back(process->peers.heartbeat(false));
        process->exchange.send_due(now_s, sent);
        live_->tick();
        open_.hash = live_->state_hash();
        unsaved_.push_back(std::exchange(open_, {}));
        return sent;
    }

    void save() {
        for (; !unsaved_.empty(); unsaved_.pop_front()) {
            for (const auto& input : unsaved_.front().inputs) input(disk_);
            disk_.tick();
            ASSERT_EQ(disk_.state_hash(), unsaved_.front().hash) << "the same inputs gave another world";
        }
    }

    void crash() {
        unsaved_.clear();
        open_ = {};
        live_ = store::restore_all(asset_, store::encode_now(disk_));
        process = std::make_unique<Process>(*this);
    }

    const Body* body(EntityId id) const {
        const Slot slot = live_->scene().slot_of(id);
        return slot == no_slot ? nullptr : &live_->scene().bodies[slot];
    }

    /// What a crash loses.
    struct Process {
        explicit Process(TestZone& zone)
            : peers(zone, zone.options), exchange(zone, peers, metrics), portals(zone, peers, metrics) {}

        ZoneMetrics metrics;
        PeerTable peers;
        HandoffProtocol exchange;
        Portals portals;
    };

    ZoneOptions options;
    uint64_t history_of_store = 1;
    std::unique_ptr<Process> process = std::make_unique<Process>(*this);

private:
    struct TickRecord {
        std::vector<std::function<void(Simulation&)>> inputs;
        uint64_t hash = 0;
    };

    WorldAsset asset_;
    std::unique_ptr<Simulation> live_;
    Simulation disk_;
    TickRecord open_;
    std::deque<TickRecord> unsaved_;
};

/// Runs the zones that long, with a broker and disks that never fail.
inline void run_together(const std::vector<TestZone*>& zones, double& now_s, double seconds) {
    constexpr double beat_s = 0.05;
    for (long beats = std::lround(seconds / beat_s); beats > 0; --beats, now_s += beat_s) {
        for (TestZone* sender : zones) {
            for (const Envelope& envelope : sender->update(now_s))
                for (TestZone* zone : zones)
                    if (envelope.to.empty() || envelope.to == zone->transfer_state().self.name)
                        zone->receive(envelope, now_s);
            sender->save();
        }
    }
}

}  // namespace hearsay::cluster
