#pragma once

#include <cstdint>

namespace hearsay {

/// Raise it in a release where the same files, seed and commands give other results or another state hash. A journal
/// is expected to replay exactly only under the version that wrote it.
constexpr uint32_t simulation_version = 4;

}  // namespace hearsay
