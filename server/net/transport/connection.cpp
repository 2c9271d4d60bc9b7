#include "net/transport/connection.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "core/text/user_text.hpp"
#include "hearsay/v1/wire.pb.h"
#include "net/auth/proxied.hpp"
#include "net/auth/token.hpp"
#include "net/transport/framing.hpp"

namespace hearsay::net {
namespace {

// The rate limiter is a token bucket that holds this many seconds of commands.
constexpr double burst_s = 2;

// Closing a socket with unread bytes resets it, and the client may then never read why it was disconnected.
constexpr double leaving_s = 2;
constexpr uint64_t max_ignored_bytes = uint64_t{1} << 20U;

bool retry_may_help(v1::DisconnectReason reason) {
    return reason == v1::DISCONNECT_REASON_SERVER_FULL || reason == v1::DISCONNECT_REASON_NO_HELLO ||
           reason == v1::DISCONNECT_REASON_IDLE || reason == v1::DISCONNECT_REASON_TOO_SLOW ||
           reason == v1::DISCONNECT_REASON_TOO_MANY_COMMANDS || reason == v1::DISCONNECT_REASON_SHUTTING_DOWN ||
           reason == v1::DISCONNECT_REASON_ZONE_UNAVAILABLE;
}

}  // namespace

Connection::Connection(ConnectionRegistry& registry, std::string peer)
    : registry_(registry), id_(registry.next_id()), peer_(std::move(peer)), since_(registry.options().now()) {}

void Connection::receive(std::string_view bytes) {
    if (stage_ >= Stage::leaving || (stage_ == Stage::open && !spend_command())) return;
    ++registry_.traffic().messages_in;
    v1::ClientMessage message;
    if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
        disconnect({v1::DISCONNECT_REASON_BAD_MESSAGE, "that was not a hearsay.v1.ClientMessage"});
    } else if (message.has_hello() != (stage_ == Stage::handshake)) {
        disconnect({v1::DISCONNECT_REASON_BAD_MESSAGE, "the first message, and no other, must be a hello"});
    } else if (message.has_hello()) {
        handle_hello(message.hello());
    } else if (message.has_input()) {
        const v1::Input& input = message.input();
        forward({id_, InboundEvent::MoveInput{input.number(), {input.x(), input.y()}}}, bytes.size());
    } else if (message.has_request()) {
        forward({id_, InboundEvent::RequestReceived{std::shared_ptr<const v1::Request>(message.release_request())}},
                bytes.size());
    }
}

size_t Connection::receive_frames(std::string_view stream) {
    size_t used = 0;
    while (stage_ < Stage::leaving) {
        const std::optional<FrameHeader> header = read_frame_header(stream.substr(used));
        if (!header) return used;
        if (!admits(header->message_bytes)) break;
        if (stream.size() - used - header->header_bytes < header->message_bytes) return used;
        receive(stream.substr(used + header->header_bytes, header->message_bytes));
        used += header->header_bytes + header->message_bytes;
    }
    return stream.size();
}

void Connection::note_proxy() {
    if (!registry_.options().secret) disconnect({v1::DISCONNECT_REASON_BAD_LOGIN, proxy_refusal("PROXY protocol")});
}

void Connection::handle_hello(const v1::Hello& hello) {
    if (hello.protocol_version() != protocol_version) {
        disconnect({v1::DISCONNECT_REASON_BAD_VERSION, fmt::format("this server speaks protocol version {}, not {}",
                                                                   protocol_version, hello.protocol_version())});
        return;
    }
    try {
        Login login = log_in(hello, registry_.options());
        peer_ = fmt::format("{} '{}' at {}", role_name(login.role), printable(login.name), peer_);
        is_host_ = login.role == v1::ROLE_HOST;
        stage_ = Stage::open;
        since_ = registry_.options().now();
        command_credit_ = static_cast<double>(commands_per_second()) * burst_s;
        registry_.post({id_, InboundEvent::LoggedIn{std::move(login), backlog_}});
    } catch (const BadLogin& error) {
        disconnect({v1::DISCONNECT_REASON_BAD_LOGIN, error.what()});
    }
}

void Connection::forward(InboundEvent inbound, size_t bytes) {
    const uint64_t collection = registry_.post(std::move(inbound));
    if (std::exchange(last_collection_, collection) != collection) uncollected_bytes_ = 0;
    const uint64_t limit = registry_.options().limits.queued_bytes;
    if (std::exchange(uncollected_bytes_, uncollected_bytes_ + bytes) > limit)
        disconnect({v1::DISCONNECT_REASON_TOO_MANY_COMMANDS,
                    fmt::format("over {} bytes of commands wait for one tick; --max-queued-bytes raises that", limit)});
}

