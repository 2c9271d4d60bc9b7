#pragma once

#include <span>
#include <vector>

#include "core/math/precision.hpp"
#include "hearsay/save/v1/entity.pb.h"
#include "model/command.hpp"
#include "model/percepts.hpp"
#include "model/remap_fields.hpp"
#include "rules/rulebook.hpp"
#include "store/codec/packed_heights.hpp"
#include "store/errors.hpp"

namespace hearsay::store {

namespace saved = save::v1;

template <class Value>
using Numbers = google::protobuf::RepeatedField<Value>;
template <class Message>
using Messages = google::protobuf::RepeatedPtrField<Message>;

/// Writes the name tables that saved indexes refer to.
void write_names(const Rulebook& rules, saved::Names& names);

inline void write(Position position, saved::Point* out) {
    out->set_x(position.x);
    out->set_y(position.y);
    out->set_z(position.z);
}
inline Position read_position(const saved::Point& point, const Terrain& terrain) {
    return point.has_z() ? Position{point.x(), point.y(), point.z()}
                         : position_without_z({point.x(), point.y()}, terrain);
}

/// Serialization context: converts rule ids to name table indexes, and ticks to offsets from `now`.
struct Encoder {
    const Rulebook& rules;
    Tick now;

    template <class Id>
    static uint32_t name(Id id) {
        return id == none<Id> ? 0 : raw(id) + 1U;
    }

    int64_t time(Tick tick) const { return tick > never / 2 ? tick : tick - now; }
};

/// Deserialization context. The rules and clock may differ from those of the Encoder. Throws CorruptionError.
///
/// A body or a mind is first read as it was saved, with `saved_id` and with ticks that count from the moment of saving.
/// Its field lists then remap it. The world's tables use `name` and `time`, which do both steps for one value.
class Decoder {
public:
    /// The clock offset of `source` is the tick at which the saved state goes on.
    Decoder(const saved::Names& names, const Rulebook& rulebook, const Terrain& map, StateRemap::Source source);
    Decoder(const saved::Names& names, const Rulebook& rulebook, const Terrain& map, Tick tick)
        : Decoder(names, rulebook, map, StateRemap::Source{.clock_offset = tick}) {}

    /// The index that it had under the rules that it was saved with, or `none`.
    template <class Id>
    Id saved_id(uint32_t number) const {
        if (number > std::min<size_t>(remap.old_count<Id>(), raw(none<Id>)))
            throw CorruptionError("it refers to a name that it does not list");
        return number == 0 ? none<Id> : static_cast<Id>(number - 1);
    }

    /// The same, where `none` is never saved.
    template <class Id>
    Id required_saved_id(uint32_t number) const {
        if (number == 0) throw CorruptionError("it lacks a name");
        return saved_id<Id>(number);
    }

    /// `none` when these rules have no such name.
    template <class Id>
    Id name(uint32_t number) const {
        return remap(saved_id<Id>(number));
    }

    /// Like `name`, but throws if these rules lack it.
    template <class Id>
    Id needed(uint32_t number) const {
        const Id id = name<Id>(number);
        if (id == none<Id>) throw CorruptionError("it needs a name that its rules do not have");
        return id;
    }

    ActionId action_or_idle(uint32_t number) const { return remap.action_or_idle(saved_id<ActionId>(number)); }
    Tick time(int64_t offset) const { return remap.tick(offset); }
    Position position(const saved::Point& point) const { return read_position(point, terrain); }

    /// Overwrites those of `stats` that a body or a parked avatar has saved.
    template <class Message>
    void read_stats(const Message& from, std::span<double> stats) const {
        read_by_stat(from.exact_stats(), stats);
        if (from.exact_stats().empty()) read_32_bit_stats(from.stats(), stats);
    }

    /// `values` is empty, or has one number for each saved stat name.
    void read_by_stat(const Numbers<double>& values, std::span<double> by_stat) const;

    /// Reads one row of visible stats. A stat that was not saved gets the kind's starting value.
    void read_visible_stats(const Numbers<float>& rows, int row, KindId kind, std::vector<float>& stats) const;

    const Rulebook& rules;
    const Terrain& terrain;
    const Tick now;
    const StateRemap remap;

private:
    void read_32_bit_stats(const Numbers<float>& values, std::span<double> stats) const;

    std::vector<int> visible_columns_;  ///< For each visible stat of these rules, its saved column or -1.
    int saved_visible_stats_;
};

/// Reads an enum that is saved by number. Such an enum may only grow at its end.
template <class Enum>
Enum read_enum(uint32_t number, Enum last) {
    if (number > raw(last)) throw CorruptionError("it has a value that this release does not know");
    return static_cast<Enum>(number);
}

inline void write(Vec2 point, saved::Planar* out) {
    out->set_x(point.x);
    out->set_y(point.y);
}
inline Vec2 read(const saved::Planar& point) { return {point.x(), point.y()}; }

/// For any message that has a name and a value.
template <class Row>
void write_values(const std::vector<command::NamedValue>& values, Messages<Row>* out) {
    for (const auto& [name, value] : values) {
        Row& row = *out->Add();
        row.set_name(name);
        write_exact_value(value, row);
    }
}

template <class Row>
std::vector<command::NamedValue> read_values(const Messages<Row>& rows) {
    std::vector<command::NamedValue> values;
    for (const Row& row : rows) values.push_back({row.name(), read_exact_value(row)});
    return values;
}

void write(const ItemDetails& details, saved::ItemDetails* out);
ItemDetails read(const Decoder& decoder, const saved::ItemDetails& details);

void write(const Encoder& encoder, const std::vector<Cooldown>& cooldowns, Messages<saved::Cooldown>* out);
std::vector<Cooldown> read_saved(const Decoder& decoder, const Messages<saved::Cooldown>& cooldowns);

}  // namespace hearsay::store
