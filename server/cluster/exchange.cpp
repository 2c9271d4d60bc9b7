#include "cluster/exchange.hpp"

#include <spdlog/spdlog.h>
#include <algorithm>

#include "hearsay/save/v1/letter.pb.h"

namespace hearsay::cluster {

namespace saved = save::v1;

EntityId Exchange::take_piece(const saved::Letter& letter) {
    const auto neighbour = home_.transfer_state().neighbours.find(letter.from().history());
    if (neighbour == home_.transfer_state().neighbours.end() || !neighbours_.is_current(letter)) return invalid_entity;
    const std::string& zone = neighbour->second.identity.name;
    const saved::Letter::Piece& piece = letter.piece();
    if (neighbour->second.has_admitted(piece.number())) {
        if (piece.index() == 0) owe_receipt(letter);
        return invalid_entity;
    }
    Pieces& pieces = pieces_[{neighbour->first, letter.store_history()}];
    pieces.drop_through(piece.settled());
    std::optional<std::string> whole = pieces.add(piece.number(), piece.index(), piece.count(), piece.content());
    if (!whole) return invalid_entity;

    saved::TransferOp transfer_op;
    saved::TransferOp::Arrive& arrival = *transfer_op.mutable_arrive();
    arrival.set_from_history(neighbour->first);
    arrival.set_number(piece.number());
    arrival.set_settled(piece.settled());
    arrival.set_transfer(std::move(*whole));
    const CommandResult result = home_.apply_transfer_op(transfer_op);
    if (!result.ok()) {
        constexpr size_t max_reasons = 100;
        ++readings_.deferrals[zone];
        if (reasons_logged_.size() < max_reasons && reasons_logged_.insert(zone + result.message).second)
            spdlog::warn("a traveller from '{}' must wait: {}", zone, result.message);
        return invalid_entity;
    }
    home_.note_arrival(result.entity, piece.login_fingerprint());
    owe_receipt(letter);
    return result.entity;
}

void Exchange::owe_receipt(const saved::Letter& piece) {
    saved::Letter letter = neighbours_.letterhead();
    letter.mutable_receipt()->set_to_history(piece.from().history());
    letter.mutable_receipt()->set_number(piece.piece().number());
    const std::string& zone = home_.transfer_state().neighbours.at(piece.from().history()).identity.name;
    receipts_.emplace_back(home_.mark(), Envelope{zone, letter.SerializeAsString()});
}

void Exchange::take_receipt(const saved::Letter& letter) {
    if (!neighbours_.is_current(letter)) return;
    const ZoneTransferState& transfer_state = home_.transfer_state();
    const std::string& zone = letter.from().name();
    const uint64_t number = letter.receipt().number();
    const auto outbox = transfer_state.outboxes.find(zone);
    if (letter.receipt().to_history() != transfer_state.self.history || outbox == transfer_state.outboxes.end() ||
        !outbox->second.waiting.contains(number))
        return;
    saved::TransferOp transfer_op;
    transfer_op.mutable_settle()->set_zone(zone);
    transfer_op.mutable_settle()->set_number(number);
    home_.apply_transfer_op(transfer_op);
    attempts_[zone].erase(number);
}

void Exchange::send_due(double now_s, std::vector<Envelope>& out) {
    for (; !receipts_.empty() && receipts_.front().first <= home_.durable(); receipts_.pop_front())
        out.push_back(std::move(receipts_.front().second));
    for (const auto& [zone, outbox] : home_.transfer_state().outboxes) {
        if (neighbours_.find(zone, now_s) != nullptr) {
            send_transfers(zone, outbox, now_s, out);
        } else {
            attempts_.erase(zone);  // So that all go at once when it is back.
        }
    }
}

void Exchange::send_transfers(const std::string& zone, const ZoneTransferState::Outbox& outbox, double now_s,
                              std::vector<Envelope>& out) {
    constexpr double first_pause_s = 1, longest_pause_s = 8;
    constexpr size_t bytes_in_beat = size_t{4} << 20U;
    const uint64_t durable = home_.durable();
    size_t bytes_sent = 0;
    for (const auto& [number, waiting] : outbox.waiting) {
        const auto [entry, is_new] = attempts_[zone].try_emplace(number);
        Attempts& attempts = entry->second;
        if (is_new) attempts.mark = home_.mark();
        if (attempts.mark > durable || now_s < attempts.next_at_s || bytes_sent >= bytes_in_beat) continue;
        if (attempts.pause_s > 0) ++readings_.resends[zone];
        attempts.pause_s = std::clamp(2 * attempts.pause_s, first_pause_s, longest_pause_s);
        attempts.next_at_s = now_s + attempts.pause_s;
        bytes_sent += waiting.transfer.size();

        saved::Letter letter = neighbours_.letterhead();
        saved::Letter::Piece& piece = *letter.mutable_piece();
        piece.set_number(number);
        piece.set_settled(outbox.settled());
        piece.set_login_fingerprint(home_.login_left_with(waiting.player));
        piece.set_count(static_cast<uint32_t>((waiting.transfer.size() + piece_bytes - 1) / piece_bytes));
        for (uint32_t index = 0; index < piece.count(); ++index) {
            piece.set_index(index);
            piece.set_content(waiting.transfer.substr(index * piece_bytes, piece_bytes));
            out.push_back({zone, letter.SerializeAsString()});
        }
    }
}

}  // namespace hearsay::cluster
