#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace hearsay::cluster {

/// A broker operation failed. It may still have taken effect.
class BrokerError : public std::runtime_error {
public:
    explicit BrokerError(const std::string& what, bool lasting = false) : runtime_error(what), is_lasting(lasting) {}

    bool is_lasting;  ///< A configuration error, so retrying will not help.
};

/// The cluster's key-value store. It may lose all that it holds. Each call may throw BrokerError.
class KeyValueStore {
public:
    struct Entry {
        std::string value;
        uint64_t revision = 0;  ///< 0 when there is no such key.
    };

    virtual ~KeyValueStore() = default;

    virtual Entry get(const std::string& key) = 0;

    /// Compare-and-swap: writes only if the key is still at that revision. True if it wrote.
    virtual bool swap(const std::string& key, const std::string& value, uint64_t revision) = 0;

    /// Writes only if the key is missing, and returns what it holds afterwards.
    std::string claim(const std::string& key, const std::string& value) {
        if (swap(key, value, 0)) return value;
        Entry entry = get(key);
        if (entry.revision == 0) throw BrokerError("a key can be neither written nor read");
        return std::move(entry.value);
    }
};

}  // namespace hearsay::cluster
