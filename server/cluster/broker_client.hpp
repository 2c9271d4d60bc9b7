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

/// The broker I/O thread, so that the tick never waits for NATS. Renews the lease and reconnects after a failure.
class BrokerClient {
public:
    /// Work from the tick thread.
    struct Outgoing {
        std::vector<Envelope> envelopes;
        std::vector<StreamEvent> events;
        std::vector<std::string> player_lookups;    ///< Players unknown here. Repeat until answered.
        std::set<std::string> peers;                ///< The zones that might know them.
        std::vector<std::string> players;           ///< To be listed in the directory.
        std::vector<std::string> rejected_players;  ///< New players whose join was refused, to be unlisted.
        std::vector<std::string> residents;         ///< Players whose avatars are here now.
        bool players_are_all = false;               ///< `players` is complete, in answer to `wants_players`.
    };

    /// Results for the tick thread since the last `collect`.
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

    /// `new_number` is the zone number of a new world, or nullopt for a resumed one.
    BrokerClient(const ZoneOptions& options, std::optional<uint32_t> new_number);

    /// Releases the lease.
    ~BrokerClient();

    /// Blocks until the lease is held, or returns false once `should_stop` is true. Throws ZoneError.
    bool await_lease(const std::function<bool()>& should_stop) const;

    /// Throws ZoneError after a permanent failure, such as a takeover by another process.
    bool holds_lease() const;

    /// Call once the zone's identity is saved. No messages flow until it has been claimed in the key-value store.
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

    // Used only by the broker thread.
    std::optional<uint32_t> new_number_;
    Lease lease_;
    ServerPool servers_;
    double renew_at_s_ = 0, repair_at_s_ = 0;
    bool has_connected_ = false, has_told_of_waiting_ = false, owes_mark_ = false;
    bool has_worked_ = false;                               ///< The current connection has worked.
    std::string last_error_, events_fault_, zone_awaited_;  ///< As last logged.
    std::deque<StreamEvent> events_;
    ZoneIdentity self_;  ///< Set when listening starts.
    std::deque<std::string> unlisted_, unnoted_residents_;
    std::set<std::string> zones_listed_;

    std::jthread thread_;
};

}  // namespace hearsay::cluster
