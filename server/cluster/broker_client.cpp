#include "cluster/broker_client.hpp"

#include <spdlog/spdlog.h>
#include <algorithm>
#include <csignal>
#include <ctime>
#include <random>

#include "cluster/broker.hpp"
#include "cluster/directory.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::cluster {
namespace {

using namespace std::chrono_literals;

constexpr double renewals_in_term = 10;

std::string new_holder() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}", random(), random());
}

/// Blocks SIGPIPE, which OpenSSL's socket writes can raise. The NATS client's threads inherit the mask.
void block_broken_pipes() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

}  // namespace

double uptime_s() {
    timespec now{};
    clock_gettime(CLOCK_BOOTTIME, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

BrokerClient::BrokerClient(const ZoneOptions& options, std::optional<uint32_t> new_number)
    : options_(options),
      good_until_s_(0),
      new_number_(new_number),
      lease_(options.name, new_holder(), options.lease_s, new_number.has_value(), uptime_s),
      servers_(options.broker.urls),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

BrokerClient::~BrokerClient() = default;

bool BrokerClient::await_lease(const std::function<bool()>& should_stop) const {
    for (; !holds_lease(); std::this_thread::sleep_for(10ms))
        if (should_stop()) return false;
    return true;
}

bool BrokerClient::holds_lease() const {
    const std::scoped_lock lock(mutex_);
    if (failure_) throw ZoneError(*failure_);
    return uptime_s() < good_until_s_;
}

void BrokerClient::register_zone(const ZoneIdentity& identity) {
    const std::scoped_lock lock(mutex_);
    identity_ = identity;
}

void BrokerClient::send(Outgoing outgoing) {
    const std::scoped_lock lock(mutex_);
    if (!incoming_.is_up) {
        outgoing.envelopes.clear();
        outgoing.player_lookups.clear();
        outgoing.rejected_players.clear();
    }
    if (!outgoing.envelopes.empty() || !outgoing.events.empty() || !outgoing.player_lookups.empty() ||
        !outgoing.players.empty() || !outgoing.rejected_players.empty() || !outgoing.residents.empty() ||
        outgoing.players_are_all)
        outgoing_.push_back(std::move(outgoing));
}

BrokerClient::Incoming BrokerClient::collect() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(incoming_, {.is_up = incoming_.is_up, .published = incoming_.published});
}

void BrokerClient::run(const std::stop_token& stop) {
    block_broken_pipes();
    const double timeout_s = std::clamp(options_.lease_s / 4, 0.5, 2.0);
    while (!stop.stop_requested()) {
        try {
            Broker broker(options_.broker, servers_, options_.name, timeout_s, stop);
            serve(broker, stop);
        } catch (const BrokerError& error) {
            if (error.is_lasting && !has_connected_)
                return fail("NATS at " + printable(without_secrets(options_.broker.urls)) + ": " + error.what());
            note_error(error);
            // Try the next server: one that is partitioned from its cluster still accepts connections.
            if (!std::exchange(has_worked_, false)) servers_.advance();
            std::this_thread::sleep_for(200ms);
        } catch (const ZoneError& error) {
            return fail(error.what());
        }
    }
}

void BrokerClient::serve(Broker& broker, const std::stop_token& stop) {
    if (new_number_) check_number_is_free(broker, *new_number_);
    new_number_.reset();
    has_connected_ = true;
    lease_.watch_afresh();
    renew_at_s_ = 0;
    while (!stop.stop_requested()) {
        keep_lease(broker);
        const bool may_carry = uptime_s() < good_until_s_;
        if (may_carry && !broker.is_listening()) open(broker);
        note_success();
        may_carry&& broker.is_listening() ? carry(broker) : std::this_thread::sleep_for(10ms);
    }
    lease_.release(broker);
}

void BrokerClient::keep_lease(Broker& broker) {
    if (uptime_s() < renew_at_s_) return;
    renew_at_s_ = uptime_s() + std::min(options_.lease_s / renewals_in_term, 1.0);
    const Lease::Status status = lease_.renew(broker);
    good_until_s_ = lease_.good_until_s();
    if (status == Lease::Status::lost)
        throw ZoneError("another process has taken over the zone '" + options_.name + "'");
    const bool is_waiting = status == Lease::Status::waiting;
    if (!std::exchange(has_told_of_waiting_, is_waiting) && is_waiting)
        spdlog::info("waiting for the last holder's lease on the zone '{}' to run out", options_.name);
}

void BrokerClient::open(Broker& broker) {
    std::unique_lock lock(mutex_);
    const std::optional<ZoneIdentity> identity = identity_;
    lock.unlock();
    if (!identity) return;
    self_ = *identity;
    claim_number(broker, self_);
    const bool has_listed = has_listed_players(broker, options_.name);
    zones_listed_.clear();
    owes_mark_ = false;
    broker.listen();
    lock.lock();
    incoming_.is_up = true;
    incoming_.wants_players = !has_listed;
    // A player list made for an earlier connection may be incomplete by now.
    for (Outgoing& outgoing : outgoing_) outgoing.players_are_all = false;
}

void BrokerClient::carry(Broker& broker) {
    std::unique_lock lock(mutex_);
    std::vector<Outgoing> batches = std::exchange(outgoing_, {});
    lock.unlock();
    // First queue the work that must survive a broker error.
    for (Outgoing& batch : batches) {
        std::ranges::move(batch.events, std::back_inserter(events_));
        std::ranges::move(batch.players, std::back_inserter(unlisted_));
        std::ranges::move(batch.residents, std::back_inserter(unnoted_residents_));
        owes_mark_ |= batch.players_are_all;
    }
    for (const Outgoing& batch : batches) {
        for (const Envelope& envelope : batch.envelopes) broker.send(envelope);
        for (const std::string& player : batch.rejected_players) unlist_player(broker, player, options_.name);
        answer_lookups(broker, batch);
    }
    if (uptime_s() >= repair_at_s_) {
        repair_at_s_ = uptime_s() + options_.lease_s;
        broker.repair_streams();
    }
    list_some_players(broker);
    publish_some(broker);
    if (!broker.events_fault().empty() && broker.events_fault() != events_fault_) {
        events_fault_ = broker.events_fault();
        spdlog::warn("events must wait: {}", events_fault_);
    }
    const bool has_work = has_events_due(broker) || !unlisted_.empty() || !unnoted_residents_.empty();
    std::vector<std::string> zone_messages = broker.receive(has_work ? 0 : 10);
    lock.lock();
    std::ranges::move(zone_messages, std::back_inserter(incoming_.zone_messages));
}

void BrokerClient::answer_lookups(Broker& broker, const Outgoing& outgoing) {
    if (outgoing.player_lookups.empty()) return;
    for (const std::string& zone : outgoing.peers) {
        if (zones_listed_.contains(zone) || has_listed_players(broker, zone)) {
            zones_listed_.insert(zone);
            continue;
        }
        if (std::exchange(zone_awaited_, zone) != zone)
            spdlog::warn("new players must wait until the zone '{}' has listed those that it knows", zone);
        return;
    }
    for (const std::string& player : outgoing.player_lookups) {
        keep_lease(broker);
        std::string zone = find_player(broker, player, self_);
        const std::scoped_lock lock(mutex_);
        incoming_.answers.push_back({player, std::move(zone)});
    }
}

void BrokerClient::list_some_players(Broker& broker) {
    for (int left = 32; left > 0 && !unlisted_.empty(); --left, unlisted_.pop_front())
        list_player(broker, unlisted_.front(), options_.name);
    for (int left = 16; left > 0 && !unnoted_residents_.empty(); --left, unnoted_residents_.pop_front())
        note_resident(broker, unnoted_residents_.front(), self_);
    if (unlisted_.empty() && std::exchange(owes_mark_, false)) note_players_listed(broker, options_.name);
}

bool BrokerClient::has_events_due(const Broker& broker) const {
    return !events_.empty() && broker.events_fault().empty();
}

void BrokerClient::publish_some(Broker& broker) {
    if (!has_events_due(broker)) return;
    const auto end = events_.begin() + std::min<ptrdiff_t>(std::ssize(events_), 256);
    const std::vector<StreamEvent> some(events_.begin(), end);
    if (!broker.publish(some)) return;
    events_fault_.clear();
    events_.erase(events_.begin(), end);
    const std::scoped_lock lock(mutex_);
    incoming_.published = some.back().number;
}

void BrokerClient::note_success() {
    if (std::exchange(has_worked_, true)) return;
    last_error_.clear();
    spdlog::info("connected to NATS at {}", printable(without_secrets(servers_.current().url)));
}

void BrokerClient::note_error(const BrokerError& error) {
    if (std::exchange(last_error_, error.what()) != error.what())
        spdlog::warn("NATS at {}: {}; trying again", printable(without_secrets(options_.broker.urls)), last_error_);
    const std::scoped_lock lock(mutex_);
    incoming_.is_up = false;
}

void BrokerClient::fail(const std::string& reason) {
    const std::scoped_lock lock(mutex_);
    failure_ = reason;
}

}  // namespace hearsay::cluster