uint64_t Connection::commands_per_second() const {
    const NetLimits& limits = registry_.options().limits;
    return is_host_ ? limits.host_commands_per_second : limits.commands_per_second;
}

bool Connection::spend_command() {
    const Instant now = registry_.options().now();
    const auto rate = static_cast<double>(commands_per_second());
    command_credit_ = std::min(rate * burst_s, command_credit_ + rate * seconds_between(since_, now)) - 1;
    since_ = now;
    if (command_credit_ >= 0) return true;
    disconnect({v1::DISCONNECT_REASON_TOO_MANY_COMMANDS,
                fmt::format("more than {} commands a second; --max-{}commands-per-second raises that",
                            commands_per_second(), is_host_ ? "host-" : "")});
    return false;
}

bool Connection::admits(uint64_t message_bytes) {
    const NetLimits& limits = registry_.options().limits;
    const uint64_t limit = is_host_ ? limits.host_message_bytes : limits.message_bytes;
    if (message_bytes <= limit) return true;
    disconnect(
        {v1::DISCONNECT_REASON_MESSAGE_TOO_LARGE,
         fmt::format("a message is over {} bytes; --max-{}message-bytes raises that", limit, is_host_ ? "host-" : "")});
    return false;
}

bool Connection::note_read(size_t bytes) {
    registry_.traffic().bytes_in += bytes;
    if (is_leaving()) ignored_bytes_ += bytes;
    return !is_closed() && ignored_bytes_ < max_ignored_bytes;
}

void Connection::send(OutboundPacket packet) {
    if (stage_ >= Stage::leaving) return;
    std::ranges::move(packet.leading, std::back_inserter(queue_));
    if (!packet.frames.empty()) queue_.push_back({std::move(packet.frames)});
    flush();
    if (packet.disconnect_info) disconnect(*packet.disconnect_info);
}

std::string_view Connection::unsent(size_t chunk) const {
    if (chunk >= queue_.size()) return {};
    return queue_[chunk].bytes().substr(chunk == 0 ? written_of_front_ : 0);
}

void Connection::note_written(size_t bytes) {
    registry_.traffic().bytes_out += bytes;
    *backlog_ -= bytes;
    written_of_front_ += bytes;
    for (; !queue_.empty() && written_of_front_ >= queue_.front().bytes().size(); queue_.pop_front())
        written_of_front_ -= queue_.front().bytes().size();
}

void Connection::disconnect(const DisconnectInfo& disconnect_info) {
    if (stage_ >= Stage::leaving) return;
    registry_.note_disconnect(peer_, disconnect_info);
    v1::ServerMessage message;
    message.mutable_disconnect()->set_reason(disconnect_info.reason);
    message.mutable_disconnect()->set_message(disconnect_info.message);
    message.mutable_disconnect()->set_retry(retry_may_help(disconnect_info.reason));
    if (disconnect_info.redirect) {
        v1::Redirect& redirect = *message.mutable_disconnect()->mutable_redirect();
        redirect.set_zone(disconnect_info.redirect->zone);
        redirect.set_address(disconnect_info.redirect->address);
        redirect.set_url(disconnect_info.redirect->url);
    }
    append_frame(queue_.emplace_back().own, message);
    *backlog_ += queue_.back().own.size();
    leave_session(Stage::leaving);
    since_ = registry_.options().now();
    flush();
}

void Connection::check_deadlines(Instant now) {
    const NetLimits& limits = registry_.options().limits;
    const double waited_s = seconds_between(since_, now);
    if (stage_ == Stage::handshake && waited_s > limits.hello_s) {
        disconnect({v1::DISCONNECT_REASON_NO_HELLO,
                    fmt::format("no hello within {} s; --max-hello-time raises that", limits.hello_s)});
    } else if (stage_ == Stage::open && waited_s > limits.idle_s) {
        disconnect({v1::DISCONNECT_REASON_IDLE,
                    fmt::format("nothing was sent for {} s; --max-idle-time raises that", limits.idle_s)});
    } else if (stage_ == Stage::leaving && waited_s > leaving_s) {
        close();
    }
}

void Connection::close() {
    if (is_closed()) return;
    leave_session(Stage::closed);
    close_socket();
}

void Connection::leave_session(Stage next) {
    if (stage_ == Stage::open) registry_.post({id_, InboundEvent::Ended{}});
    if (stage_ < Stage::leaving) --registry_.traffic().connections;
    stage_ = next;
}

}  // namespace hearsay::net
