#include <algorithm>
#include <unordered_set>

#include "geometry.hpp"
#include "hearsay/client/view.hpp"
#include "hearsay/v1/update.pb.h"
#include "hearsay/v1/welcome.pb.h"
#include "segment.hpp"

namespace hearsay::client {

/// Applies one update, in the order that docs/protocol.md gives.
class View::Reader {
public:
    Reader(View& view, const v1::Update& update, const ViewCallbacks& on) : view_(view), update_(update), on_(on) {}

    /// Only what the fresh picture lacks is said to leave, and only what is new in it to enter.
    void start_afresh(const std::shared_ptr<const v1::Welcome>& welcome) {
        if (view_.welcome_ && view_.welcome_->history() == welcome->history()) {
            for (const v1::Entity& entity : update_.entered())
                if (view_.handles_.contains(entity.id())) kept_.insert(entity.id());
        }
        for (const Entity& entity : view_.entities_)
            if (on_.leave && entity.id != 0 && !kept_.contains(entity.id))
                on_.leave(entity, v1::DEPARTURE_REASON_UNSPECIFIED);
        view_.entities_.clear();
        view_.handles_.clear();
        view_.welcome_ = welcome;
    }

    void read() {
        require(view_.welcome_ != nullptr);
        view_.tick_ = static_cast<int64_t>(update_.tick());
        for (const v1::Entity& entity : update_.entered()) add(entity);
        for (const v1::Entity& entity : update_.entered())
            require(is_known(entity.target()) && is_known(entity.holds()));
        read_rows();
        read_gauges();
        for (const v1::Traversal& traversal : update_.traversals()) read_traversal(traversal);
        for (const v1::Aim& aim : update_.aims())
            entering_or_changing(aim.handle()).aim =
                aim.has_place() ? std::optional(point_of(aim.place())) : std::nullopt;
        for (const v1::Disguise& disguise : update_.disguises()) read_disguise(disguise);
        if (update_.has_blocked() || update_.fresh()) read_blocked(update_.blocked());
        report();
        for (const v1::Departure& departure : update_.left()) {
            Entity& entity = existing(departure.handle());
            if (on_.leave) on_.leave(entity, departure.reason());
            view_.handles_.erase(std::exchange(entity.id, 0));
        }
    }

private:
    static void require(bool holds) {
        if (!holds) throw ProtocolError("an update does not fit the view");
    }

    static uint32_t index_below(int size, uint32_t index) {
        require(index < static_cast<uint32_t>(size));
        return index;
    }

    bool is_known(uint32_t handle) const { return handle == 0 || view_.at(handle) != nullptr; }

    uint32_t known(uint32_t handle) const {
        require(is_known(handle));
        return handle;
    }

    Entity& existing(uint32_t handle) {
        require(view_.at(handle) != nullptr);
        return view_.entities_[handle];
    }

    Entity& changing(uint32_t handle) {
        if (on_.change) changed_.push_back(handle);
        return existing(handle);
    }

    Entity::Gauge gauge_of(const v1::StatChange& stat) const {
        return {index_below(view_.welcome_->stats_size(), stat.stat()),
                stat.has_exact_value() ? stat.exact_value() : stat.value(),
                stat.has_exact_per_second() ? stat.exact_per_second() : stat.per_second(),
                view_.tick_ - stat.age_ticks()};
    }

    std::optional<Entity::Gauge> gauge_of(const v1::TaskChange& task) const {
        if (!task.has_task()) return std::nullopt;
        return Entity::Gauge{index_below(view_.welcome_->tasks_size(), task.task()), task.progress(), task.per_second(),
                             view_.tick_ - task.age_ticks()};
    }

    void add(const v1::Entity& given) {
        const uint32_t handle = given.handle();
        // Handles are as low as they can be, so one far beyond the rest is no reason to allocate.
        require(handle != 0 && handle <= view_.entities_.size() + static_cast<size_t>(update_.entered_size()));
        require(view_.at(handle) == nullptr && given.id() != 0 && view_.handles_.emplace(given.id(), handle).second);
        if (handle >= view_.entities_.size()) view_.entities_.resize(handle + 1);
        Entity& entity = view_.entities_[handle];
        entity.kind = index_below(view_.welcome_->kinds_size(), given.kind());
        entity.action = index_below(view_.welcome_->actions_size(), given.action());
        entity.target = given.target();
        entity.holds = given.holds();
        entity.facing = {given.facing_x(), given.facing_y()};
        entity.segment = {{given.x(), given.y(), given.z()}, {given.vx(), given.vy(), given.vz()}, view_.tick_};
        entity.previous_segment = entity.segment;
        entity.task = gauge_of(given.task());
        entity.stats.clear();
        for (const v1::StatChange& stat : given.stats()) entity.stats.push_back(gauge_of(stat));
        entity.name = given.name();
        entity.owner = given.owner();
        entity.attached_to = given.attached_to();
        entity.link = nullptr;
        entity.aim.reset();
        entity.disguise.reset();
        entity.id = given.id();
    }

    /// With many clients in a process, waiting for each entity in turn to come from memory is most of an update's cost.
    void prefetch_entities([[maybe_unused]] const google::protobuf::RepeatedField<int32_t>& numbers,
                           [[maybe_unused]] int width) const {
#ifdef __GNUC__
        uint32_t handle = 0;
        for (int at = 0; at < numbers.size(); at += width + 1) {
            handle += static_cast<uint32_t>(numbers[at]);
            if (handle >= view_.entities_.size()) return;
            __builtin_prefetch(&view_.entities_[handle].id);
            __builtin_prefetch(&view_.entities_[handle].previous_segment);
        }
#endif
    }

