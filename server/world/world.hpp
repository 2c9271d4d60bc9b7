#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/limits.hpp"
#include "core/math/random.hpp"
#include "model/command.hpp"
#include "model/cost_meter.hpp"
#include "model/intent.hpp"
#include "model/problem_report.hpp"
#include "model/scene.hpp"
#include "model/task_board.hpp"
#include "rules/former_names.hpp"
#include "rules/rulebook.hpp"
#include "space/pathfinding/cost_circle.hpp"
#include "space/reach_grid.hpp"
#include "space/terrain.hpp"
#include "world/ballistics.hpp"
#include "world/crowd_state.hpp"
#include "world/deferred_spawns.hpp"
#include "world/displaced_index.hpp"
#include "world/dynamic_obstacles.hpp"
#include "world/kind_index.hpp"
#include "world/move_state.hpp"
#include "world/open_intents.hpp"
#include "world/relations.hpp"
#include "world/slot_sets.hpp"

namespace hearsay {

/// Who decides what an entity does.
enum class Controller : uint8_t { itself, player, host };

struct EntityFlags {
    Controller controller = Controller::itself;
    bool thinks : 1 = false;
    bool needs_update : 1 = false;  ///< Something about it can change by itself, so ticks visit it.
    bool is_static : 1 = false;     ///< It belongs in the scene's `still` grid.
    bool in_still_grid : 1 = false;
    bool in_moving_grid : 1 = false;
    bool in_far_grid : 1 = false;
    bool is_far : 1 = false;  ///< See FarState.

    // A reference cannot bind to a bit-field, so those are passed as copies.
    HEARSAY_FIELDS(controller, bool{thinks}, bool{needs_update}, bool{is_static}, bool{in_still_grid},
                   bool{in_moving_grid}, bool{in_far_grid}, bool{is_far})
};

/// An entity's running action.
struct Activity {
    enum class Stage : uint8_t { over, approach, perform };

    Intent intent;
    Stage stage = Stage::over;
    bool ordered = false;
    bool may_walk = true;
    Tick began = 0;
    Tick due = 0;  ///< When it is performed; `never` while a host has yet to answer.
    Tick target_seen_at = 0;

    HEARSAY_FIELDS(intent, stage, ordered, may_walk, as_tick(began), as_tick(due), as_tick(target_seen_at))
};

/// An action that is due, to be validated against the true state and committed.
struct Attempt {
    Slot slot = no_slot;
    EntityId actor = invalid_entity;
    ActionId action{};
    EntityId target = invalid_entity;
    OptionId option = none<OptionId>;
    bool secondary = false;
    bool at_once = false;
    bool unchecked = false;  ///< A puppet's, which its own server has validated.
    std::optional<Position> aim;
    std::optional<ActionNumbers> numbers;  ///< Empty for an action that starts as it is resolved.

    HEARSAY_FIELDS(slot, actor, as_required(action), target, as_required(option), secondary, at_once, unchecked,
                   as_position(aim), numbers)
};

struct Player {
    /// An avatar between logins, or between a death and its return.
    struct Parked {
        Position position;
        Vec2 heading;
        Position home;
        std::vector<double> stats;
        std::vector<Cooldown> cooldowns;
        bool is_dead = false;  ///< Only `stats` is valid, minus those that a death resets.

        HEARSAY_FIELDS(as_position(position), as_plain(heading), as_position(home), custom_remap(stats), cooldowns,
                       is_dead)
    };

    EntityId id = invalid_entity;
    bool online = false;
    std::optional<Parked> parked;
    Tick returns_at = 0;  ///< After a death.

    // From its first Join, by name. Names that the rules lack are ignored.
    std::string kind;
    std::vector<command::NamedValue> starting_stats;

    /// `none` when it has no kind of its own and the rules have no `players`.
    KindId kind_under(const Rulebook& rules) const {
        const KindId own = find_by_any_name(rules.kinds, kind);
        return own != none<KindId> || !rules.players ? own : rules.players->kind;
    }

    HEARSAY_FIELDS(id, online, parked, as_tick(returns_at), kind, starting_stats)
};

/// This tick's events, besides the scene's events and despawns, that have yet to be delivered to minds.
struct TickEvents {
    struct Message {
        EntityId subject = invalid_entity, to = invalid_entity;

