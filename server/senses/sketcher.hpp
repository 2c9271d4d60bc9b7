#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/grow_to.hpp"
#include "model/percepts.hpp"
#include "senses/surroundings.hpp"

namespace hearsay {

/// Room for a Sketcher's work, which lasts until the next one uses it.
struct Sketchbook {
    std::vector<Glimpse> glimpses;
    std::vector<float> stats;
};

/// Writes down how entities look, one after another.
class Sketcher {
public:
    /// There is room for `most`.
    Sketcher(const Surroundings& around, size_t most, Sketchbook& book)
        : scene_(around.scene),
          has_details_(scene_.has_details.data()),
          visible_(around.rules.visible_stats),
          stat_values_(scene_.stat_values.data()),
          stat_count_(scene_.stat_count) {
        grow_to(book.glimpses, most);
        first_ = next_ = book.glimpses.data();
        if (visible_.empty()) return;
        if (size_t{raw(visible_.back())} + 1 == raw(visible_.front()) + visible_.size()) {
            stat_values_ += raw(visible_.front());
        } else {
            grow_to(book.stats, most * visible_.size());
            copies_ = book.stats.data();
        }
    }

    void add(Slot slot, const Body& body, Vec2 place) {
        Glimpse& seen = *next_++;
        seen.id = body.id;
        seen.place = place;
        seen.kind = body.kind;
        seen.action = body.action;
        seen.moving = is_moving(body);
        seen.stats = stat_values_ + slot * stat_count_;
        if (copies_ != nullptr) [[unlikely]]
            copies_ = copy_stats(seen, visible_, copies_);
        seen.details = {};
        if (has_details_[raw(body.kind)] != 0) [[unlikely]]
            seen.details = {scene_.homes[slot], body.heading,
                            body.holder == no_slot ? nobody : scene_.bodies[body.holder].id};
    }

    std::span<const Glimpse> all() const { return {first_, next_}; }

private:
    static bool is_moving(const Body& body) {
        constexpr uint64_t all_but_signs = 0x7fffffff7fffffff;
        return (std::bit_cast<uint64_t>(body.velocity) & all_but_signs) != 0;
    }

    /// Points the glimpse at a copy of its visible stats, and returns where that ends.
    [[gnu::noinline]] static float* copy_stats(Glimpse& seen, const std::vector<StatId>& visible, float* copies) {
        const float* all = std::exchange(seen.stats, copies);
        for (const StatId stat : visible) *copies++ = all[raw(stat)];
        return copies;
    }

    const Scene& scene_;
    const uint8_t* has_details_;
    const std::vector<StatId>& visible_;
    const float* stat_values_;
    size_t stat_count_;
    float* copies_ = nullptr;  ///< Needed only where hidden stats lie between the visible ones.
    Glimpse* first_;
    Glimpse* next_;
};

}  // namespace hearsay
