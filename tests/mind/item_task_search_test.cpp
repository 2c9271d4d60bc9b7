#include "mind/evaluation/task_knowledge.hpp"
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

/// An agent's memory, and how many items it was asked about.
struct CountedKnowledge final : TaskKnowledge {
    explicit CountedKnowledge(Beliefs& beliefs) : memory(beliefs) {}

    BelievedEntity recall(EntityId id) const override {
        ++recalls;
        return memory.recall(id);
    }
    bool may_know_any(const KindSet& kinds, const std::function<bool(EntityId)>& test) const override {
        return memory.may_know_any(kinds, test);
    }
    BelievedEntity nearest(LabelId label) const override { return memory.nearest(label); }
    bool is_ignoring(EntityId subject) const override { return memory.is_ignoring(subject); }

    MemoryTaskKnowledge memory;
    mutable int recalls = 0;
};

TEST(ItemTaskSearch, AWorkerIsNotAskedAboutItemsThatItNeverSaw) {
    for (const int mugs : {20, 200}) {
        // The maid sees one mug, which is where it belongs.
        TestWorld world(replaced(R"(
map: {size: [100, 100]}
tasks: {tidy: {role: maid, type: return, items: mug}}
behaviors: {life: {job: {do: work}}}
kinds:
  maid: {speed: 1, sight: {range: 3, angle: 360}, behavior: life}
  mug: {portable: true}
spawn:
  - {kind: maid, name: ann, at: [2, 2]}
  - {kind: mug, name: near, at: [3, 2]}
  - {kind: mug, count: MUGS, area: [20, 20, 99, 99]}
)",
                                 "MUGS", std::to_string(mugs)));
        world.run(1);
        const World& truth = world.state().world;
        const SelfState self = truth.self_at(world.scene().slot_of(world.find("ann")));
        WorkerScratch scratch;
        const ThinkContext context = world.state().think_context(scratch);
        Beliefs beliefs(world.mind("ann"), self, context, Beliefs::Use::inspection);
        const CountedKnowledge knowledge(beliefs);
        const TaskQuery query{world.rules(), *truth.terrain, self, knowledge, scratch.think.task_search,
                              context.random};

        TaskBoard board;
        const auto post = [&](const Body& mug) {
            board.item_tasks[mug.id] = {.where = region_point_at(mug.position, *truth.terrain),
                                        .seen_at = truth.now() + 1};
        };
        for (const Body& body : world.living())
            if (body.position.x >= 20) post(body);
        board.index(world.rules(), *truth.terrain);
        EXPECT_FALSE(find_task(board, query).has_value());
        EXPECT_EQ(knowledge.recalls, 0);

        post(world.body("near"));
        board.index(world.rules(), *truth.terrain);
        EXPECT_EQ(find_task(board, query).value_or(TaskMatch{}).subject, world.find("near"));
    }
}

}  // namespace
}  // namespace hearsay