        HEARSAY_FIELDS(subject, to)
    };
    struct Telling {
        EntityRef teller;
        Slot teller_slot = no_slot;  ///< It may have despawned since.
        EntityId to = invalid_entity;
        // The topic. The built-in `tell` has neither.
        ConceptId concept_id = none<ConceptId>;
        LabelId label = none<LabelId>;
        EntityRef lie_about;

        HEARSAY_FIELDS(as_required(teller), teller_slot, to, as_required(concept_id), as_required(label), lie_about)
    };

    struct Loss {
        uint32_t event = 0;
        EntityId loser = invalid_entity;

        HEARSAY_FIELDS(event, loser)
    };
    /// A `remember`, or with zero strength a `forget`. A `forget` with no actor covers the whole concept.
    struct MemoryEdit {
        EntityId agent = invalid_entity;
        ConceptId concept_id{};
        EntityRef actor;
        Position position;
        float strength = 0;
        LabelId each = none<LabelId>;  ///< In place of `agent`: all who fit it forget.

        HEARSAY_FIELDS(agent, as_required(concept_id), as_required(actor), as_position(position), strength, each)
    };

    std::vector<ActionResult> action_results;
    std::vector<Telling> tellings;
    std::vector<Event> noises;
    std::vector<Message> reveals;
    std::vector<Loss> losses;  ///< An item taken out of someone's hands.
    std::vector<EntityId> announcements;
    std::vector<Slot> spawned_slots;
    std::vector<MemoryEdit> memory_edits;
    std::vector<Event> periodic_effects;  ///< Each `every` that an agent felt. Nobody else witnesses them.
    std::vector<StatChange> changes;
    std::vector<Slot> displaced;     ///< Not where the grids have them. Kept only for `each` and `blocks`.
    std::vector<Slot> shifted;       ///< Glided, slid or changed hands. Unordered. Kept only for `each`.
    DisplacedIndex displaced_index;  ///< Of those two lists, as far as a query has needed it.

    HEARSAY_FIELDS(action_results, tellings, noises, reveals, losses, announcements, spawned_slots, memory_edits,
                   periodic_effects, changes, displaced, shifted, as_derived(displaced_index))
};

/// Broad-phase collision result: the other entities that may be near enough to touch one on this tick.
struct NeighbourMask {
    static constexpr uint32_t scattered = 0xffffffff;  ///< There are some, but not in one short run.

    uint32_t first = 0;  ///< An entry of the moving grid.
    uint32_t lanes = 0;  ///< A bit for each of them from there on.

    /// Scattered, and some may be solid.
    static NeighbourMask with_solids() { return {scattered, scattered}; }
    bool may_have_solids() const { return first == scattered; }
};

/// The sizes that one tick's search for neighbours covers. Larger and faster bodies are handled one by one.
struct BroadPhase {
    float usual_radius_m = 0, usual_speed = 0;
    bool has_fast_bodies = false;
    ReachGrid large_bodies;  ///< Those in the moving grid with more than the usual radius.

    ReachGrid still_solids, moving_solids;  ///< See `index_solids`.
    bool are_still_solids_stale = true;
    /// By slot, for `moving_solids`: its height as it was indexed, or NaN for one that was under way.
    std::vector<float> standing_heights;
};

/// Which of an entity's rules have been evaluated since one of its stats last changed. If they read only stats, they
/// need not be evaluated again.
struct SettledRules {
    bool stat_rules : 1 = false;  ///< Its bounds and `dies_when`.
    bool blocks : 1 = false;
    bool drifts : 1 = false;  ///< Each constant drift is held at its bound.
};

constexpr uint32_t no_spawn = 0xffffffff;

/// The authoritative world state, as a structure of arrays indexed by slot. A spawn may reallocate the vectors.
struct World {
    World(const Rulebook& rulebook, const Terrain& ground, const Limits& bounds, uint64_t seed);

    /// With no map. It only holds columns, such as those of entities that are arriving from another zone.
    explicit World(const Rulebook& rulebook);

    const Rulebook* rules;
    const Terrain* terrain;
    Limits limits;
    RandomKey random;
    CostMeter* cost_meter = nullptr;  ///< For effects, during the resolve phase of a profiled tick.
    float tick_s;
    float max_collision_radius_m = 0, max_speed = 0;
    float max_far_speed = 0;  ///< A faster body stays near.

