#include "cluster/handoff_protocol.hpp"

#include <spdlog/spdlog.h>
#include <algorithm>

#include "hearsay/save/v1/zone_message.pb.h"

namespace hearsay::cluster {

namespace saved = save::v1;

EntityId HandoffProtocol::take_fragment(const saved::ZoneMessage& zone_message) {
    const auto peer = local_zone_.transfer_state().peers.find(zone_message.from().history());
    if (peer == local_zone_.transfer_state().peers.end() || !peers_.is_current(zone_message)) return invalid_entity;
    const std::string& zone = peer->second.identity.name;
    const saved::ZoneMessage::Fragment& fragment = zone_message.fragment();
    if (peer->second.has_admitted(fragment.number())) {
        if (fragment.index() == 0) owe_ack(zone_message);
        return invalid_entity;
    }
    Reassembler& reassembler = reassemblers_[{peer->first, zone_message.store_history()}];
    reassembler.drop_through(fragment.settled());
    std::optional<std::string> whole =
        reassembler.add(fragment.number(), fragment.index(), fragment.count(), fragment.content());
    if (!whole) return invalid_entity;

    saved::TransferOp transfer_op;
    saved::TransferOp::Arrive& arrival = *transfer_op.mutable_arrive();
    arrival.set_from_history(peer->first);
    arrival.set_number(fragment.number());
    arrival.set_settled(fragment.settled());
    arrival.set_transfer(std::move(*whole));
    const CommandResult result = local_zone_.apply_transfer_op(transfer_op);
    if (!result.ok()) {
        constexpr size_t max_reasons = 100;
        ++metrics_.deferrals[zone];
        if (reasons_logged_.size() < max_reasons && reasons_logged_.insert(zone + result.message).second)
            spdlog::warn("a traveller from '{}' must wait: {}", zone, result.message);
        return invalid_entity;
    }
    local_zone_.note_arrival(result.entity, fragment.login_fingerprint());
    owe_ack(zone_message);
    return result.entity;
}

void HandoffProtocol::owe_ack(const saved::ZoneMessage& fragment) {
    saved::ZoneMessage zone_message = peers_.message_header();
    zone_message.mutable_ack()->set_to_history(fragment.from().history());
    zone_message.mutable_ack()->set_number(fragment.fragment().number());
    const std::string& zone = local_zone_.transfer_state().peers.at(fragment.from().history()).identity.name;
    acks_.emplace_back(local_zone_.mark(), Envelope{zone, zone_message.SerializeAsString()});
}

void HandoffProtocol::take_ack(const saved::ZoneMessage& zone_message) {
    if (!peers_.is_current(zone_message)) return;
    const ZoneTransferState& transfer_state = local_zone_.transfer_state();
    const std::string& zone = zone_message.from().name();
    const uint64_t number = zone_message.ack().number();
    const auto outbox = transfer_state.outboxes.find(zone);
    if (zone_message.ack().to_history() != transfer_state.self.history || outbox == transfer_state.outboxes.end() ||
        !outbox->second.waiting.contains(number))
        return;
    saved::TransferOp transfer_op;
    transfer_op.mutable_settle()->set_zone(zone);
    transfer_op.mutable_settle()->set_number(number);
    local_zone_.apply_transfer_op(transfer_op);
    attempts_[zone].erase(number);
}

void HandoffProtocol::send_due(double now_s, std::vector<Envelope>& out) {
    for (; !acks_.empty() && acks_.front().first <= local_zone_.durable(); acks_.pop_front())
        out.push_back(std::move(acks_.front().second));
    for (const auto& [zone, outbox] : local_zone_.transfer_state().outboxes) {
        if (peers_.find(zone, now_s) != nullptr) {
            send_transfers(zone, outbox, now_s, out);
        } else {
            attempts_.erase(zone);  // Reset the backoff, so that all are sent as soon as the peer is back.
        }
    }
}

void HandoffProtocol::send_transfers(const std::string& zone, const ZoneTransferState::Outbox& outbox, double now_s,
                                     std::vector<Envelope>& out) {
    constexpr double min_backoff_s = 1, max_backoff_s = 8;
    constexpr size_t max_bytes_per_update = size_t{4} << 20U;
    const uint64_t durable = local_zone_.durable();
    size_t bytes_sent = 0;
    for (const auto& [number, waiting] : outbox.waiting) {
        const auto [entry, is_new] = attempts_[zone].try_emplace(number);
        Attempts& attempts = entry->second;
        if (is_new) attempts.mark = local_zone_.mark();
        if (attempts.mark > durable || now_s < attempts.next_at_s || bytes_sent >= max_bytes_per_update) continue;
        if (attempts.backoff_s > 0) ++metrics_.resends[zone];
        attempts.backoff_s = std::clamp(2 * attempts.backoff_s, min_backoff_s, max_backoff_s);
        attempts.next_at_s = now_s + attempts.backoff_s;
        bytes_sent += waiting.transfer.size();

        saved::ZoneMessage zone_message = peers_.message_header();
        saved::ZoneMessage::Fragment& fragment = *zone_message.mutable_fragment();
        fragment.set_number(number);
        fragment.set_settled(outbox.settled());
        fragment.set_login_fingerprint(local_zone_.login_left_with(waiting.player));
        fragment.set_count(static_cast<uint32_t>((waiting.transfer.size() + fragment_bytes - 1) / fragment_bytes));
        for (uint32_t index = 0; index < fragment.count(); ++index) {
            fragment.set_index(index);
            fragment.set_content(waiting.transfer.substr(index * fragment_bytes, fragment_bytes));
            out.push_back({zone, zone_message.SerializeAsString()});
        }
    }
}

}  // namespace hearsay::cluster
