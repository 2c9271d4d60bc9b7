#include "cluster/reassembler.hpp"

namespace hearsay::cluster {

std::optional<std::string> Reassembler::add(uint64_t number, uint32_t index, uint32_t count,
                                            const std::string& content) {
    if (index >= count) return std::nullopt;
    std::map<uint32_t, std::string>& parts = partial_[number];
    parts.try_emplace(index, content);
    if (parts.size() < count) return std::nullopt;
    std::string whole;
    for (const auto& [part_index, part] : parts) whole += part;
    partial_.erase(number);
    return whole;
}

}  // namespace hearsay::cluster
