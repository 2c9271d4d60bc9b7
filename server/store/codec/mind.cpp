#include "store/codec/mind.hpp"

#include "mind/migration.hpp"

namespace hearsay::store {
namespace {

static_assert(raw(OptionBlock::Reason::past_step) == 5, "reasons are saved by number, so new ones go last");

void write_frame(const Encoder& encoder, const Frame& frame, saved::Frame& out) {
    out.set_option(Encoder::name(frame.option));
    out.set_target(raw(frame.target));
    out.set_pushed_at(encoder.time(frame.pushed_at));
}

Frame read_frame(const Decoder& decoder, const saved::Frame& from) {
    return {decoder.saved_id<OptionId>(from.option()), EntityId{from.target()}, from.pushed_at()};
}

void read_stack(const Decoder& decoder, const Messages<saved::Frame>& frames, Stack& stack) {
    for (const saved::Frame& row : frames) stack.push_back(read_frame(decoder, row));
}

void write_blocks_and_ignores(const Encoder& encoder, const Mind& mind, saved::Mind& out) {
    for (const IgnoredTarget& passed : mind.ignored_targets) {
        saved::IgnoredTarget& row = *out.add_ignored_targets();
        row.set_target(raw(passed.target));
        write(passed.position, row.mutable_position());
        row.set_until(encoder.time(passed.until));
    }
    for (const OptionBlock& option_block : mind.option_blocks) {
        saved::OptionBlock& row = *out.add_option_blocks();
        row.set_option(Encoder::name(option_block.option));
        row.set_reason(raw(option_block.reason));
        write(option_block.position, row.mutable_position());
        row.set_until(encoder.time(option_block.until));
        row.set_target(raw(option_block.target));
    }
}

void read_blocks_and_ignores(const Decoder& decoder, const saved::Mind& from, Mind& mind) {
    for (const saved::IgnoredTarget& row : from.ignored_targets())
        mind.ignored_targets.push_back({EntityId{row.target()}, decoder.position(row.position()), row.until()});
    for (const saved::OptionBlock& row : from.option_blocks())
        mind.option_blocks.push_back({decoder.required_saved_id<OptionId>(row.option()),
                                      read_enum(row.reason(), OptionBlock::Reason::past_step),
                                      decoder.position(row.position()), row.until(), EntityId{row.target()}});
}

void write_caches(const Encoder& encoder, const Caches& caches, saved::Mind& out) {
    for (const Caches::Input& input : caches.inputs()) {
        saved::CachedInput& row = *out.add_cached_inputs();
        row.set_option(Encoder::name(input.key.option));
        row.set_consideration(input.key.consideration);
        row.set_target(raw(input.key.target));
        row.set_value(input.value);
        row.set_until(encoder.time(input.until));
    }
    for (const Caches::List& list : caches.lists()) {
        saved::CachedList& row = *out.add_cached_lists();
        row.set_criterion(Encoder::name(list.criterion));
        row.set_until(encoder.time(list.until));
        for (const Observation& member : list.members) write(encoder, member, row.add_members());
    }
}

void read_caches(const Decoder& decoder, const saved::Mind& from, Caches& caches) {
    for (const saved::CachedInput& row : from.cached_inputs())
        caches.keep({decoder.required_saved_id<OptionId>(row.option()), static_cast<uint16_t>(row.consideration()),
                     EntityId{row.target()}},
                    row.value(), row.until());
    for (const saved::CachedList& row : from.cached_lists()) {
        Caches::List list{decoder.required_saved_id<LabelId>(row.criterion()), row.until()};
        for (const saved::Observation& member : row.members()) list.members.push_back(read_saved(decoder, member));
        caches.keep(std::move(list));
    }
}

void write_decision_history(const Encoder& encoder, const DecisionHistory& decision_history,
                            saved::DecisionHistory& out) {
    write_frame(encoder, decision_history.before, *out.mutable_before());
    for (const Stamp stamp : decision_history.switched_at) out.add_switch_ages(age_of(stamp, encoder.now));
    out.set_switches(decision_history.switches);
    out.set_failures(decision_history.failures);
    out.set_failing(Encoder::name(decision_history.failing));
    if (decision_history.failed_condition == none<ActionId>) return;
    out.set_failed_condition(Encoder::name(decision_history.failed_condition));
    out.set_failed_condition_age(age_of(decision_history.failed_condition_at, encoder.now));
}

void read_decision_history(const Decoder& decoder, const saved::DecisionHistory& from,
                           DecisionHistory& decision_history) {
    decision_history.before = read_frame(decoder, from.before());
    auto age = from.switch_ages().begin();
    for (Stamp& stamp : decision_history.switched_at)
        if (age != from.switch_ages().end()) stamp = stamp_of(-Tick{*age++});
    decision_history.switches = static_cast<uint8_t>(from.switches());
    decision_history.failures = static_cast<uint8_t>(from.failures());
    decision_history.failing = decoder.saved_id<OptionId>(from.failing());
    decision_history.failed_condition = decoder.saved_id<ActionId>(from.failed_condition());
    decision_history.failed_condition_at = stamp_of(-Tick{from.failed_condition_age()});
}

void write_pursuit(const Encoder& encoder, const Pursuit& pursuit, saved::Pursuit& out) {
    out.set_target(raw(pursuit.target));
    out.set_seen_at(encoder.time(pursuit.seen_at));
    write(pursuit.velocity, out.mutable_velocity());
    out.set_stage(raw(pursuit.stage));
    out.set_steps(pursuit.steps);
    write(pursuit.goal, out.mutable_goal());
}

Pursuit read_pursuit(const Decoder& decoder, const saved::Pursuit& from) {
    return {EntityId{from.target()},
            from.seen_at(),
            read(from.velocity()),
            read_enum(from.stage(), Pursuit::Stage::over),
            static_cast<uint8_t>(from.steps()),
            decoder.position(from.goal())};
}

void write_impressions(const Encoder& encoder, const Mind& mind, saved::Mind& out) {
    if (mind.awareness->is_gradual()) out.mutable_awareness()->set_looked_at(encoder.time(mind.awareness->looked_at));
    for (const auto& [id, level] : mind.awareness->entries) {
        out.mutable_awareness()->add_id(raw(id));
        out.mutable_awareness()->add_level(level);
    }
    for (const auto& [alias, wearer] : mind.aliases->links) {
        saved::KnownAlias& row = *out.add_aliases();
        row.set_alias(raw(alias));
        row.set_wearer(raw(wearer.id));
        row.set_wearer_kind(Encoder::name(wearer.kind));
    }
    for (const auto& [id, informant, seen_at] : mind.informants->entries) {
        saved::SightingInformant& row = *out.add_informants();
        row.set_id(raw(id));
        row.set_informant(raw(informant));
        row.set_seen_at(encoder.time(seen_at));
    }
}

void read_impressions(const Decoder& decoder, const saved::Mind& from, Mind& mind) {
    const saved::Awareness& awareness = from.awareness();
    if (awareness.id_size() != awareness.level_size()) throw CorruptionError("its columns differ in length");
    if (from.has_awareness()) mind.awareness.write().looked_at = awareness.looked_at();
    for (int row = 0; row < awareness.id_size(); ++row)
        mind.awareness.write().set(EntityId{awareness.id(row)}, awareness.level(row));
    for (const saved::KnownAlias& row : from.aliases())
        mind.aliases.write().links.push_back(
            {EntityId{row.alias()}, {EntityId{row.wearer()}, decoder.required_saved_id<KindId>(row.wearer_kind())}});
    for (const saved::SightingInformant& row : from.informants())
        mind.informants.write().entries.push_back({EntityId{row.id()}, EntityId{row.informant()}, row.seen_at()});
}

}  // namespace

void write_mind(const Encoder& encoder, const Mind& mind, saved::Mind& out) {
    write_memory(encoder, mind.memory, out);
    for (const Frame& frame : mind.stack) write_frame(encoder, frame, *out.add_stack());
    for (const Frame& frame : mind.secondary) write_frame(encoder, frame, *out.add_secondary());
    out.set_target(raw(mind.target));
    write(mind.goal, out.mutable_goal());
    write_blocks_and_ignores(encoder, mind, out);
    write_caches(encoder, mind.caches, out);
    write_decision_history(encoder, mind.decision_history, *out.mutable_decision_history());
    out.set_route_point(mind.route_point);
    if (mind.pursuit != Pursuit{}) write_pursuit(encoder, mind.pursuit, *out.mutable_pursuit());
    write_impressions(encoder, mind, out);
    out.set_varying_range_m(mind.varying_range_m);
    for (const auto& [id, motion] : mind.seen_motions.entries) {
        saved::SeenMotion& row = *out.add_seen_motions();
        row.set_id(raw(id));
        row.set_heading_x(motion.heading.x);
        row.set_heading_y(motion.heading.y);
        row.set_speed(motion.speed_mps);
    }
}

std::unique_ptr<Mind> read_mind(const Decoder& decoder, const saved::Mind& from, KindId kind, BlockPool* pool) {
    auto mind = make_mind(decoder.rules.kinds[kind], decoder.rules, pool);
    read_memory(decoder, from, mind->memory);
    read_stack(decoder, from.stack(), mind->stack);
    read_stack(decoder, from.secondary(), mind->secondary);
    mind->target = EntityId{from.target()};
    mind->goal = decoder.position(from.goal());
    read_blocks_and_ignores(decoder, from, *mind);
    read_caches(decoder, from, mind->caches);
    read_decision_history(decoder, from.decision_history(), mind->decision_history);
    mind->route_point = from.route_point();
    if (from.has_pursuit()) mind->pursuit = read_pursuit(decoder, from.pursuit());
    mind->varying_range_m = from.varying_range_m();
    for (const saved::SeenMotion& row : from.seen_motions())
        mind->seen_motions.entries.push_back({EntityId{row.id()}, {{row.heading_x(), row.heading_y()}, row.speed()}});
    read_impressions(decoder, from, *mind);
    remap_mind(*mind, decoder.remap);
    mind->update_sight_params(decoder.rules.kinds[kind], decoder.rules);
    return mind;
}

}  // namespace hearsay::store
