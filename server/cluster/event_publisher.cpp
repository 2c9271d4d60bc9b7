#include "cluster/event_publisher.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <nlohmann/json.hpp>
#include <utility>

#include "hearsay/save/v1/transfer.pb.h"

namespace hearsay::cluster {
namespace {

std::string json_of(const Emission& emission, const std::string& zone, Tick tick) {
    nlohmann::ordered_json values = nlohmann::ordered_json::array();
    for (const Emission::Value& value : emission.values) {
        if (value.is_entity) {
            values.push_back({{"text", value.text}, {"entity", raw(value.entity)}, {"kind", value.kind}});
        } else {
            values.push_back({{"text", value.text}, {"number", value.number}});
        }
    }
    return nlohmann::ordered_json{{"zone", zone}, {"tick", tick}, {"name", emission.name}, {"values", values}}.dump(
        -1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

void EventPublisher::post_emissions() {
    const Scene& scene = local_zone_.simulation().scene();
    if (scene.emissions.empty()) return log_drops();
    save::v1::TransferOp transfer_op;
    size_t waiting = local_zone_.transfer_state().outbound_events.size();
    for (const Emission& emission : scene.emissions) {
        save::v1::OutboundEvent outbound_event;
        outbound_event.set_name(emission.name);
        outbound_event.set_json(json_of(emission, local_zone_.transfer_state().self.name, scene.tick));
        if (waiting >= max_waiting_ || outbound_event.json().size() > fragment_bytes) {
            ++metrics_.events_dropped;
            ++(waiting >= max_waiting_ ? dropped_for_backlog_ : dropped_for_size_);
            continue;
        }
        ++waiting;
        *transfer_op.mutable_post()->add_outbound_events() = std::move(outbound_event);
    }
    if (transfer_op.has_post()) local_zone_.apply_transfer_op(transfer_op);
    log_drops();
}

void EventPublisher::log_drops() {
    constexpr Tick seconds_between_warnings = 10;
    const Tick now = local_zone_.simulation().scene().tick;
    if (dropped_for_backlog_ + dropped_for_size_ == 0 || now < quiet_until_) return;
    quiet_until_ = now + seconds_between_warnings * local_zone_.simulation().rules().tick_rate;
    if (const uint64_t count = std::exchange(dropped_for_backlog_, 0); count > 0)
        spdlog::warn("events dropped: {}, since {} were waiting for the broker; --max-unpublished-events raises that",
                     count, max_waiting_);
    if (const uint64_t count = std::exchange(dropped_for_size_, 0); count > 0)
        spdlog::warn("events dropped: {}, each of over {} bytes; emit fewer values", count, fragment_bytes);
}

void EventPublisher::note_published(uint64_t number) {
    if (number <= local_zone_.transfer_state().published) return;
    save::v1::TransferOp transfer_op;
    transfer_op.set_published(number);
    local_zone_.apply_transfer_op(transfer_op);
}

std::vector<StreamEvent> EventPublisher::take_due() {
    const ZoneTransferState& transfer_state = local_zone_.transfer_state();
    std::vector<StreamEvent> due;
    if (sent_ < marked_ && local_zone_.durable() < mark_) return due;
    while (sent_ < marked_) {
        const ZoneTransferState::OutboundEvent& outbound_event =
            transfer_state.outbound_events[sent_++ - transfer_state.published];
        due.push_back({sent_, outbound_event.name, outbound_event.json,
                       fmt::format("{}.{:016x}.{}", transfer_state.self.name, local_zone_.store_history(), sent_)});
    }
    if (sent_ < last_number()) {
        marked_ = last_number();
        mark_ = local_zone_.mark();
    }
    return due;
}

}  // namespace hearsay::cluster
