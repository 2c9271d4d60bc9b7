#pragma once

#include <string>
#include <string_view>

#include "core/files.hpp"
#include "sim/simulation.hpp"

namespace hearsay::fuzz {

/// Feeds bytes to the code under test, and says whether it took them rather than refused them. Any exception that it
/// lets out is a fault.
using Target = bool (*)(std::string_view input);

bool try_messages(std::string_view input);
bool try_world(std::string_view input);
bool try_expression(std::string_view input);
bool try_map(std::string_view input);
bool try_level(std::string_view input);

/// Small enough that no input that keeps within them is slow or large.
constexpr Limits small_limits{.file_bytes = 1U << 16U,
                              .map_tiles = 1U << 17U,
                              .include_depth = 4,
                              .alias_nodes = 2000,
                              .entities = 400,
                              .mind_bytes = 1U << 24U};

/// Several files in one input. Each is a form feed, its name on a line, and its bytes.
struct Bundle {
    explicit Bundle(std::string_view input);

    std::string first;  ///< The name of the file to load.
    FileContents contents;
};

/// yard.yaml, loaded once.
const WorldAsset& yard();

/// Throws unless every body is at a finite place and has a finite velocity.
void check_bodies(const Simulation& simulation);

}  // namespace hearsay::fuzz
