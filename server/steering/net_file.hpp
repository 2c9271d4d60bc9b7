#pragma once

#include <string>

#include "core/files.hpp"
#include "steering/nets.hpp"

namespace hearsay {

constexpr int net_file_version = 1;

/// False too for a parent that leaves its rays or its net to the kinds that extend it.
inline bool has_net(const Kind& kind) { return kind.rays && kind.steering && !kind.steering->net_file.empty(); }

/// The text of a net file, which reads back to the same bits. `remark` becomes a one-line comment.
std::string format_net_file(const SteeringNets& nets, const std::string& remark);

/// The nets that the kind's `steering` names. Throws InputError when the file is missing, damaged or cut short, is of
/// another version, or was trained for other rays.
SteeringNets read_net_file(const Kind& kind, Files& files);

}  // namespace hearsay
