#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace hearsay::cluster {

/// Puts one sender's travellers together again. Pieces may come in any order, and from different attempts.
class Reassembler {
public:
    /// The whole, once this piece completes it.
    std::optional<std::string> add(uint64_t number, uint32_t index, uint32_t count, const std::string& content);

    /// The sender will send no more of these.
    void drop_through(uint64_t number) { partial_.erase(partial_.begin(), partial_.upper_bound(number)); }

private:
    std::map<uint64_t, std::map<uint32_t, std::string>> partial_;
};

}  // namespace hearsay::cluster