    Scene scene;
    std::vector<EntityFlags> entity_flags;  ///< Call `index_flags` after a change.
    SlotSets sets;
    std::vector<Vec2> listed_at;  ///< Where the far grid has it.
    std::vector<Activity> activities;
    std::vector<ActionNumbers> varying_numbers;  ///< Of the running action, if it varies. See `numbers_at`.
    std::vector<MoveState> move_states;
    std::vector<float> collision_radii;  ///< 0 for a body that does not collide.
    std::vector<NeighbourMask> nearby;   ///< Set for each tick's moves, and cleared as each is used.
    BroadPhase broad_phase;
    std::vector<Stance> stances;
    std::vector<CrowdState> crowd_states;
    std::vector<AvoidedStep> avoided_steps;  ///< Good only in the move phase, for those that `avoid_neighbours` gives.
    std::vector<std::vector<Cooldown>> cooldowns;
    std::vector<uint32_t> spawned_by;  ///< Its index in Rulebook::spawns, or `no_spawn`.
    std::vector<Tick> spawned_at;
    std::vector<Ticks> every_delays;  ///< How far its `every` has been put back, to spread out a crowd of far timers.
    std::vector<SettledRules> settled_rules;
    std::vector<double> drift_remainders;  ///< Laid out as Scene::stat_values. See `add_drift`.

    uint64_t last_id = 0;
    std::vector<Slot> free_slots;     ///< A heap, lowest first.
    std::vector<Slot> vacated_slots;  ///< This tick. The grids may still list them, so they are not free yet.
    size_t still_changes = 0;         ///< Since the `still` grid was sorted.
    uint64_t mind_bytes = 0;
    Table<KindId, uint32_t> population;
    KindIndex slots_by_kind;  ///< Kept only for `each`.
    Table<SpawnNameId, EntityId> named;
    std::unordered_map<EntityId, SpawnNameId> spawn_names;  ///< The inverse of `named`.
    std::set<std::pair<Tick, EntityId>> expiries;
    std::multiset<std::pair<Tick, uint32_t>> respawns;
    std::map<uint32_t, uint32_t> owed_spawns;  ///< By spawn entry, how many that a reload added have yet to spawn.
    DeferredSpawns deferred_spawns;
    std::set<Slot> carried;    ///< Items in someone's hands.
    std::set<Slot> followers;  ///< Under an order that has a target.
    std::map<std::string, Player> players;
    std::map<EntityId, std::string> player_names;
    std::set<std::pair<Tick, std::string>> avatar_respawns;
    TaskBoard tasks;
    Relations relations;
    Ballistics ballistics;
    DynamicObstacles obstacles;
    std::vector<std::vector<CostCircle>> avoided;  ///< By slot, grown each tick in a world with `avoids` or `solid`.
    OpenIntents intents;
    std::set<std::pair<Tick, EntityId>> periodic_effects;  ///< When each `every` is next due.

    std::vector<Attempt> attempts;  ///< Instant orders given since the last tick.
    TickEvents tick_events;
    ProblemReports problem_reports;
    bool tick_closed = false;  ///< Nothing has happened since the last tick, whose events the scene still lists.

    Tick now() const { return scene.tick; }

    /// The tick that queries refer to: between ticks, the one just ended.
    Tick present() const { return tick_closed ? scene.tick - 1 : scene.tick; }

