#include "core/math/float_mode.hpp"

namespace hearsay {

FloatModeGuard::FloatModeGuard() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
}

FloatModeGuard::~FloatModeGuard() { std::fesetenv(&callers_); }

}  // namespace hearsay
