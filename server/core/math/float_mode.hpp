#pragma once

#include <cfenv>

namespace hearsay {

/// Gives this thread the default floating-point mode: round to nearest, subnormals kept, and no traps. At the end of
/// the scope it restores the caller's mode and exception flags.
///
/// Game engines often flush subnormals to zero or trap on NaN. The first would change a world's results, and the
/// second would stop it. So each entry point of the simulation that computes begins with one of these.
class FloatModeGuard {
public:
    FloatModeGuard();
    ~FloatModeGuard();
    FloatModeGuard(const FloatModeGuard&) = delete;
    FloatModeGuard& operator=(const FloatModeGuard&) = delete;

private:
    std::fenv_t callers_{};
};

}  // namespace hearsay
