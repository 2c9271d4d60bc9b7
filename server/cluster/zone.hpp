#pragma once

#include "cluster/bulletins.hpp"
#include "cluster/exchange.hpp"
#include "cluster/link.hpp"
#include "cluster/portals.hpp"

namespace hearsay::cluster {

/// A world's part in a cluster. Call it from the tick's thread, and only while the link holds the lease.
class Zone {
public:
    /// Makes the world this zone, if it is none yet. Recovery has refused one that is another.
    Zone(Homeland& home, Link& link, ZoneOptions options);

    /// Before a tick: takes in letters and travellers, and sends off those in portals. While the world is paused
    /// nobody comes or goes. Returns what the directory has answered.
    std::vector<Link::Incoming::Answer> exchange(bool is_paused);

    void note_tick() { event_publisher_.post_emissions(); }

    /// Hands the link whatever is due. Call it after the tick's logins, and again when more has become durable.
    void dispatch();

    /// Asks the directory which zone knows the player, and makes it this one if none does.
    void enquire(std::string player) { outgoing_.enquiries.push_back(std::move(player)); }
    void list(std::string player) { outgoing_.players.push_back(std::move(player)); }
    void unlist(std::string player) { outgoing_.turned_away.push_back(std::move(player)); }

    /// Null unless that zone is up.
    const ZoneReport* find(const std::string& zone) const { return neighbours_.find(zone, uptime_s()); }

    ZoneReadings readings() const;

private:
    void found();
    void read_letter(const std::string& bytes, bool is_paused);
    void note_arrival(EntityId transfer);
    void list_all_players();

    Homeland& home_;
    Link& link_;
    const ZoneOptions options_;
    ZoneReadings readings_;
    Neighbours neighbours_{home_, options_};
    Exchange exchange_{home_, neighbours_, readings_};
    Portals portals_{home_, neighbours_, readings_};
    EventPublisher event_publisher_{home_, options_.max_outbound_events, readings_};
    Link::Outgoing outgoing_;
    std::optional<uint64_t> founding_mark_;  ///< Until the link has been told who this is.
    double beacon_at_s_ = 0;
    bool owes_players_ = false;
};

}  // namespace hearsay::cluster
