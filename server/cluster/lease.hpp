#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>

#include "cluster/key_value_store.hpp"

namespace hearsay::cluster {

/// The sole right to run a zone. The holder rewrites a key again and again. Another process takes it over once it has
/// watched the key stay the same for the holder's whole term, while the holder trusts a write for less than that,
/// counted from before it asked. So no two clocks are ever compared.
class Lease {
public:
    enum class Status : uint8_t { waiting, held, lost };

    static constexpr double trusted_share = 0.8;

    /// `holder` is unique to the process, with no space in it. A world that `is_new` has no earlier holder to wait for
    /// when the key is missing; for any other, that may mean that the broker has lost it.
    Lease(const std::string& zone, std::string holder, double term_s, bool is_new, std::function<double()> clock_s)
        : key_("lease." + zone),
          holder_(std::move(holder)),
          term_s_(term_s),
          is_new_(is_new),
          clock_s_(std::move(clock_s)) {}

    /// Tries once to take or renew it. `lost` is for good: another has held it since this process did.
    Status renew(KeyValueStore& kv_store);

    /// Lets the next holder start at once.
    void release(KeyValueStore& kv_store);

    /// Call it when the broker was out of sight, since the key may have changed and changed back.
    void watch_afresh() { watched_.reset(); }

    /// The zone may run until the clock says this.
    double good_until_s() const { return good_until_s_; }

private:
    bool has_run_out(const KeyValueStore::Entry& entry);
    std::string next_value(double term_s);

    std::string key_, holder_;
    double term_s_;
    bool is_new_;
    std::function<double()> clock_s_;
    bool was_held_ = false, is_lost_ = false;
    uint64_t writes_ = 0;
    double good_until_s_ = -std::numeric_limits<double>::infinity();
    std::optional<std::string> watched_;
    double watched_since_s_ = 0;
};

}  // namespace hearsay::cluster
