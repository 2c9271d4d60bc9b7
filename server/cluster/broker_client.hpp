#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <vector>

#include "cluster/lease.hpp"
#include "cluster/messages.hpp"
#include "cluster/server_pool.hpp"
#include "cluster/zone_options.hpp"
#include "sim/zone_transfer_state.hpp"

namespace hearsay::cluster {

class Broker;

/// Seconds on a clock that also runs while the machine sleeps.
double uptime_s();

/// The thread that talks to the broker, so that the tick never waits for it. It keeps the lease, and connects again
/// after any failure.
class BrokerClient {
public:
    /// What the tick hands over.
    struct Outgoing {
        std::vector<Envelope> envelopes;
        std::vector<StreamEvent> events;
        std::vector<std::string> player_lookups;    ///< Players who are not known here. Ask until answered.
        std::set<std::string> peers;                ///< The zones that might know them.
        std::vector<std::string> players;           ///< To be listed in the directory.
        std::vector<std::string> rejected_players;  ///< Players who were to begin here, and could not.
        std::vector<std::string> residents;         ///< Players whose avatars are here now.
        bool players_are_all = false;               ///< In answer to `wants_players`.
    };

    /// What has come since the tick last asked.
    struct Incoming {
        struct Answer {
            std::string player;
            std::string zone;  ///< This one, if the player is new.
        };

        bool is_up = false;
        std::vector<std::string> zone_messages;
        std::vector<Answer> answers;
        uint64_t published = 0;
        bool wants_players = false;
    };

    /// `new_number` is that of a world that has yet to begin.
    BrokerClient(const ZoneOptions& options, std::optional<uint32_t> new_number);

    /// Gives the lease up.
    ~BrokerClient();

    /// Returns false if `should_stop` says so first. Throws ZoneError.
    bool await_lease(const std::function<bool()>& should_stop) const;

    /// Throws ZoneError once the zone can never run again.
    bool holds_lease() const;

    /// Nothing is carried until the zone's identity has been saved, and then claimed in the registry.
    void register_zone(const ZoneIdentity& identity);

    void send(Outgoing outgoing);
    Incoming collect();

private:
    void run(const std::stop_token& stop);
    void serve(Broker& broker, const std::stop_token& stop);
    void keep_lease(Broker& broker);
    void open(Broker& broker);
    void carry(Broker& broker);
    void answer_lookups(Broker& broker, const Outgoing& outgoing);
    void list_some_players(Broker& broker);
    bool has_events_due(const Broker& broker) const;
    void publish_some(Broker& broker);
    void note_success();
    void note_error(const BrokerError& error);
    void fail(const std::string& reason);

    const ZoneOptions options_;
    std::atomic<double> good_until_s_;

    mutable std::mutex mutex_;
    std::optional<ZoneIdentity> identity_;
    std::vector<Outgoing> outgoing_;
    Incoming incoming_;
    std::optional<std::string> failure_;

    // The thread's own.
    std::optional<uint32_t> new_number_;
    Lease lease_;
    ServerPool servers_;
    double renew_at_s_ = 0, repair_at_s_ = 0;
    bool has_connected_ = false, has_told_of_waiting_ = false, owes_mark_ = false;
    bool has_worked_ = false;                               ///< The present connection has.
    std::string last_error_, events_fault_, zone_awaited_;  ///< As last logged.
    std::deque<StreamEvent> events_;
    ZoneIdentity self_;  ///< Once it listens.
    std::deque<std::string> unlisted_, unnoted_residents_;
    std::set<std::string> zones_listed_;

    std::jthread thread_;
};

}  // namespace hearsay::cluster
