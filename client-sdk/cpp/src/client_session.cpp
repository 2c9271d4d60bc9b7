#include "client_session.hpp"

#include <chrono>

namespace hearsay::client {
namespace {

/// Empty when this SDK cannot go there: its WebSocket has no TLS, and knows only the path /ws.
std::string address_in(const v1::Redirect& redirect, bool websocket) {
    constexpr std::string_view scheme = "ws://", path = "/ws";
    const std::string& url = redirect.url();
    if (!websocket) return redirect.address();
    if (!url.starts_with(scheme) ||
        std::string_view(url).substr(std::min(url.find('/', scheme.size()), url.size())) != path)
        return {};
    const std::string host = url.substr(scheme.size(), url.size() - scheme.size() - path.size());
    return host.ends_with(']') || host.find(':') == std::string::npos ? host + ":80" : host;
}

}  // namespace

double Client::ClientSession::now_s() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void Client::ClientSession::start() {
    connect();
    heartbeat();
}

void Client::ClientSession::later(double delay_s, void (ClientSession::*step)()) {
    loop_.after(delay_s, [weak = weak_from_this(), step] {
        if (const auto session = weak.lock(); session && session->stage != Stage::closed) (*session.*step)();
    });
}

void Client::ClientSession::connect() {
    constexpr uint32_t protocol_version = 1;
    stage = Stage::connecting;
    connecting_since_s_ = now_s();
    since_heard_s_ = 0;
    transport_ = (options.websocket ? make_websocket_transport : make_tcp_transport)(loop_.core().io, *this);
    transport_->suspend(suspended_);
    transport_->connect(options);
    offered_map_ = map.tiles ? map : loop_.core().last_map;

    v1::ClientMessage message;
    v1::Hello& hello = *message.mutable_hello();
    hello.set_protocol_version(protocol_version);
    hello.set_role(static_cast<v1::Role>(options.role));
    hello.set_token(options.token);
    hello.set_name(options.name);
    hello.set_play(options.play);
    hello.set_known_map(offered_map_.digest);
    hello.set_map_pieces(!options.whole_map);
    send(message);
}

// Time is counted in beats, so that a game that was held up in a debugger does not blame the server.
void Client::ClientSession::heartbeat() {
    const double ping_every_s = welcome ? welcome->limits().idle_s() / 4 : 1;
    const double beat_s = std::clamp(std::min(ping_every_s, options.timeout_s / 4), 0.01, 1.0);
    later(beat_s, &ClientSession::heartbeat);
    if (suspended_ || stage == Stage::waiting) return;
    if (stage == Stage::open) since_sent_s_ += beat_s;
    if (std::exchange(since_heard_s_, since_heard_s_ + beat_s) >= options.timeout_s) {
        on_failure("the server does not answer");
    } else if (stage == Stage::open && since_sent_s_ >= ping_every_s) {
        v1::Request ping;
        ping.mutable_ping();
        call(std::move(ping), {});
    }
}

void Client::ClientSession::send(const v1::ClientMessage& message) {
    since_sent_s_ = 0;
    transport_->send(message.SerializeAsString());
}

void Client::ClientSession::send_request(const v1::Request& request) {
    v1::ClientMessage message;
    *message.mutable_request() = request;
    send(message);
}

uint32_t Client::ClientSession::call(v1::Request request, OnResponse on_response) {
    if (stage == Stage::closed) {
        calls_.fail(on_response, {false, why_closed_});
        return 0;
    }
    const v1::Request& numbered = calls_.add(std::move(request), std::move(on_response), stage == Stage::open);
    if (stage == Stage::open) send_request(numbered);
    return numbered.id();
}

void Client::ClientSession::suspend(bool suspended) {
    suspended_ = suspended;
    if (transport_) transport_->suspend(suspended);
}

void Client::ClientSession::on_failure(const std::string& cause) {
    const std::string what = stage == Stage::open ? "lost the connection to " : "cannot connect to ";
    const std::string address = options.address;
    // The zone may have moved, and the first server can tell where to.
    if (stage != Stage::open) options.address = first_address_;
    lose({{}, what + address + ": " + cause, true});
}

void Client::ClientSession::take_disconnect(const v1::Disconnect& word) {
    const std::string address = address_in(word.redirect(), options.websocket);
    if (address.empty()) return lose({word.reason(), word.message(), word.retry()});
    options.address = address;
    lose({word.reason(), word.message(), true, word.redirect().zone()});
}

void Client::ClientSession::lose(Disconnection why) {
    if (!transport_) return;
    if (stage == Stage::open) backoff_.note_login_ended(now_s() - connecting_since_s_, !why.zone.empty());
    abandon();
    why.will_reconnect = why.will_reconnect && (options.reconnect || !why.zone.empty());
    if (why.will_reconnect) {
        stage = Stage::waiting;
        later(backoff_.next_delay_s(std::uniform_real_distribution()(loop_.core().random)), &ClientSession::connect);
    } else {
        why_closed_ = why.message;
    }
    calls_.abandon(why.message, !why.will_reconnect);
    if (on_.disconnect) on_.disconnect(why);
}

void Client::ClientSession::abandon() {
    stage = Stage::closed;
    predictor = {};
    if (transport_) std::exchange(transport_, nullptr)->close();
}

void Client::ClientSession::close() {
    abandon();
    calls_.abandon(why_closed_, true);
}

void Client::ClientSession::on_message(std::string_view bytes, size_t wire_bytes) {
    bytes_received += wire_bytes;
    since_heard_s_ = 0;
    std::vector<char>& space = loop_.core().parsing_space;
    google::protobuf::Arena arena(space.data(), space.size());
    auto& message = *google::protobuf::Arena::CreateMessage<v1::ServerMessage>(&arena);
    if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
        on_failure("what came is not Hearsay's protocol");
        return;
    }
    try {
        take(message);
    } catch (const ProtocolError& error) {
        if (on_.checksum) on_.checksum(false);
        on_failure(error.what());
    }
}

