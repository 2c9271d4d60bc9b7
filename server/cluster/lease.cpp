#include "cluster/lease.hpp"

#include <sstream>

namespace hearsay::cluster {

Lease::Status Lease::renew(KeyValueStore& kv_store) {
    if (is_lost_) return Status::lost;
    const KeyValueStore::Entry entry = kv_store.get(key_);
    const bool is_missing = entry.revision == 0;
    const bool is_mine = entry.value.starts_with(holder_ + " ");
    if (was_held_ && !is_missing && !is_mine) {
        is_lost_ = true;
        good_until_s_ = -std::numeric_limits<double>::infinity();
        return Status::lost;
    }
    const bool is_free = is_missing && (was_held_ ? clock_s_() < good_until_s_ : is_new_);
    if (!is_mine && !is_free && !has_run_out(entry)) return Status::waiting;

    const double asked_at_s = clock_s_();
    if (!kv_store.swap(key_, next_value(term_s_), entry.revision)) return Status::waiting;
    was_held_ = true;
    watched_.reset();
    good_until_s_ = asked_at_s + trusted_share * term_s_;
    return Status::held;
}

void Lease::release(KeyValueStore& kv_store) {
    good_until_s_ = -std::numeric_limits<double>::infinity();
    if (const KeyValueStore::Entry entry = kv_store.get(key_); entry.value.starts_with(holder_ + " "))
        kv_store.swap(key_, next_value(0), entry.revision);
}

bool Lease::has_run_out(const KeyValueStore::Entry& entry) {
    if (watched_ != entry.value) {
        watched_ = entry.value;
        watched_since_s_ = clock_s_();
    }
    std::string holder;
    double term_s = 0;
    std::istringstream words(entry.value);
    if (!(words >> holder >> term_s)) term_s = term_s_;
    return clock_s_() - watched_since_s_ >= term_s;
}

std::string Lease::next_value(double term_s) {
    return holder_ + " " + std::to_string(term_s) + " " + std::to_string(++writes_);
}

}  // namespace hearsay::cluster
