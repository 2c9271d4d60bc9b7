#include "hearsay/client/client.hpp"

#include "client_session.hpp"

namespace hearsay::client {
namespace {

void write_place(Vec3 place, v1::Vec3& out) {
    out.set_x(place.x);
    out.set_y(place.y);
    out.set_z(place.z);
}

}  // namespace

Client::Client(Loop& loop, Options options) : session_(std::make_shared<ClientSession>(loop, std::move(options), on)) {
    session_->start();
}

Client::~Client() { session_->abandon(); }

bool Client::is_connected() const { return session_->stage == ClientSession::Stage::open; }
bool Client::is_closed() const { return session_->stage == ClientSession::Stage::closed; }
const v1::Welcome* Client::welcome() const { return session_->welcome.get(); }
const TileMap* Client::map() const { return session_->own_map.get(); }
const View& Client::view() const { return session_->view; }
const Entity* Client::avatar() const { return welcome() != nullptr ? view().find(welcome()->avatar()) : nullptr; }
double Client::render_tick() const { return session_->clock.render_tick(ClientSession::now_s()); }
uint32_t Client::last_input() const { return session_->predictor.last_applied(); }
std::optional<Vec3> Client::own_place() const { return session_->predictor.place(); }
uint64_t Client::bytes_received() const { return session_->bytes_received; }

std::optional<Vec3> Client::predicted_place() const {
    if (!own_place()) return std::nullopt;
    if (avatar() != nullptr && avatar()->link) return own_place();
    return session_->predictor.predict(*map(), view().obstacles(), welcome()->tick_rate());
}

uint32_t Client::steer(float x, float y) {
    if (!is_connected()) return 0;
    v1::ClientMessage message;
    v1::Input& input = *message.mutable_input();
    input.set_number(session_->predictor.add_input(x, y));
    input.set_x(x);
    input.set_y(y);
    session_->send(message);
    return input.number();
}

uint32_t Client::call(v1::Request request, OnResponse on_response) {
    return session_->call(std::move(request), std::move(on_response));
}

const CallFailure& Client::call_failure() const { return session_->call_failure(); }

uint32_t Client::move_to(Vec3 place, OnResponse on_response) {
    v1::Request request;
    write_place(place, *request.mutable_move_to()->mutable_to());
    return call(std::move(request), std::move(on_response));
}

uint32_t Client::act(const std::string& action, uint64_t target, OnResponse on_response) {
    v1::Request request;
    request.mutable_act()->set_action(action);
    request.mutable_act()->set_target(target);
    return call(std::move(request), std::move(on_response));
}

uint32_t Client::act_at(const std::string& action, Vec3 aim, OnResponse on_response) {
    v1::Request request;
    request.mutable_act()->set_action(action);
    write_place(aim, *request.mutable_act()->mutable_aim());
    return call(std::move(request), std::move(on_response));
}

uint32_t Client::watch(Vec3 low, Vec3 high, OnResponse on_response) {
    v1::Request request;
    write_place(low, *request.mutable_watch()->mutable_area()->mutable_low());
    write_place(high, *request.mutable_watch()->mutable_area()->mutable_high());
    return call(std::move(request), std::move(on_response));
}

void Client::verify() {
    v1::Request request;
    request.mutable_checksum();
    call(std::move(request));
}

void Client::set_token(std::string token) { session_->options.token = std::move(token); }
void Client::suspend(bool suspended) { session_->suspend(suspended); }
void Client::drop() { session_->lose({{}, "the connection was dropped", true}); }
void Client::close() { session_->close(); }

}  // namespace hearsay::client
