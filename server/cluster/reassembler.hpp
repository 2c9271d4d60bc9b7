#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace hearsay::cluster {

/// Reassembles one sender's fragmented transfers. Fragments may arrive in any order, and from different retries.
class Reassembler {
public:
    /// Returns the whole transfer if this fragment completes it.
    std::optional<std::string> add(uint64_t number, uint32_t index, uint32_t count, const std::string& content);

    /// Drops partial transfers up to `number`, which the sender will not send again.
    void drop_through(uint64_t number) { partial_.erase(partial_.begin(), partial_.upper_bound(number)); }

private:
    std::map<uint64_t, std::map<uint32_t, std::string>> partial_;
};

}  // namespace hearsay::cluster
