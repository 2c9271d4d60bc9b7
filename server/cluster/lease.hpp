#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>

#include "cluster/key_value_store.hpp"

namespace hearsay::cluster {

/// Leader lease for failover: the exclusive right to run a zone. The holder keeps rewriting a key. A standby takes over
/// after seeing the key unchanged for the holder's whole term. The holder trusts each write for less than a term,
/// counted from before the request, so clocks need not be synchronized.
class Lease {
public:
    enum class Status : uint8_t { waiting, held, lost };

    static constexpr double trusted_share = 0.8;

    /// `holder` is unique to the process and has no spaces. If the key is missing, a world that `is_new` takes the
    /// lease at once. Any other waits a term, since the broker may have lost the key.
    Lease(const std::string& zone, std::string holder, double term_s, bool is_new, std::function<double()> clock_s)
        : key_("lease." + zone),
          holder_(std::move(holder)),
          term_s_(term_s),
          is_new_(is_new),
          clock_s_(std::move(clock_s)) {}

    /// Tries once to acquire or renew the lease. `lost` is permanent: another process has taken it over.
    Status renew(KeyValueStore& kv_store);

    /// Lets the next holder start at once.
    void release(KeyValueStore& kv_store);

    /// Restarts the takeover timer. Call after a reconnect, since the key may have changed and changed back.
    void watch_afresh() { watched_.reset(); }

    /// The zone may run until this time on `clock_s`.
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
