#include "mind/mind.hpp"

namespace hearsay {

namespace {

Stack empty_stack(const Kind& kind, BlockPool* pool) {
    Stack stack(pool);
    if (kind.behavior != none<BehaviorId>) stack.reserve(2);
    return stack;
}

BlockPool* pool_of(const Mind& mind) { return mind.stack.get_allocator().pool; }

template <class... Arguments>
std::unique_ptr<Mind> construct_mind(BlockPool* pool, const Arguments&... arguments) {
    void* const block = pool_alloc(pool, sizeof(Mind));
    try {
        return std::unique_ptr<Mind>(::new (block) Mind(arguments...));
    } catch (...) {
        pool_free(pool, block, sizeof(Mind));
        throw;
    }
}

}  // namespace

Mind::Mind(const Kind& kind, const Rulebook& rules, BlockPool* pool)
    : stack(empty_stack(kind, pool)), secondary(pool), memory(kind, rules, pool) {
    update_sight_params(kind, rules);
}

void Mind::operator delete(Mind* mind, std::destroying_delete_t /*tag*/) {
    BlockPool* const pool = pool_of(*mind);
    std::destroy_at(mind);
    pool_free(pool, mind, sizeof(Mind));
}

std::unique_ptr<Mind> make_mind(const Kind& kind, const Rulebook& rules, BlockPool* pool) {
    return construct_mind(pool, kind, rules, pool);
}

std::unique_ptr<Mind> copy_mind(const Mind& mind) { return construct_mind(pool_of(mind), mind); }

void Mind::add_option_block(const OptionBlock& added) {
    std::erase_if(option_blocks, [&](const OptionBlock& old) {
        return old.option == added.option && old.reason == added.reason && old.target == added.target;
    });
    option_blocks.push_back(added);
}

void Mind::start_cooldown(OptionId option, const Rulebook& rules, Tick now) {
    if (const Ticks cooldown = rules.options[option].cooldown; cooldown > 0)
        add_option_block({option, OptionBlock::Reason::cooldown, {}, after(now, cooldown)});
}

const Expression* Mind::sight_range_rule(const Kind& kind, const Rulebook& rules) const {
    const Expression* rule = &kind.sight.range_rule;
    for (const Frame& frame : stack)
        if (const std::optional<SightOverride>& change = rules.options[frame.option].sight; change && change->range_m)
            rule = &change->range_rule;
    return rule->empty() ? nullptr : rule;
}

const Expression* Mind::sight_gain(const Kind& kind, const Rulebook& rules) const {
    const Expression* gain = &kind.sight.gain;
    for (const Frame& frame : stack)
        if (const std::optional<SightOverride>& change = rules.options[frame.option].sight;
            change && !change->gain.empty())
            gain = &change->gain;
    return gain->empty() ? nullptr : gain;
}

void Mind::sight_params_by(const Stack& options, const Kind& kind, const Rulebook& rules) {
    const Sight& sight = kind.sight;
    SightParams next{sight_params.view_cone, &sight.notices, &sight.trails, sight.angle_degrees,
                     sight.attention,        sight.forget,   sight.merge_m};
    if (!sight.shares.empty()) next.shares = &sight.shares;
    float range_m = sight.range_rule.empty() ? sight.range_m : varying_range_m;
    for (const Frame& frame : options) {
        const std::optional<SightOverride>& change = rules.options[frame.option].sight;
        if (!change) continue;
        range_m = change->range_rule.empty() ? change->range_m.value_or(range_m) : varying_range_m;
        next.angle_degrees = change->angle_degrees.value_or(next.angle_degrees);
        next.attention = change->attention.value_or(next.attention);
        next.forget = change->forget.value_or(next.forget);
        next.merge_m = change->merge_m.value_or(next.merge_m);
        if (change->attention) next.shares = change->shares.empty() ? nullptr : &change->shares;
        if (change->notices) next.notices = &*change->notices;
        if (change->trails) next.trails = &*change->trails;
    }
    if (range_m != sight_params.view_cone.range_m || next.angle_degrees != sight_params.angle_degrees)
        next.view_cone = ViewCone::of(range_m, next.angle_degrees);
    sight_params = next;
}

}  // namespace hearsay
