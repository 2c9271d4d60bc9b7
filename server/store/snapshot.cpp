#include "store/snapshot.hpp"

#include <algorithm>

#include "core/math/float_mode.hpp"
#include "store/codec/world.hpp"

namespace hearsay::store {
namespace {

constexpr size_t slots_in_part = 512;

template <class Message>
Message& parse_part(const std::string& bytes, google::protobuf::Arena& arena) {
    Message& message = *google::protobuf::Arena::CreateMessage<Message>(&arena);
    if (!message.ParseFromString(bytes)) throw CorruptionError("a part of it cannot be parsed");
    return message;
}

}  // namespace

bool is_between_ticks(const Simulation& simulation) { return simulation.state().is_untouched; }

struct SnapshotCopy::Copy {
    explicit Copy(SimState& source)
        : state(&source), asset(source.asset), world(source.world), think_at(source.think_at) {}

    SimState* state;  ///< Null once the copy is complete.
    WorldAsset asset;
    World world;
    std::vector<Tick> think_at;
    MindCopies minds;
    size_t slots_swept = 0;
    google::protobuf::Arena arena;
    saved::World& rest = *google::protobuf::Arena::CreateMessage<saved::World>(&arena);
};

SnapshotCopy::SnapshotCopy(Simulation& simulation) : copy_(std::make_unique<Copy>(simulation.state())) {
    const FloatModeGuard float_mode;
    SimState& state = simulation.state();
    write_world({state.rules(), tick()}, state, copy_->rest);
    MindCopies& minds = copy_->minds;
    minds.pool = state.mind_pool;
    minds.copies.resize(state.world.entity_flags.size());
    minds.wanted.resize(state.world.entity_flags.size());
    std::ranges::transform(state.world.entity_flags, minds.wanted.begin(),
                           [](EntityFlags entity_flags) { return entity_flags.thinks; });
    state.mind_copies = &minds;
}

SnapshotCopy::~SnapshotCopy() {
    if (!is_whole()) copy_->state->mind_copies = nullptr;
}

void SnapshotCopy::copy_minds(double share) {
    if (is_whole()) return;
    SimState& state = *copy_->state;
    const size_t slots = copy_->world.entity_flags.size();
    const size_t start = copy_->slots_swept;
    const size_t count = std::min(slots - start, static_cast<size_t>(share * static_cast<double>(slots)) + 1);
    state.jobs.for_ranges(count, 256, [&](size_t first, size_t last, size_t /*worker*/) {
        for (size_t slot = start + first; slot < start + last; ++slot) state.will_write_mind(static_cast<Slot>(slot));
    });
    copy_->slots_swept += count;
    if (copy_->slots_swept < slots) return;
    state.mind_copies = nullptr;
    copy_->state = nullptr;
}

bool SnapshotCopy::is_whole() const { return copy_->state == nullptr; }
Tick SnapshotCopy::tick() const { return copy_->world.now(); }
const WorldAsset& SnapshotCopy::asset() const { return copy_->asset; }
size_t SnapshotCopy::parts() const {
    return 1 + (copy_->world.entity_flags.size() + slots_in_part - 1) / slots_in_part;
}

std::string SnapshotCopy::encode(size_t part) const {
    const FloatModeGuard float_mode;
    if (part == 0) return copy_->rest.SerializeAsString();
    const World& world = copy_->world;
    const Encoder encoder{*copy_->asset.rules, tick()};
    // Serialized protobuf messages concatenate, so one message object is reused for every entity.
    std::string bytes;
    saved::Entities one;
    const size_t end = std::min(part * slots_in_part, world.entity_flags.size());
    for (auto slot = static_cast<Slot>((part - 1) * slots_in_part); slot < end; ++slot) {
        if (world.scene.bodies[slot].id == invalid_entity) continue;
        const Mind* mind = copy_->minds.copies[slot].get();
        one.Clear();
        write_entity(encoder, world, slot, mind, mind == nullptr ? never : copy_->think_at[slot], *one.add_entities());
        one.AppendToString(&bytes);
    }
    return bytes;
}

std::unique_ptr<Simulation> restore(WorldAsset asset, size_t parts, const std::function<std::string(size_t)>& part,
                                    std::shared_ptr<const Runtime> runtime) {
    const FloatModeGuard float_mode;
    google::protobuf::Arena arena;
    const auto& world = parse_part<saved::World>(part(0), arena);
    auto state = std::make_unique<SimState>(
        std::move(asset),
        SimulationOptions{.seed = world.seed(), .path_budget = world.path_budget(), .runtime = std::move(runtime)});
    const Decoder decoder(world.names(), state->rules(), state->asset.level->terrain, world.tick());
    read_world(decoder, world, *state);
    state->jobs.for_ranges(parts - 1, 1, [&](size_t first, size_t last, size_t /*worker*/) {
        for (size_t number = first + 1; number <= last; ++number) {
            google::protobuf::Arena room;
            for (const saved::Entity& entity : parse_part<saved::Entities>(part(number), room).entities())
                read_entity(decoder, entity, *state);
        }
    });
    rebuild_derived_state(world, *state);
    return std::make_unique<Simulation>(std::move(state));
}

}  // namespace hearsay::store
