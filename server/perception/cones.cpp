#include "perception/cones.hpp"

#include "perception/cone_kernels.hpp"

namespace hearsay {

size_t ConeHits::filter(const Scene& scene, KindFilter kinds, size_t first, size_t last, size_t to) {
    const KindId* kind_of = scene.apparent_kinds.data();
    for (size_t at = first; at < last; ++at) {
        const Slot slot = slots[at];
        xs[to] = xs[at];
        ys[to] = ys[at];
        eye_xs[to] = eye_xs[at];
        eye_ys[to] = eye_ys[at];
        slots[to] = slot;
        to += kinds.passes(kind_of[slot]) ? 1 : 0;
    }
    return to;
}

void ConeHits::find_heights(const Scene& scene, size_t first, size_t last, float eye_z) {
    grow_to(zs, xs.size());
    grow_to(eye_zs, xs.size());
    for (size_t at = first; at < last; ++at) {
        zs[at] = scene.position_of(slots[at]).z;
        eye_zs[at] = eye_z;
    }
}

void ConeSearch::run(ConeHits& hits) {
    hits.clear_for(entries_);
    find_in_cones(cones_.data(), {spans_.data(), span_count_}, hits);
}

void ConeSearch::run_one(const Scene& scene, const ConeBand& band, Slot self, KindFilter kinds, ConeHits& hits) {
    clear();
    add(scene, band, self, kinds);
    run(hits);
}

}  // namespace hearsay
