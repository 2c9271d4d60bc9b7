#include "fuzz/targets.hpp"
#include "hearsay/v1/wire.pb.h"
#include "net/transport/framing.hpp"
#include "net/wire/command_wire.hpp"

namespace hearsay::fuzz {
namespace {

void ask_why(const Simulation& simulation, const v1::Why& call) {
    const auto explanation = simulation.explain(simulation.find(call.entity()));
    if (!explanation) return;
    why::describe(*explanation);
    try {
        why::describe_not(*explanation, call.not_option());
    } catch (const InputError&) {
        // No such option.
    }
}

/// Whether the world did all that was asked. The sender is both a host and a player, so that every call is open to it.
bool obey(Simulation& simulation, const v1::ClientMessage& message, EntityId avatar) {
    if (message.has_input())
        return simulation.apply(command::Step{avatar, {message.input().x(), message.input().y()}}).ok();
    const v1::Request& request = message.request();
    if (request.has_why()) ask_why(simulation, request.why());
    if (request.has_watch_mind()) simulation.debug_view(EntityId{request.watch_mind().agent()});
    bool all_done = true;
    for (const Command& command : net::commands_in(request, avatar, simulation.terrain()))
        all_done &= simulation.apply(command).ok();
    return all_done;
}

std::vector<v1::ClientMessage> messages_in(std::string_view stream) {
    constexpr size_t max_messages = 8;
    const google::protobuf::LogSilencer quiet;
    std::vector<v1::ClientMessage> messages;
    while (messages.size() < max_messages) {
        const std::optional<net::FrameHeader> header = net::read_frame_header(stream);
        if (!header) break;
        stream.remove_prefix(header->header_bytes);
        if (header->message_bytes > stream.size()) break;
        v1::ClientMessage message;
        if (!message.ParseFromArray(stream.data(), static_cast<int>(header->message_bytes))) break;
        stream.remove_prefix(header->message_bytes);
        messages.push_back(std::move(message));
    }
    return messages;
}

}  // namespace

/// The input is what a client sends over TCP. A tick follows each message.
bool try_messages(std::string_view input) {
    const std::vector<v1::ClientMessage> messages = messages_in(input);
    if (messages.empty()) return false;
    Simulation simulation(yard(), {});
    const EntityId avatar = simulation.apply(command::Join{"ann"}).entity;
    bool all_done = true;
    for (const v1::ClientMessage& message : messages) {
        all_done &= obey(simulation, message, avatar);
        simulation.tick();
        check_bodies(simulation);
    }
    simulation.tick();
    check_bodies(simulation);
    return all_done;
}

}  // namespace hearsay::fuzz
