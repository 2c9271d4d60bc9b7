#include "shard/sessions/guest_cache.hpp"

#include <fmt/core.h>
#include <random>

namespace hearsay::shard {
namespace {

constexpr const char* saved_guests = "guests";
constexpr std::string_view guest_prefix = "guest-";

/// A guest reconnects with the name from its welcome, so only the name's form identifies a guest.
bool is_guest_name(std::string_view name) {
    return name.starts_with(guest_prefix) && name.size() == guest_prefix.size() + 8 &&
           name.find_first_not_of("0123456789abcdef", guest_prefix.size()) == std::string_view::npos;
}

}  // namespace

// Random, not sequential, or a guest who reconnects after a restart could take over a newer guest's avatar.
std::string new_guest_name() { return fmt::format("{}{:08x}", guest_prefix, std::random_device()()); }

GuestCache::GuestCache(LiveWorld& world, uint64_t max_kept) : world_(world), max_kept_(max_kept) {
    if (world.recorder() != nullptr) logouts_ = world.recorder()->records(saved_guests);
    for (const auto& [number, guest] : logouts_) latest_[guest] = number;
}

void GuestCache::note_leaving(const std::string& player) {
    // Zones keep their guests: other zones would keep redirecting an evicted one here.
    if (max_kept_ == 0 || !is_guest_name(player) || world_.simulation().transfer_state().is_zone()) return;
    const uint64_t number = logouts_.empty() ? 1 : logouts_.rbegin()->first + 1;
    logouts_[number] = player;
    latest_[player] = number;
    while (logouts_.size() > max_kept_) {
        const auto oldest = logouts_.extract(logouts_.begin());
        if (latest_.at(oldest.mapped()) != oldest.key()) continue;
        latest_.erase(oldest.mapped());
        world_.apply(command::Forget{oldest.mapped()});  // Refused if the guest has logged in again.
    }
    if (store::Recorder* const recorder = world_.recorder()) {
        recorder->put(saved_guests, number, player);
        recorder->drop_before(saved_guests, logouts_.begin()->first);
    }
}

}  // namespace hearsay::shard
