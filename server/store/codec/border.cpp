#include "store/codec/border.hpp"

namespace hearsay::store {

void write(const ZoneIdentity& identity, saved::ZoneIdentity* out) {
    out->set_name(identity.name);
    out->set_number(identity.number);
    out->set_history(identity.history);
}

ZoneIdentity read(const saved::ZoneIdentity& identity) {
    return {identity.name(), identity.number(), identity.history()};
}

void write(const Border& border, saved::Border* out) {
    write(border.self, out->mutable_self());
    for (const auto& [zone, outbox] : border.outboxes) {
        saved::Border::Outbox& box = *out->add_outboxes();
        box.set_zone(zone);
        box.set_last_number(outbox.last_number);
        for (const auto& [number, waiting] : outbox.waiting) {
            saved::Border::Waiting& row = *box.add_waiting();
            row.set_number(number);
            row.set_player(waiting.player);
            row.set_traveller(waiting.traveller);
        }
    }
    for (const auto& [history, neighbour] : border.neighbours) {
        saved::Border::Neighbour& row = *out->add_neighbours();
        write(neighbour.identity, row.mutable_identity());
        row.set_admitted_through(neighbour.admitted_through);
        for (const uint64_t number : neighbour.admitted_beyond) row.add_admitted_beyond(number);
    }
    for (const auto& [player, zone] : border.absences) {
        saved::Border::Absence& row = *out->add_absences();
        row.set_player(player);
        row.set_zone(zone);
    }
    out->set_published(border.published);
    for (const auto& [name, json] : border.bulletins) {
        saved::Bulletin& row = *out->add_bulletins();
        row.set_name(name);
        row.set_json(json);
    }
}

Border read(const saved::Border& from) {
    Border border{.self = read(from.self()), .published = from.published()};
    for (const saved::Border::Outbox& box : from.outboxes()) {
        Border::Outbox& outbox = border.outboxes[box.zone()];
        outbox.last_number = box.last_number();
        for (const saved::Border::Waiting& row : box.waiting())
            outbox.waiting[row.number()] = {row.player(), row.traveller()};
    }
    for (const saved::Border::Neighbour& row : from.neighbours())
        border.neighbours[row.identity().history()] = {
            read(row.identity()), row.admitted_through(), {row.admitted_beyond().begin(), row.admitted_beyond().end()}};
    for (const saved::Border::Absence& row : from.absences()) {
        if (!border.outboxes.contains(row.zone())) throw Damaged("a player left for a zone that has no outbox");
        border.absences[row.player()] = row.zone();
    }
    for (const saved::Bulletin& row : from.bulletins()) border.bulletins.push_back({row.name(), row.json()});
    return border;
}

}  // namespace hearsay::store
