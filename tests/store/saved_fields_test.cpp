// Finds the fields of a snapshot in the .proto files, so that a new one is tested without being named here.
#include <gmock/gmock.h>
#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/dynamic_message.h>

#include <filesystem>
#include <fstream>
#include <set>

#include "rules/loader.hpp"
#include "sim/test_world.hpp"
#include "store/codec/zone_transfer_state.hpp"
#include "store/copies.hpp"
#include "store/transfer/transfer.hpp"

namespace hearsay::store {
namespace {

namespace pb = google::protobuf;

/// Fields that hold no state: the names that numbers are read by, and copies that only format 1 is read from.
const std::set<std::string> not_state = {"World.names", "World.players.parked.stats",
                                         "World.players.starting_stats.value", "Entities.entities.body.stats"};

/// Gives a field another value, or in a list its first element. A whole number has the bits of `mask` flipped.
void change_field(pb::Message& message, const pb::FieldDescriptor* field, uint8_t mask) {
    const pb::Reflection& access = *message.GetReflection();
    const auto change = [&](auto get, auto set, auto get_at, auto set_at, auto add, auto other) {
        using Value = decltype((access.*get)(message, field));
        if (!field->is_repeated()) {
            (access.*set)(&message, field, other((access.*get)(message, field)));
        } else if (access.FieldSize(message, field) == 0) {
            (access.*add)(&message, field, other(Value{}));
        } else {
            (access.*set_at)(&message, field, 0, other((access.*get_at)(message, field, 0)));
        }
    };
#define CHANGE(Type, other)                                                                                   \
    return change(&pb::Reflection::Get##Type, &pb::Reflection::Set##Type, &pb::Reflection::GetRepeated##Type, \
                  &pb::Reflection::SetRepeated##Type, &pb::Reflection::Add##Type, [&](auto value) { return other; })
    switch (field->cpp_type()) {
        case pb::FieldDescriptor::CPPTYPE_UINT32:
            CHANGE(UInt32, value ^ mask);
        case pb::FieldDescriptor::CPPTYPE_UINT64:
            CHANGE(UInt64, value ^ mask);
        case pb::FieldDescriptor::CPPTYPE_INT32:
            CHANGE(Int32, value ^ mask);
        case pb::FieldDescriptor::CPPTYPE_INT64:
            CHANGE(Int64, value ^ mask);
        case pb::FieldDescriptor::CPPTYPE_FLOAT:
            CHANGE(Float, value + 0.25F);
        case pb::FieldDescriptor::CPPTYPE_DOUBLE:
            CHANGE(Double, value + 1e-9);
        case pb::FieldDescriptor::CPPTYPE_BOOL:
            CHANGE(Bool, !value);
        case pb::FieldDescriptor::CPPTYPE_STRING:
            CHANGE(String, value + "2");
        default:
            FAIL() << "cannot change " << field->full_name();
    }
#undef CHANGE
}

class SavedFields : public testing::Test {
protected:
    SavedFields() {
        std::ifstream stream(SNAPSHOT_DESCRIPTORS, std::ios::binary);
        pb::FileDescriptorSet files;
        files.ParseFromIstream(&stream);
        for (const pb::FileDescriptorProto& file : files.file()) pool_.BuildFile(file);
        for (const std::string name : {"World", "Entities"}) {
            types_.push_back(pool_.FindMessageTypeByName("hearsay.save.v1." + name));
            list_fields(types_.back(), name);
        }
    }

    /// Changes each field in `unproven` that the simulation's snapshot has, and restores it.
    void try_fields_of(Simulation& simulation) {
        asset_ = &simulation.state().asset;
        saved_ = encode_now(simulation);
        hash_ = simulation.state_hash();
        for (part_ = 0; part_ < saved_.size(); ++part_) {
            const pb::Descriptor* type = types_[part_ == 0 ? 0 : 1];
            root_.reset(factory_.GetPrototype(type)->New());
            ASSERT_TRUE(root_->ParseFromString(saved_[part_]));
            try_message(*root_, type->name());
        }
    }

    /// The paths of the fields that have yet to change the hash.
    std::set<std::string> unproven;

private:
    void list_fields(const pb::Descriptor* type, const std::string& path) {
        for (int index = 0; index < type->field_count(); ++index) {
            const pb::FieldDescriptor* field = type->field(index);
            const std::string inner = path + "." + field->name();
            if (not_state.contains(inner)) continue;
            if (field->message_type() == nullptr) {
                unproven.insert(inner);
            } else {
                list_fields(field->message_type(), inner);
            }
        }
    }

    void try_message(pb::Message& message, const std::string& path) {
        const auto next = unproven.lower_bound(path + ".");
        if (next == unproven.end() || !next->starts_with(path + ".")) return;
        const pb::Reflection& access = *message.GetReflection();
        for (int index = 0; index < message.GetDescriptor()->field_count(); ++index) {
            const pb::FieldDescriptor* field = message.GetDescriptor()->field(index);
            const std::string inner = path + "." + field->name();
            if (field->message_type() == nullptr) {
                if (unproven.contains(inner)) try_field(message, field, inner);
            } else if (field->is_repeated()) {
                for (int row = 0; row < access.FieldSize(message, field); ++row)
                    try_message(*access.MutableRepeatedMessage(&message, field, row), inner);
            } else if (access.HasField(message, field)) {
                try_message(*access.MutableMessage(&message, field), inner);
            }
        }
    }

    void try_field(pb::Message& message, const pb::FieldDescriptor* field, const std::string& path) {
        for (const uint8_t mask : {1, 2, 3, 4, 8, 16}) {
            const std::unique_ptr<pb::Message> changed(message.New());
            changed->CopyFrom(message);
            change_field(*changed, field, mask);
            Parts parts = saved_;
            message.GetReflection()->SwapFields(&message, changed.get(), {field});
            parts[part_] = root_->SerializeAsString();
            message.GetReflection()->SwapFields(&message, changed.get(), {field});
            try {
                const std::unique_ptr<Simulation> restored = restore_all(*asset_, parts);
                if (restored->state_hash() != hash_) {
                    unproven.erase(path);
                } else if (encode_now(*restored) != saved_) {
                    ADD_FAILURE() << path << " is saved, but the hash misses a change to it";
                    unproven.erase(path);
                }
            } catch (const CorruptionError&) {
                // That value is refused. Another may do.
            }
        }
    }

    pb::DescriptorPool pool_;
    pb::DynamicMessageFactory factory_;
    std::vector<const pb::Descriptor*> types_;

    // The snapshot that is being tried.
    const WorldAsset* asset_ = nullptr;
    Parts saved_;
    uint64_t hash_ = 0;
    size_t part_ = 0;
    std::unique_ptr<pb::Message> root_;
};

/// A zone with what no scenario can set up: players who have left, died and crossed, and dealings with other zones.
void set_up_zone(Simulation& zone) {
    const auto apply = [&](const auto& fill) {
        saved::TransferOp op;
        fill(op);
        apply_transfer_op(zone, op);
    };
    apply([](saved::TransferOp& op) { write(ZoneIdentity{"west", 1, 77}, op.mutable_found()); });
    apply([](saved::TransferOp& op) { write(ZoneIdentity{"east", 2, 78}, op.mutable_meet()); });
    apply([](saved::TransferOp& op) { op.mutable_post()->add_outbound_events()->set_name("dawn"); });
    const auto join = [&](const char* name) {
        return zone.apply(command::Join{.player = name, .stats = {{"life", 7}}}).entity;
    };
    for (const auto& [player, other] : {std::pair{"ann", "east"}, {"bo", "east2"}})
        apply_transfer_op(zone, departure_of(zone, zone.scene().slot_of(join(player)), {.zone = other}));
    apply_transfer_op(zone, departure_of(zone, zone.scene().slot_of(zone.find("moth")), {.zone = "north"}));
    zone.apply(command::Order{.entity = join("cy"), .action = "shout"});
    zone.apply(command::Remove{join("di")});
    for (int tick = 0; tick < 3; ++tick) zone.tick();
    zone.apply(command::Leave{"cy"});
    zone.tick();
}

/// A search and a review of paths in progress, which no scenario is large enough to have.
void set_up_path_work(SimState& state) {
    HierarchicalSearch search{.request = {{1.5, 1.5}, {4.5, 4.5}, 0.3F}, .end_search = {2, 1, Vec2{4.5, 4.5}}};
    search.corridor.start({4, 4});
    search.corridor.close({{4, 4}});
    search.path = {search.request.from.flat()};
    state.long_paths.running.push_back({0, search});
    state.world.obstacles.path_review.changes.push_back({{2.5, 2.5}, false, 2});
}

void set_up_mesh_search(SimState& state) {
    HierarchicalSearch search{.request = {{1, 1, 10}, {4, 4, 10}, 0.3F}};
    for (uint64_t key = 0; key < 2; ++key) search.on_mesh.corridor.add({.key = 8 * key, .point = {4, 4, 10}});
    search.request.avoided = {{{3, 3, 10}, 1, 5}};
    search.on_mesh.path = {search.request.from, {2, 2, 10}};
    state.long_paths.running.push_back({0, search});
}

TEST_F(SavedFields, AChangeToAnyOneChangesTheHash) {
    ASSERT_GT(unproven.size(), 200U);
    TestWorld zone(R"(
map: {size: [9, 9]}
stats: {life: {visible: true}}
actions: {shout: {cooldown: 9s}}
tasks: {dine: {role: hero, duration: 1s}, clear: {role: hero, duration: 1s}}
kinds: {hero: {speed: 1, stats: {life: 9}}, moth: {speed: 1}, well: {known: common}}
spawn: [{kind: moth, name: moth}, {kind: well, name: well}]
players: {kind: hero, respawn: 9s})");
    set_up_zone(zone);
    // No scenario has an item task and a second task that it could be changed to.
    zone.state().world.tasks.item_tasks[zone.find("well")] = {};
    zone.state().world.owed_spawns[0] = 5;  // Nor does one have a burst of spawns.
    zone.state().world.deferred_spawns.push({.kind = zone.body("well").kind, .position = {1, 1}, .heading = {1, 0}});
    try_fields_of(zone);

    TestWorld gated(
        "map: {size: [9, 9]}\nkinds: {gate: {blocks: true}, ox: {speed: 1}}\nspawn: [{kind: ox, count: 2}]");
    gated.tick();
    set_up_path_work(gated.state());
    try_fields_of(gated);

    Files yard_files;
    Simulation yard(load_asset("tests/scenarios/level_paths/far_agents_take_links_and_doors.yaml", yard_files), {});
    while (yard.scene().crossings.empty() && yard.scene().tick < 200) yard.tick();
    set_up_mesh_search(yard.state());
    try_fields_of(yard);

    std::set<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator("tests/scenarios"))
        paths.insert(entry.path());
    for (const std::filesystem::path& path : paths) {
        Files files;
        if (unproven.empty() || path.extension() != ".yaml" || !is_scenario_file(path, files)) continue;
        SCOPED_TRACE(path);
        Simulation simulation(load_asset(path, files), {});
        if (simulation.gauges().entities > 30) continue;
        for (int tick = 0; tick < 200 && !unproven.empty(); ++tick) {
            step(simulation);
            if (tick % 10 == 1) try_fields_of(simulation);
        }
    }
    for (const std::string& path : unproven)
        ADD_FAILURE() << path << " is in no scenario, or a change to it is not read";
}

}  // namespace
}  // namespace hearsay::store
