#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>

#include "core/fields/fields.hpp"
#include "core/ids.hpp"

namespace hearsay {

/// An id is its zone's number, and then this many bits of counter. Together they stay below 2^53.
constexpr unsigned id_counter_bits = 40;
constexpr uint32_t last_zone_number = (1U << (53 - id_counter_bits)) - 1;

constexpr uint32_t zone_number_of(EntityId id) { return static_cast<uint32_t>(raw(id) >> id_counter_bits); }

struct ZoneIdentity {
    std::string name;
    uint32_t number = 0;
    uint64_t history = 0;  ///< Distinguishes this world from a later one of the same name.

    HEARSAY_FIELDS(name, number, history)
};

/// The saved state of zone hand-off. Empty in a standalone world. Only `store::apply_transfer_op` changes it.
struct ZoneTransferState {
    struct Waiting {
        std::string player;  ///< For an avatar.
        std::string transfer;

        HEARSAY_FIELDS(player, transfer)
    };

    /// The transfers sent to one zone, by sequence number from 1, until that zone sends an ack.
    struct Outbox {
        uint64_t last_number = 0;
        std::map<uint64_t, Waiting> waiting;

        uint64_t settled() const { return waiting.empty() ? last_number : waiting.begin()->first - 1; }

        HEARSAY_FIELDS(last_number, waiting)
    };

    /// Another zone, and which of its sequence numbers have been admitted. A delayed one does not block the rest.
    struct Peer {
        ZoneIdentity identity;
        uint64_t admitted_through = 0;
        std::set<uint64_t> admitted_beyond;

        bool has_admitted(uint64_t number) const {
            return number <= admitted_through || admitted_beyond.contains(number);
        }
        uint64_t highest_admitted() const {
            return admitted_beyond.empty() ? admitted_through : *admitted_beyond.rbegin();
        }
        void note_admitted(uint64_t number, uint64_t settled);

        HEARSAY_FIELDS(identity, admitted_through, admitted_beyond)
    };

    struct OutboundEvent {
        std::string name, json;

        HEARSAY_FIELDS(name, json)
    };

    ZoneIdentity self;
    std::map<std::string, Outbox> outboxes;       ///< By the other zone's name.
    std::map<uint64_t, Peer> peers;               ///< By history.
    std::map<std::string, std::string> absences;  ///< The zone that each player left for.
    uint64_t published = 0;
    std::deque<OutboundEvent> outbound_events;  ///< Events not yet in the stream, numbered on from `published`.

    bool is_zone() const { return !self.name.empty(); }

    /// Whether the player has left, and no ack has come yet.
    bool is_on_the_way(const std::string& player) const;

    HEARSAY_FIELDS(self, outboxes, peers, absences, published, outbound_events)
};

}  // namespace hearsay
