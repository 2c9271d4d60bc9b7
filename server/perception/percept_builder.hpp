#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/grow_to.hpp"
#include "model/percepts.hpp"
#include "perception/perception_context.hpp"

namespace hearsay {

/// Storage for a PerceptBuilder. Its contents last until the next builder uses it.
struct PerceptBuffer {
    std::vector<Percept> percepts;
    std::vector<float> stats;
};

/// Builds a list of percepts from bodies.
class PerceptBuilder {
public:
    /// Reserves room for `maximum` percepts.
    PerceptBuilder(const PerceptionContext& context, size_t maximum, PerceptBuffer& percept_buffer)
        : scene_(context.scene),
          has_details_(scene_.has_details.data()),
          visible_(context.rules.visible_stats),
          has_more_stats_(visible_.size() > 1),
          first_stats_(visible_.empty() ? &no_stat : scene_.stat_values.data() + raw(visible_.front())),
          stride_(visible_.empty() ? 0 : scene_.stat_count) {
        grow_to(percept_buffer.percepts, maximum);
        first_ = next_ = percept_buffer.percepts.data();
        grow_to(percept_buffer.stats, maximum * std::max<size_t>(visible_.size(), 1));
        copies_ = percept_buffer.stats.data();
    }

    void add(Slot slot, const Body& body, Vec2 position) {
        Percept& seen = *next_++;
        seen.id = body.id;
        seen.position = position;
        seen.kind = body.kind;
        seen.action = body.action;
        seen.moving = is_moving(body);
        seen.stats = copies_;
        *copies_++ = static_cast<float>(first_stats_[slot * stride_]);
        if (has_more_stats_) [[unlikely]]
            copies_ = copy_other_stats(scene_.stats(slot).data(), visible_, copies_);
        seen.details = {};
        if (has_details_[raw(body.kind)] != 0) [[unlikely]]
            seen.details = {scene_.homes[slot], body.heading,
                            body.holder == no_slot ? invalid_entity : scene_.bodies[body.holder].id};
    }

    std::span<const Percept> all() const { return {first_, next_}; }

private:
    static bool is_moving(const Body& body) {
        constexpr uint64_t all_but_signs = 0x7fffffff7fffffff;
        return (std::bit_cast<uint64_t>(body.velocity) & all_but_signs) != 0;
    }

    /// Those after the first. Returns where the copies end.
    [[gnu::noinline]] static float* copy_other_stats(const double* all, const std::vector<StatId>& visible,
                                                     float* copies) {
        for (const StatId stat : std::span(visible).subspan(1)) *copies++ = static_cast<float>(all[raw(stat)]);
        return copies;
    }

    /// Read in place of the first visible stat where there is none, which saves a branch.
    static constexpr double no_stat = 0;

    const Scene& scene_;
    const uint8_t* has_details_;
    const std::vector<StatId>& visible_;
    bool has_more_stats_;
    const double* first_stats_;  ///< Each slot's first visible stat, `stride_` apart.
    size_t stride_;
    float* copies_;  ///< The visible stats in 32 bits, as beliefs hold them.
    Percept* first_;
    Percept* next_;
};

}  // namespace hearsay
