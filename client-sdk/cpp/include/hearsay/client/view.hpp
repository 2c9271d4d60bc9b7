#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "hearsay/client/obstacles.hpp"
#include "hearsay/client/protocol_error.hpp"
#include "hearsay/client/vec3.hpp"
#include "hearsay/client/wire_fwd.hpp"

namespace hearsay::client {

/// Something in view. Ask the View for its place and stats, which run on between updates, and for names.
struct Entity {
    /// A straight walk, in the wire's units.
    struct Segment {
        std::array<int32_t, 3> place{}, velocity{};
        int64_t since = 0;
    };
    struct Gauge {
        uint32_t index = 0;
        double value = 0, per_second = 0;
        int64_t since = 0;
    };
    /// Its way along a link, such as a ladder, or in a `push`. View::link_progress says how far it has got.
    struct Traversal {
        std::string type;
        Vec3 from, to;  ///< In the direction of travel.
        Gauge progress;
    };

    /// What others take it for.
    struct Disguise {
        uint64_t id = 0;
        uint32_t kind = 0;  ///< An index into the welcome's kinds.
    };

    uint64_t id = 0;
    uint32_t kind = 0, action = 0;   ///< Indexes into the welcome's tables.
    uint32_t target = 0, holds = 0;  ///< Handles.
    std::array<int32_t, 2> facing{};
    Segment segment, previous_segment;
    std::optional<Gauge> task;
    std::vector<Gauge> stats;
    std::string name;  ///< Its spawn name or its player's. Other people's text: never treat it as markup.
    uint64_t owner = 0, attached_to = 0;    ///< Ids, or 0.
    std::shared_ptr<const Traversal> link;  ///< Null unless it is on one, or being pushed.
    std::optional<Vec3> aim;  ///< The point that its action will strike, from when that is fixed until it lands.
    std::optional<Disguise> disguise;  ///< A player knows only its own avatar's.
};

/// An action that took effect, or a `death`. Whoever is out of view is null.
struct Event {
    std::string_view action;
    const Entity* actor = nullptr;
    const Entity* target = nullptr;
    std::optional<Vec3> aim;  ///< Of an action that is done to a place.
};

/// Any may be left empty. An entity is in the view throughout each call about it.
struct ViewCallbacks {
    std::function<void(const Entity&)> enter;
    std::function<void(const Entity&)> change;  ///< Once an update, for each that is not simply going on as it was.
    std::function<void(const Entity&, v1::DepartureReason)> leave;
    std::function<void(const Event&)> event;
};

/// An exact copy of what the server shows one client. Pointers to entities last until the next update.
class View {
public:
    /// Of the last update.
    int64_t tick() const { return tick_; }

    size_t size() const { return handles_.size(); }
    std::vector<const Entity*> entities() const;
    const Entity* find(uint64_t id) const;

    const std::string& kind(const Entity& entity) const;
    const v1::Kind& kind_info(const Entity& entity) const;  ///< Its tags, its `client` data and so on.
    const std::string& action(const Entity& entity) const;
    const Entity* target(const Entity& entity) const { return at(entity.target); }
    const Entity* held(const Entity& entity) const { return at(entity.holds); }

    /// At the last update; within 0.1 m of the truth.
    Vec3 place(const Entity& entity) const { return place_at(entity, static_cast<double>(tick_)); }

    /// At a moment between ticks, such as Client::render_tick. It is continuous but for teleports.
    Vec3 place_at(const Entity& entity, double tick) const;

    Vec3 velocity(const Entity& entity) const;  ///< Metres a second.
    static float facing_degrees(const Entity& entity);

    /// Empty unless it is a visible stat of the entity's kind, or a `visible: owner` one of the client's avatar.
    std::optional<float> stat(const Entity& entity, std::string_view name) const;

    /// The same in 64 bits. It is exact for a host, and for a player's own avatar.
    std::optional<double> exact_stat(const Entity& entity, std::string_view name) const;

    /// Empty, and 0, without a task.
    std::string_view task(const Entity& entity) const;
    float progress(const Entity& entity) const;

    /// From 0 to 1, at a moment such as Client::render_tick. 0 when it is on no link.
    float link_progress(const Entity& entity, double tick) const;

    /// The tiles that entities in view block, such as shut doors, each as row * width + column, in rising order.
    std::span<const uint32_t> blocked_tiles() const { return blocked_tiles_; }
    /// Those, and the boxes that they block on a 3D level.
    Obstacles obstacles() const { return {blocked_tiles_, blocked_boxes_}; }

    /// As the protocol defines it.
    uint32_t checksum() const;

    /// `welcome` is the latest, and is taken up by a fresh update. Throws ProtocolError when the update names
    /// a handle or an index that there is not; the view is then of no use until a fresh one.
    void apply(const v1::Update& update, const std::shared_ptr<const v1::Welcome>& welcome, const ViewCallbacks& on);

private:
    class Reader;

    const Entity* at(uint32_t handle) const {
        return handle < entities_.size() && entities_[handle].id != 0 ? &entities_[handle] : nullptr;
    }
    double extrapolate(const Entity::Gauge& gauge) const;

    std::shared_ptr<const v1::Welcome> welcome_;
    int64_t tick_ = 0;
    std::vector<Entity> entities_;                    ///< By handle. The id is 0 where there is none.
    std::unordered_map<uint64_t, uint32_t> handles_;  ///< By id.
    std::vector<uint32_t> blocked_tiles_;
    std::vector<Box> blocked_boxes_;
};

}  // namespace hearsay::client
