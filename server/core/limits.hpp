#pragma once

#include <cstdint>

namespace hearsay {

/// Resource limits on a world's input. An error names the flag that raises one: `file_bytes` is --max-file-bytes.
struct Limits {
    uint64_t file_bytes = uint64_t{256} << 20U;
    uint64_t map_tiles = uint64_t{16384} * 16384;
    uint64_t include_depth = 16;
    uint64_t nesting_depth = 64;
    uint64_t alias_nodes = 100'000;  ///< YAML nodes that aliases may expand to.
    uint64_t expression_length = 2000;
    uint64_t entities = 4'000'000;
    uint64_t mind_bytes = uint64_t{16} << 30U;  ///< All minds together, with every slot filled.

    /// A saved world that is already over `mind_bytes` keeps the limit that it had, and is not refused. This is not
    /// saved; the limit that results is.
    bool keeps_saved_mind_limit = false;
};

}  // namespace hearsay
