#pragma once

#include <algorithm>

#include "model/percepts.hpp"
#include "perception/perception_context.hpp"

namespace hearsay {

/// The kinds that a look can take in: those that are noticed and, where attention is shared out, have a share.
class KindFilter {
public:
    /// Passes every kind.
    KindFilter() = default;
    KindFilter(const PerceptionContext& context, const KindSet& notices, const std::vector<AttentionQuota>* shares)
        : notices_(shares == nullptr && context.is_every_kind(notices) ? nullptr : &notices), shares_(shares) {}
    KindFilter(const PerceptionContext& context, const SightParams& sight_params)
        : KindFilter(context, *sight_params.notices, sight_params.shares) {}

    friend bool operator==(const KindFilter&, const KindFilter&) = default;

    bool passes_all() const { return notices_ == nullptr; }

    bool passes(KindId kind) const {
        if (passes_all()) return true;
        return notices_->has(kind) && (shares_ == nullptr || std::ranges::any_of(*shares_, [&](const auto& share) {
                                           return share.kinds.has(kind);
                                       }));
    }

    /// Whether a look need not search the grid. The `still` grid holds only kinds that have details.
    bool skips(const Scene& scene, const SpatialGrid& grid) const {
        if (grid.size() == 0) return true;
        return &grid == &scene.still && !passes_all() && !scene.has_disguises &&
               std::ranges::none_of(notices_->members(),
                                    [&](KindId kind) { return scene.has_details[raw(kind)] != 0; });
    }

private:
    const KindSet* notices_ = nullptr;
    const std::vector<AttentionQuota>* shares_ = nullptr;
};

}  // namespace hearsay
