#include "shard/updates/map_streamer.hpp"

#include <algorithm>

#include "hearsay/v1/wire.pb.h"
#include "space/mesh/mesh_terrain.hpp"

namespace hearsay::shard {

void MapStreamer::stream(const net::EncodedMap& map, std::span<Session* const> sessions) {
    if (!map.is_partial && world_.simulation().terrain().mesh() == nullptr) return;
    std::vector<Receiver> receivers;
    for (Session* const session : sessions)
        if (const std::optional<Receiver> receiver = move_window(map, *session)) receivers.push_back(*receiver);
    if (receivers.empty()) return;
    // Round robin, from another client each tick, so that none waits for all the pieces of the others.
    std::ranges::rotate(receivers, receivers.begin() + static_cast<ptrdiff_t>(turn_++ % receivers.size()));
    for (size_t work = 0; !receivers.empty();) {
        std::vector<Receiver> staying;
        for (Receiver& receiver : receivers)
            if (send_next(receiver, work)) staying.push_back(receiver);
        receivers = std::move(staying);
    }
}

std::optional<MapStreamer::Receiver> MapStreamer::move_window(const net::EncodedMap& map, Session& session) const {
    constexpr float lead_m = 16;  // So that a piece is there before anything in it is in view.
    const Body* const avatar = world_.body(session.avatar);
    // A small level is whole in the welcome, and its pieces are only for prediction.
    const std::optional<Aabb2> watched = map.is_partial ? session.area : std::nullopt;
    if (!session.login.reads_pieces || (avatar == nullptr && !watched)) return std::nullopt;

    const Terrain& whole = world_.simulation().terrain();
    const Terrain& terrain = avatar != nullptr ? whole.view(world_.rules().kinds[avatar->kind].mobility) : whole;
    net::PieceLayer layer{map.with_pieces.digest};
    if (const MeshTerrain* const mesh = terrain.mesh())
        layer = {layer.digest, mesh->settings().radius_m, mesh->settings().height_m};
    const Aabb2 area = watched ? *watched : Aabb2::around(avatar->position.flat(), view_range_m_ + lead_m);
    for (const net::PieceCoord piece : session.pieces.move_to(terrain, layer, area)) {
        v1::ServerMessage message;
        message.mutable_map_piece()->set_column(piece.column);
        message.mutable_map_piece()->set_row(piece.row);
        session.send_queue.send(message);
    }
    if (session.pieces.is_complete() || !session.send_queue.is_drained()) return std::nullopt;
    return Receiver{&session, &terrain};
}

bool MapStreamer::send_next(Receiver& receiver, size_t& work) {
    net::PieceWindow& window = receiver.session->pieces;
    const net::PieceCache::Key key{window.layer(), window.next()};
    net::SharedBytes frame = cache_.find(key);
    if (frame == nullptr) {
        if (work >= work_per_tick) return false;
        const net::EncodedPiece piece = net::encode_piece(*receiver.terrain, world_.rules().map, window.next());
        work += piece.work;
        frame = piece.frame;
        cache_.add(key, frame);
    }
    receiver.bytes += frame->size();
    receiver.session->send_queue.send_shared(std::move(frame));
    window.note_sent();
    return !window.is_complete() && receiver.bytes < bytes_per_client_tick;
}

}  // namespace hearsay::shard
