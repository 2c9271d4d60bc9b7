#include "shard/sessions/send_queue.hpp"

#include <fmt/core.h>
#include <utility>

#include "hearsay/v1/wire.pb.h"
#include "net/transport/framing.hpp"

namespace hearsay::shard {

uint64_t SendQueue::packet_bytes() const {
    uint64_t bytes = packet_.frames.size();
    for (const net::Chunk& chunk : packet_.leading) bytes += chunk.bytes().size();
    return bytes;
}

uint64_t SendQueue::counted_bytes() const {
    const uint64_t waiting = *backlog_ + packet_bytes();
    return waiting - std::min(waiting, shared_bytes_);
}

bool SendQueue::has_room() {
    if (counted_bytes() > max_bytes_)
        disconnect({v1::DISCONNECT_REASON_TOO_SLOW,
                    fmt::format("over {} bytes wait to be read; --max-queued-bytes raises that", max_bytes_)});
    return !is_disconnecting();
}

void SendQueue::send(const v1::ServerMessage& message) {
    if (has_room()) net::append_frame(packet_.frames, message);
}

void SendQueue::hold(uint64_t batch, const v1::ServerMessage& message) {
    held_.emplace_back(batch, std::make_shared<const v1::ServerMessage>(message));
}

void SendQueue::send_in_turn(const v1::ServerMessage& message) { held_.empty() ? send(message) : hold(0, message); }

void SendQueue::release(uint64_t durable_batch) {
    auto next = held_.begin();
    for (; next != held_.end() && next->first <= durable_batch; ++next) send(*next->second);
    held_.erase(held_.begin(), next);
}

void SendQueue::send_welcome(const v1::Welcome& welcome, std::span<const net::SharedBytes> shared) {
    if (!has_room()) return;
    uint64_t bytes = 0;
    for (const net::SharedBytes& fields : shared) bytes += fields->size();
    net::begin_welcome_frame(packet_.frames, welcome, bytes);
    packet_.leading.push_back({std::exchange(packet_.frames, {})});
    for (const net::SharedBytes& fields : shared) packet_.leading.push_back({{}, fields});
    shared_bytes_ = std::max(shared_bytes_, bytes);
}

void SendQueue::send_shared(net::SharedBytes frame) {
    if (!has_room()) return;
    shared_bytes_ += frame->size();
    if (!packet_.frames.empty()) packet_.leading.push_back({std::exchange(packet_.frames, {})});
    packet_.leading.push_back({{}, std::move(frame)});
}

void SendQueue::disconnect(net::DisconnectInfo disconnect_info) {
    if (!is_disconnecting()) packet_.disconnect_info = std::move(disconnect_info);
}

void SendQueue::note_tick(Ticks patience) {
    if (*backlog_ == 0) {
        if (packet_bytes() == 0) shared_bytes_ = 0;
        ticks_backed_up_ = 0;
        is_behind_ = false;
    } else if (!is_behind_) {
        is_behind_ = ++ticks_backed_up_ > patience || counted_bytes() > max_bytes_ / 2;
    }
}

std::optional<net::OutboundPacket> SendQueue::take() {
    const uint64_t bytes = packet_bytes();
    if (bytes == 0 && !is_disconnecting()) return std::nullopt;
    *backlog_ += bytes;
    return net::OutboundPacket{packet_.to, std::exchange(packet_.frames, {}), packet_.disconnect_info,
                               std::exchange(packet_.leading, {})};
}

}  // namespace hearsay::shard