void Client::ClientSession::take(const v1::ServerMessage& message) {
    if (message.has_welcome()) take_welcome(message.welcome());
    if (message.has_map_piece()) take_piece(message.map_piece());
    if (message.has_update()) take_update(message.update());
    if (message.has_response()) take_response(message.response());
    if (message.has_outcome() && on_.outcome) on_.outcome(message.outcome());
    if (message.has_mind() && on_.mind) on_.mind(message.mind());
    if (message.has_intent() && on_.intent) on_.intent(message.intent());
    if (message.has_statement() && on_.statement) on_.statement(message.statement());
    if (message.has_notice()) {
        calls_.note_notice(message.notice());
        if (on_.notice) on_.notice(message.notice());
    }
    if (message.has_disconnect()) take_disconnect(message.disconnect());
}

void Client::ClientSession::take_welcome(const v1::Welcome& given) {
    KnownMap& shared = loop_.core().last_map;
    if (offered_map_.digest != given.map_digest()) {
        if (shared.digest != given.map_digest())
            shared = {given.map_digest(), std::make_shared<const TileMap>(given.map())};
        offered_map_ = shared;
    }
    if (!offered_map_.tiles) throw ProtocolError("the welcome has no map");
    if (map.digest != offered_map_.digest) own_map = std::make_unique<TileMap>(*offered_map_.tiles);
    map = offered_map_;
    if (stage != Stage::open) own_map->pieces().clear();

    auto kept = std::make_shared<v1::Welcome>(given);
    kept->clear_map();
    welcome = std::move(kept);
    options.name = given.name();
    if (std::exchange(stage, Stage::open) == Stage::open) {
        calls_.note_history(given.history());
    } else {
        calls_.resume(given.history(), [this](const v1::Request& request) { send_request(request); });
    }
    if (on_.welcome) on_.welcome(*welcome);
}

void Client::ClientSession::take_piece(const v1::MapPiece& piece) {
    if (stage != Stage::open) throw ProtocolError("a piece of the map came before the welcome");
    own_map->pieces().take(piece);
    if (on_.piece) on_.piece(piece);
}

void Client::ClientSession::take_update(const v1::Update& update) {
    if (stage != Stage::open) throw ProtocolError("an update came before the welcome");
    view.apply(update, welcome, on_);
    if (stage != Stage::open) return;
    predictor.take(update, view.find(welcome->avatar()) != nullptr);
    clock.note_update(view.tick(), update.paused(), welcome->tick_rate(), now_s());
    if (update.has_checksum() && on_.checksum) on_.checksum(update.checksum() == view.checksum());
    if (on_.update) on_.update();
}

void Client::ClientSession::take_response(const v1::Response& response) {
    // Only what was restored has id 0. Going on as if a subscription had been would hide the gap in the notices.
    if (response.id() == 0 && response.refusal() == v1::REFUSAL_OVER_LIMIT) {
        lose({v1::DISCONNECT_REASON_TOO_SLOW, response.message(), false});
    } else {
        calls_.answer(response);
    }
}

}  // namespace hearsay::client
