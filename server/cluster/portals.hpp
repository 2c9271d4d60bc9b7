#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "cluster/neighbours.hpp"
#include "cluster/zone_readings.hpp"

namespace hearsay::cluster {

/// Sends off those who stand in an open portal.
class Portals {
public:
    Portals(Homeland& home, const Neighbours& neighbours, ZoneReadings& readings)
        : home_(home), neighbours_(neighbours), readings_(readings) {}

    /// One who arrives inside a portal is left alone until it has stepped out.
    void note_arrival(EntityId id) { excused_.insert(id); }

    void send_off(bool broker_is_up, double now_s);

private:
    bool is_open(const std::string& zone, bool broker_is_up, double now_s);
    std::vector<Slot> walkers_in(const Portal& portal) const;

    /// Why the other zone could not take this one in, or empty.
    std::string objection(Slot slot, const ZoneReport& report) const;

    Homeland& home_;
    const Neighbours& neighbours_;
    ZoneReadings& readings_;
    std::set<EntityId> excused_, refused_;
    std::map<std::string, std::string> obstacles_;  ///< As last logged.
    std::set<std::string> objections_logged_;
    bool broker_has_been_up_ = false;
};

}  // namespace hearsay::cluster
