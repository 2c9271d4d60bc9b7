#include "core/simd/instruction_sets.hpp"

#include <hwy/targets.h>

#include "core/simd/cpu_dispatch.hpp"
#include "core/simd/highway_dispatch.hpp"

namespace hearsay {
namespace {

/// Asked once, since Highway reports only the chosen target after a choice.
const std::vector<int64_t>& usable_targets() {
    static const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
    return targets;
}

size_t index_of_target(int64_t target) {
    hwy::GetChosenTarget().Update(target);
    return hwy::GetChosenTarget().GetIndex();
}

}  // namespace

size_t dispatch_index = index_of_target(usable_targets().front());
bool uses_avx2 = usable_targets().front() == HWY_AVX2;

std::vector<std::string> instruction_sets() {
    std::vector<std::string> names;
    for (const int64_t target : usable_targets()) names.emplace_back(hwy::TargetName(target));
    return names;
}

void use_instruction_set(const std::string& name) {
    for (const int64_t target : usable_targets()) {
        if (name != hwy::TargetName(target)) continue;
        dispatch_index = index_of_target(target);
        uses_avx2 = target == HWY_AVX2;
    }
}

}  // namespace hearsay
