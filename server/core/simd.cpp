#include "core/simd.hpp"

#include <hwy/targets.h>

namespace hearsay {
namespace {

/// Asked once, since Highway reports only the chosen target after a choice.
const std::vector<int64_t>& usable_targets() {
    static const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
    return targets;
}

}  // namespace

std::vector<std::string> instruction_sets() {
    std::vector<std::string> names;
    for (const int64_t target : usable_targets()) names.emplace_back(hwy::TargetName(target));
    return names;
}

void use_instruction_set(const std::string& name) {
    for (const int64_t target : usable_targets())
        if (name == hwy::TargetName(target)) hwy::SetSupportedTargetsForTest(target);
}

}  // namespace hearsay
