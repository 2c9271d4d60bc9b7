#pragma once

#include <span>
#include <string>
#include <vector>

#include "space/tiled/layout.hpp"

// The names by which a world refers to a map's layers.
namespace hearsay::tiled {

constexpr size_t max_names_listed = 20;

/// "'a', 'b', 'c'", cut short when there are many.
std::string name_list(const std::vector<std::string>& names);

/// In order, each once.
std::vector<std::string> layer_and_group_names(const Layout& layout);

/// Throws InputError at `where` for a name that no layer or group has.
void check_layers_exist(std::span<const std::string> names, const Layout& layout, const Location& where);

}  // namespace hearsay::tiled