    /// Whether its map and grids fall out of the CPU cache between ticks, and so are worth prefetching.
    bool exceeds_cpu_cache() const { return entity_flags.size() > 20'000; }

    const Kind& kind_at(Slot slot) const { return rules->kinds[scene.bodies[slot].kind]; }
    EntityRef ref_at(Slot slot) const { return {scene.bodies[slot].id, scene.bodies[slot].kind}; }

    /// With no kind for one that is gone.
    EntityRef ref_of(EntityId id) const {
        const Slot slot = id == invalid_entity ? no_slot : scene.slot_of(id);
        return slot == no_slot ? EntityRef{id} : ref_at(slot);
    }

    /// Sets the maximums above, and what the scene caches of the rules.
    void measure_kinds();

    /// Brings `sets` up to date. Writes only to the slot's own block.
    void index_flags(Slot slot);

    void set_name(SpawnNameId name, EntityId id) {
        spawn_names.erase(std::exchange(named[name], id));
        if (id != invalid_entity) spawn_names.emplace(id, name);
    }

    void note_shifted(Slot slot) {
        if (rules->uses.each) tick_events.shifted.push_back(slot);
    }

    /// Clamps to the bounds that are constant, and ignores a stat that the kind lacks.
    void set_stat(Slot slot, StatId stat, double value);

    std::span<double> remainders(Slot slot) {
        return {drift_remainders.data() + slot * scene.stat_count, scene.stat_count};
    }
    std::span<const double> remainders(Slot slot) const {
        return {drift_remainders.data() + slot * scene.stat_count, scene.stat_count};
    }

    /// Of an action that the entity is running, or of one that does not vary.
    ActionNumbers numbers_at(Slot slot, ActionId action) const {
        const Action& rule = rules->actions[action];
        return rule.varies ? varying_numbers[slot] : ActionNumbers::of(rule);
    }

    /// How long the running action is performed before it takes effect.
    Ticks duration_at(Slot slot) const {
        const Intent& intent = activities[slot].intent;
        return rules->traits_of(intent.action).uses_smart_object && intent.target_kind != none<KindId>
                   ? rules->kinds[intent.target_kind].use_time
                   : numbers_at(slot, intent.action).duration;
    }

    /// Of its task, or else of its action's duration, from 0 to 1.
    float progress_at(Slot slot) const;

    /// All that the entity knows for certain.
    SelfState self_at(Slot slot) const;

    /// The same for one that may be far and asleep. Its stats may then lie in `buffer`.
    SelfState present_self(Slot slot, std::vector<double>& buffer) const;

    HEARSAY_FIELDS(as_derived(rules), as_derived(terrain), as_derived(limits), as_derived(random),
                   as_derived(cost_meter), as_derived(tick_s), as_derived(max_collision_radius_m),
                   as_derived(max_speed), as_derived(max_far_speed),
                   // Per entity.
                   scene, local_column(entity_flags), as_derived(sets), local_column(as_plain(listed_at)),
                   local_column(activities), local_column(varying_numbers), local_column(move_states),
                   local_column(as_derived(collision_radii)), local_column(as_derived(nearby)), as_derived(broad_phase),
                   local_column(stances), local_column(crowd_states), local_column(as_derived(avoided_steps)),
                   carried_column(cooldowns), local_column(custom_remap(spawned_by)),
                   carried_column(as_tick(spawned_at)), stat_column(drift_remainders),
                   local_column(as_duration(every_delays)), local_column(as_derived(settled_rules)),
                   // Tables.
                   last_id, as_derived(free_slots), as_pending(vacated_slots), still_changes, as_derived(mind_bytes),
                   as_derived(population), as_derived(slots_by_kind), custom_remap(named), as_tick(expiries),
                   custom_remap(respawns), custom_remap(owed_spawns), deferred_spawns, as_derived(spawn_names),
                   as_derived(carried), followers, players, as_derived(player_names), as_tick(avatar_respawns), tasks,
                   relations, ballistics, obstacles, as_sparse(avoided), intents, as_tick(periodic_effects),
                   // Within a tick.
                   as_pending(attempts), as_pending(tick_events), as_pending(problem_reports), as_pending(tick_closed))
};

inline SelfState World::self_at(Slot slot) const {
    const Body& body = scene.bodies[slot];
    const Activity& activity = activities[slot];
    SelfState self{.id = body.id,
                   .kind = body.kind,
                   .action = activity.intent.action,
                   .ordered = activity.ordered,
                   .position = body.position,
                   .home = scene.homes[slot],
                   .stats = scene.stats(slot),
                   .cooldowns = &cooldowns[slot],
                   .task = body.task,
                   .progress = rules->uses.progress ? progress_at(slot) : 0,
                   .heading = body.heading,
                   .velocity = body.velocity};
    if (body.holds != no_slot) {
        self.carried = ref_at(body.holds);
        self.carried_home = scene.homes[body.holds];
    }
    if (body.task != none<TaskId>) self.task_subject = tasks.reservations[slot].subject;
    return self;
}

}  // namespace hearsay
