#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "cluster/homeland.hpp"
#include "cluster/mail.hpp"
#include "cluster/zone_options.hpp"

namespace hearsay::save::v1 {
class Letter;
}

namespace hearsay::cluster {

/// What another zone last said of itself.
struct ZoneReport {
    ZoneIdentity identity;
    uint64_t store_history = 0;
    double good_until_s = 0;
    std::string address, url;
    bool is_paused = false, has_players = false;
    std::set<std::string> kinds, portable_kinds;
    bool knows_me = false;
    uint64_t highest_admitted = 0;  ///< Of this zone's outbox.
    bool clashes = false;
};

/// The other zones, as their beacons tell of them.
class Neighbours {
public:
    Neighbours(Homeland& home, const ZoneOptions& options) : home_(home), options_(options) {}

    /// A letter that says who sends it, and nothing else yet.
    save::v1::Letter letterhead() const;

    /// Whether the letter is from the same run of its zone as the last beacon. The broker may still hold others from
    /// before a restore, whose numbers now mean other travellers.
    bool is_current(const save::v1::Letter& letter) const;

    Envelope beacon(bool is_paused) const;
    void hear(const save::v1::Letter& beacon, double now_s);
    void forget_reports() { reports_.clear(); }

    /// Null unless the zone is up, and one whose ids cannot clash with any known here.
    const ZoneReport* find(const std::string& zone, double now_s) const;

    /// Why nobody may set out for the zone now, or empty.
    std::string_view obstacle(const std::string& zone, double now_s) const;

private:
    bool clashes(const ZoneIdentity& other) const;

    Homeland& home_;
    const ZoneOptions& options_;
    std::map<std::string, ZoneReport> reports_;
};

inline double beacon_interval_s(const ZoneOptions& options) { return std::min(options.lease_s / 10, 1.0); }

}  // namespace hearsay::cluster