    /// Calls `apply(entity, values)` for each row of a gap and `width` values.
    template <class Apply>
    void for_each_row(const google::protobuf::RepeatedField<int32_t>& numbers, int width, Apply&& apply) {
        require(numbers.size() % (width + 1) == 0);
        prefetch_entities(numbers, width);
        uint32_t handle = 0;
        for (int at = 0; at < numbers.size(); at += width + 1) {
            handle += static_cast<uint32_t>(numbers[at]);
            apply(changing(handle), &numbers[at + 1]);
        }
    }

    void redirect(Entity& entity, size_t axis, int32_t correction, int32_t velocity) const {
        if (entity.segment.since != view_.tick_)
            entity.previous_segment = std::exchange(entity.segment, moved_on(entity.segment, view_.tick_));
        entity.segment.place[axis] = static_cast<int32_t>(int64_t{entity.segment.place[axis]} + correction);
        entity.segment.velocity[axis] = velocity;
    }

    void read_rows() {
        for_each_row(update_.moves(), 4, [&](Entity& entity, const int32_t* row) {
            redirect(entity, 0, row[0], row[2]);
            redirect(entity, 1, row[1], row[3]);
            if (row[2] != 0 || row[3] != 0) entity.facing = {row[2], row[3]};
        });
        for_each_row(update_.climbs(), 2,
                     [&](Entity& entity, const int32_t* row) { redirect(entity, 2, row[0], row[1]); });
        for_each_row(update_.turns(), 2, [&](Entity& entity, const int32_t* row) { entity.facing = {row[0], row[1]}; });
        for_each_row(update_.doings(), 2, [&](Entity& entity, const int32_t* row) {
            entity.action = index_below(view_.welcome_->actions_size(), static_cast<uint32_t>(row[0]));
            entity.target = known(static_cast<uint32_t>(row[1]));
        });
        for_each_row(update_.holdings(), 1,
                     [&](Entity& entity, const int32_t* row) { entity.holds = known(static_cast<uint32_t>(row[0])); });
    }

    void read_gauges() {
        for (const v1::StatChange& stat : update_.stats()) {
            std::vector<Entity::Gauge>& stats = changing(stat.handle()).stats;
            const auto gauge = std::ranges::find(stats, stat.stat(), &Entity::Gauge::index);
            require(gauge != stats.end());
            *gauge = gauge_of(stat);
        }
        for (const v1::TaskChange& task : update_.tasks()) changing(task.handle()).task = gauge_of(task);
    }

    Entity& entering_or_changing(uint32_t handle) {
        const bool has_entered = std::ranges::count(update_.entered(), handle, &v1::Entity::handle) > 0;
        return has_entered ? existing(handle) : changing(handle);
    }

    void read_disguise(const v1::Disguise& given) {
        std::optional<Entity::Disguise>& disguise = entering_or_changing(given.handle()).disguise;
        disguise.reset();
        if (given.id() != 0) disguise = {given.id(), index_below(view_.welcome_->kinds_size(), given.kind())};
    }

    void read_traversal(const v1::Traversal& given) {
        Entity& entity = entering_or_changing(given.handle());
        entity.link = nullptr;
        if (!given.has_from()) return;
        entity.link = std::make_shared<const Entity::Traversal>(
            Entity::Traversal{given.type(),
                              point_of(given.from()),
                              point_of(given.to()),
                              {0, given.progress(), given.per_second(), view_.tick_}});
    }

    void read_blocked(const v1::BlockedTiles& blocked) {
        view_.blocked_tiles_.assign(blocked.tiles().begin(), blocked.tiles().end());
        view_.blocked_boxes_.clear();
        for (const v1::BlockedBox& box : blocked.boxes())
            view_.blocked_boxes_.push_back(
                {point_of(box.base()), point_of(box.size()), box.facing_x(), box.facing_y()});
    }

    void report() {
        for (const v1::Entity& entity : update_.entered()) {
            const auto& callback = kept_.contains(entity.id()) ? on_.change : on_.enter;
            if (callback) callback(view_.entities_[entity.handle()]);
        }
        std::ranges::sort(changed_);
        changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
        for (const uint32_t handle : changed_)
            if (on_.change) on_.change(view_.entities_[handle]);
        for (const v1::Event& given : update_.events()) {
            const auto action = static_cast<int>(index_below(view_.welcome_->actions_size(), given.action()));
            const Event event{view_.welcome_->actions(action).name(), view_.at(known(given.actor())),
                              view_.at(known(given.target())),
                              given.has_aim() ? std::optional(point_of(given.aim())) : std::nullopt};
            if (on_.event) on_.event(event);
        }
    }

    View& view_;
    const v1::Update& update_;
    const ViewCallbacks& on_;
    std::unordered_set<uint64_t> kept_;
    std::vector<uint32_t> changed_;
};

void View::apply(const v1::Update& update, const std::shared_ptr<const v1::Welcome>& welcome, const ViewCallbacks& on) {
    Reader reader(*this, update, on);
    if (update.fresh()) reader.start_afresh(welcome);
    reader.read();
}

}  // namespace hearsay::client
