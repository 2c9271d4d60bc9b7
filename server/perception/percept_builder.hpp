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
          rules_(context.rules),
          row_size_(rules_.visible_stats.size()),
          only_stats_(row_size_ == 1 ? scene_.stat_values.data() + raw(rules_.visible_stats.front()) : &no_stat),
          stride_(row_size_ == 1 ? scene_.stat_count : 0) {
        grow_to(percept_buffer.percepts, maximum);
        first_ = next_ = percept_buffer.percepts.data();
        grow_to(percept_buffer.stats, maximum * std::max<size_t>(row_size_, 1));
        copies_ = percept_buffer.stats.data();
    }

    bool has_several_stats() const { return row_size_ > 1; }

    /// A loop that has ruled out `has_several_stats` can say so, and then makes no call.
    template <bool may_have_several_stats = true>
    void add(Slot slot, const Body& body, Position position) {
        Percept& seen = *next_++;
        seen.id = body.id;
        seen.position = position;
        seen.kind = body.kind;
        seen.action = body.action;
        seen.moving = is_moving(body);
        seen.stats = copies_;
        *copies_++ = static_cast<float>(only_stats_[slot * stride_]);
        if (may_have_several_stats && has_several_stats())
            copies_ = copy_stats(scene_.stats(slot).data(), rules_.kinds[body.kind], {copies_ - 1, row_size_});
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

    /// Reads only those that the kind has. Returns where the row ends.
    [[gnu::noinline]] static float* copy_stats(const double* all, const Kind& kind, std::span<float> row) {
        std::ranges::fill(row, 0.F);
        for (const auto [stat, index] : kind.visible_stats) row.data()[index] = static_cast<float>(all[raw(stat)]);
        return row.data() + row.size();
    }

    /// Read unless the world has exactly one visible stat, which saves a branch.
    static constexpr double no_stat = 0;

    const Scene& scene_;
    const uint8_t* has_details_;
    const Rulebook& rules_;
    size_t row_size_;           ///< The number of visible stats.
    const double* only_stats_;  ///< Each slot's only visible stat, `stride_` apart.
    size_t stride_;
    float* copies_;  ///< The visible stats in 32 bits, as beliefs hold them.
    Percept* first_;
    Percept* next_;
};

}  // namespace hearsay
