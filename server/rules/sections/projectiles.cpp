// Which kinds fly, and what they and `on_touch` meet.
#include <algorithm>

#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

bool changes_a_stat_of(const Effects& effects, const Kind& other) {
    return std::ranges::any_of(effects, [&](const Effect& effect) {
        // Under `each`, `other` is someone else.
        if (effect.type == Effect::Type::group)
            return effect.each == none<LabelId> && changes_a_stat_of(effect.effects, other);
        return effect.type <= Effect::Type::subtract && effect.subject.who == Subject::Who::other &&
               other.stats[effect.stat].has_value();
    });
}

bool is_met_by(const Kind& other, const Kind& toucher) {
    if (other.is_projectile || other.attached) return false;
    return other.speed > 0 || other.is_agent || other.solid || changes_a_stat_of(toucher.on_touch, other);
}

}  // namespace

void read_on_touch(const Fields& fields, Kind& kind, RulesBuilder& builder) {
    if (!fields["on_touch"]) return;
    kind.on_touch = builder.effects(fields["on_touch"], scopes::on_touch);
    builder.launched.insert(builder.rules.kinds.id_of(kind));
    if (kind.is_agent) fields.forbid({"on_touch"}, "is for a projectile or a trap, which has no 'sight' or 'behavior'");
    if (kind.attached) fields.forbid({"on_touch"}, "cannot go with 'attached'; use 'every' with an 'each'");
    if (kind.solid && kind.speed > 0) fields.forbid({"on_touch"}, "makes this a projectile, which cannot be 'solid'");
}

void mark_projectiles(RulesBuilder& builder) {
    Rulebook& rules = builder.rules;
    for (const KindId id : builder.launched) {
        Kind& kind = rules.kinds[id];
        kind.is_projectile = kind.speed > 0 && !kind.is_agent && !kind.solid;
    }
    for (Kind& kind : rules.kinds) {
        if (!kind.flies_or_touches()) continue;
        // It looks for bodies as `each` does, on every tick.
        rules.uses.touch = rules.uses.each = kind.is_always_near = true;
        for (const Kind& other : rules.kinds)
            if (is_met_by(other, kind)) kind.touches.add(rules.kinds.id_of(other));
    }
}

}  // namespace hearsay::loading
