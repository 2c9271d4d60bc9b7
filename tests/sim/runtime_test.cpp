#include <malloc.h>

#include <atomic>
#include <cfenv>
#include <thread>

#include "sim/busy_world.hpp"
#include "steering/pasture.hpp"

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

#ifdef __SANITIZE_ADDRESS__
extern "C" size_t __sanitizer_get_current_allocated_bytes();  // NOLINT(readability-identifier-naming)
#endif

namespace hearsay {
namespace {

int64_t heap_bytes_in_use() {
#ifdef __SANITIZE_ADDRESS__
    return static_cast<int64_t>(__sanitizer_get_current_allocated_bytes());
#else
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<int64_t>(heap.uordblks + heap.hblkhd);
#endif
}

class CountingAllocator final : public std::pmr::memory_resource {
public:
    std::atomic<size_t> bytes_held = 0, huge_page_chunks = 0;

private:
    void* do_allocate(size_t bytes, size_t alignment) override {
        bytes_held += bytes;
        huge_page_chunks += alignment == size_t{2} << 20U ? 1 : 0;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, size_t bytes, size_t alignment) override {
        bytes_held -= bytes;
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

// Each of these three has 20 agents.

WorldAsset small_tile_asset() {
    return asset_of(replaced(replaced(busy_world, "count: 270", "count: 16"), "count: 30", "count: 3"));
}

WorldAsset small_mesh_asset() {
    // A yard with a wall across its middle, and a ramp at its east side.
    const std::string level = R"(v 0 0 0
v 20 0 0
v 20 20 0
v 0 20 0
v 10 4 0
v 10 16 0
v 10 16 3
v 10 4 3
v 28 0 3
v 28 20 3
f 1 2 3 4
f 5 6 7 8
f 2 9 10 3)";
    Files files({{"level.obj", level}, {"world.yaml", R"(format: 1
map: {file: level.obj, up: z}
behaviors:
  roam:
    visit: {do: move, target: post, consider: [{input: random()}], weight: 2, commit: 1s, cooldown: 500ms}
    stroll: {do: wander}
kinds:
  roamer: {radius: 0.25, speed: 4, sight: {range: 4}, behavior: roam}
  post: {known: common}
spawn: [{kind: post, count: 6}, {kind: roamer, count: 20}])"}});
    return load_asset("world.yaml", files);
}

WorldAsset small_steering_asset() {
    SteeringNets nets({});
    TestRandom rng(1);
    for (Mlp& skill : nets.skills) std::ranges::generate(skill.weights, [&] { return rng.between(-0.5F, 0.5F); });
    return pasture_of(pasture_rules + R"(map: {size: [20, 20]}
spawn: [{kind: sheep, count: 20}, {kind: plant, count: 15, respawn: 1s}, {kind: wolf, count: 1}])",
                      nets);
}

constexpr int ticks_to_run = 30;

uint64_t hash_after_running(const WorldAsset& asset, const SimulationOptions& options) {
    Simulation world(asset, options);
    for (int tick = 0; tick < ticks_to_run; ++tick) world.tick();
    return world.state_hash();
}

using Worlds = std::vector<std::unique_ptr<Simulation>>;

/// Each of four threads makes its share of the worlds, and then ticks them in turn. A world's seed is its index.
Worlds run_on_host_threads(const WorldAsset& asset, const std::shared_ptr<const Runtime>& runtime, size_t count) {
    constexpr size_t host_threads = 4;
    Worlds worlds(count);
    std::vector<std::jthread> threads(host_threads);
    for (size_t first = 0; first < host_threads; ++first) {
        threads[first] = std::jthread([&, first] {
            for (size_t at = first; at < count; at += host_threads)
                worlds[at] = std::make_unique<Simulation>(asset, SimulationOptions{.seed = at, .runtime = runtime});
            for (int tick = 0; tick < ticks_to_run; ++tick)
                for (size_t at = first; at < count; at += host_threads) worlds[at]->tick();
        });
    }
    threads.clear();
    return worlds;
}

void expect_small_worlds_to_share_a_runtime(const WorldAsset& asset) {
    constexpr int64_t count = 200;
    std::vector<uint64_t> alone(count);
    for (size_t seed = 0; seed < alone.size(); ++seed) alone[seed] = hash_after_running(asset, {.seed = seed});
    EXPECT_NE(alone[0], alone[1]);

    CountingAllocator allocator;
    const auto runtime = std::make_shared<const Runtime>(3, allocator);
    const int64_t before = heap_bytes_in_use();
    Worlds worlds = run_on_host_threads(asset, runtime, count);
    for (size_t at = 0; at < worlds.size(); ++at) EXPECT_EQ(worlds[at]->state_hash(), alone[at]) << at;

    runtime->trim();
    const int64_t held = heap_bytes_in_use() - before;
    testing::Test::RecordProperty("bytes_a_world", std::to_string(held / count));
    EXPECT_GT(allocator.bytes_held, count * sizeof(Mind));
    EXPECT_GT(held, allocator.bytes_held);
    EXPECT_LT(held / count, 256 * 1024);

    worlds.clear();
    EXPECT_EQ(allocator.bytes_held, 0);
    // The allowance is for the freed blocks that malloc caches for each thread, and counts as in use.
    EXPECT_LT(heap_bytes_in_use() - before, held / 40);
}

TEST(Runtime, TwoHundredTileWorldsRunAsEachDoesAloneAndGiveTheirMemoryBack) {
    expect_small_worlds_to_share_a_runtime(small_tile_asset());
}

TEST(Runtime, TwoHundredMeshWorldsRunAsEachDoesAloneAndGiveTheirMemoryBack) {
    expect_small_worlds_to_share_a_runtime(small_mesh_asset());
}

TEST(Runtime, TwoHundredSteeringWorldsRunAsEachDoesAloneAndGiveTheirMemoryBack) {
    expect_small_worlds_to_share_a_runtime(small_steering_asset());
}

TEST(Runtime, WorldsWithParallelPhasesMayBeSteppedOnTheRuntimesOwnThreads) {
    const std::array assets = {asset_of(busy_world), small_mesh_asset(), small_steering_asset()};
    const auto runtime = std::make_shared<const Runtime>(4);
    std::vector<uint64_t> together(12);
    runtime->jobs().for_ranges(together.size(), 1, [&](size_t first, size_t last, size_t /*worker*/) {
        for (size_t at = first; at < last; ++at)
            together[at] = hash_after_running(assets[at % assets.size()], {.seed = at, .runtime = runtime});
    });
    for (size_t at = 0; at < together.size(); ++at)
        EXPECT_EQ(together[at], hash_after_running(assets[at % assets.size()], {.seed = at})) << at;
}

TEST(Runtime, ANestedLeaseGetsItsOwnScratchAndAReturnedOneIsReused) {
    ScratchPool<int> pool;
    const auto outer = pool.borrow();
    const int* inner = &*pool.borrow();
    EXPECT_NE(inner, &*outer);
    *pool.borrow() = 7;
    EXPECT_EQ(*pool.borrow(), 7);
}

TEST(Runtime, ALargeWorldAsksForHugePagesAndGivesThemBack) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the sanitizer sees each block by itself";
#endif
    CountingAllocator allocator;
    const auto runtime = std::make_shared<const Runtime>(1, allocator);
    hash_after_running(small_tile_asset(), {.runtime = runtime});
    EXPECT_EQ(allocator.huge_page_chunks, 0);
    const auto crowd = replaced(busy_world, "count: 270", "count: 2000");
    EXPECT_GT(Simulation(asset_of(crowd), {.runtime = runtime}).gauges().agents, 2000);
    EXPECT_GT(allocator.huge_page_chunks, 0);
    EXPECT_EQ(allocator.bytes_held, 0);
}

/// Rounding, traps, and on x86 all of the SSE control register but its exception flags.
std::array<int, 3> float_mode_now() {
    int control = 0;
#ifdef __x86_64__
    control = static_cast<int>(_mm_getcsr() & ~static_cast<unsigned>(_MM_EXCEPT_MASK));
#endif
    return {std::fegetround(), fegetexcept(), control};
}

void set_an_engines_float_mode() {
    std::fesetround(FE_UPWARD);
    std::feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW);
#ifdef __x86_64__
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
    _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
#endif
}

/// The hash, and what some queries answer, after loading, commands, ticks and a reload.
auto use_as_a_host_would() {
    Simulation world(asset_of(busy_world), {.threads = 3});
    const EntityId avatar = world.apply(command::Join{"ann"}).entity;
    const command::Step step{avatar, {0.3F, 0.7F}};
    for (int tick = 0; tick < ticks_to_run; ++tick) {
        if (tick == 15) world.reload(asset_of(replaced(busy_world, "half_life: 4s", "half_life: 9s")));
        world.apply(step);
        world.tick();
    }
    std::vector<float> answers;
    for (const why::Holder& holder : world.holders(world.rules().concepts.find("biter")))
        answers.push_back(holder.strength);
    const std::optional<why::MindPicture> view = world.debug_view(world.find("red"));
    for (const why::Level& level : view->explanation.levels)
        for (const why::OptionScore& option : level.options) answers.push_back(option.score);
    return std::pair{world.state_hash(), answers};
}

TEST(Runtime, AHostsFloatingPointModeChangesNothingAndIsRestored) {
    const auto expected = use_as_a_host_would();
    std::remove_const_t<decltype(expected)> found;
    std::array<int, 3> before{};
    std::array<int, 3> after{};
    std::jthread([&] {
        set_an_engines_float_mode();
        before = float_mode_now();
        found = use_as_a_host_would();
        after = float_mode_now();
    }).join();
    EXPECT_EQ(found, expected);
    EXPECT_EQ(after, before);
    EXPECT_NE(before, float_mode_now());
}

}  // namespace
}  // namespace hearsay
