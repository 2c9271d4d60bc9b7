#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace hearsay::cluster {

/// The broker did not do as asked. What was asked may still have happened.
class BrokerError : public std::runtime_error {
public:
    explicit BrokerError(const std::string& what, bool lasting = false) : runtime_error(what), is_lasting(lasting) {}

    bool is_lasting;  ///< It comes of the settings, so trying again will not help.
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

    /// Writes only if the key is still at that revision, and says whether it did.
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
