// What an association slot costs in resident memory, and whether a lookup slows down as the slots grow in number.
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>

#include "mind/mind.hpp"
#include "sim/loading/world_asset.hpp"

namespace hearsay {
namespace {

constexpr int agents = 16'384;
constexpr int few_slots = 64, many_slots = 2048;
constexpr double max_bytes_a_slot = 64, max_slowdown = 3;

/// Each actor, and each place, has this many associations, however many slots there are.
constexpr int list_length = 4;

double resident_bytes() {
    double total_pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// Whole minds, with every slot filled.
class Population {
public:
    explicit Population(int slots) : lists_(static_cast<uint32_t>(slots / list_length)) {
        Files files({{"world.yaml", R"(format: 1
map: {size: [9, 9]}
concepts: {a: {half_life: 1h}, b: {half_life: 2h}, c: {half_life: 3h}, d: {half_life: 4h}}
kinds: {sage: {sight: {range: 1}, memory: {associations: )" +
                                        std::to_string(slots) + "}}}"}});
        rules_ = load_asset("world.yaml", files).rules;
        minds_.reserve(agents);
        for (int agent = 0; agent < agents; ++agent)
            fill(minds_.emplace_back(rules_->kinds[KindId{0}], *rules_, &pool_), slots);
    }

    enum class By : uint8_t { concept_name, entity, position };

    /// The least of several rounds, over the first `minds` in a random order.
    double lookup_ns(By by, uint32_t minds) const {
        constexpr int rounds = 5;
        constexpr int lookups = 200'000;
        double minimum = infinity;
        for (int round = 0; round < rounds; ++round) {
            const auto started = std::chrono::steady_clock::now();
            for (int i = 0; i < lookups; ++i)
                if (look_up(by, minds, RandomKey(round).with(i)) == nullptr) throw std::logic_error("a slot is empty");
            minimum = std::min(
                minimum, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - started).count());
        }
        return minimum / lookups;
    }

private:
    static EntityId actor_of(uint32_t list) { return EntityId{1 + RandomKey(list).below(1U << 30U)}; }

    /// Scattered, one to each square of 40 m.
    static Vec2 position_of(uint32_t list) {
        const RandomKey key(list);
        const uint32_t row = list / 23;
        return Vec2{static_cast<float>(list % 23) + key.unit() / 2, static_cast<float>(row) + key.with(1).unit() / 2} *
               40;
    }

    void fill(Mind& mind, int slots) const {
        const CommonKnowledge common;
        for (int slot = 0; slot < slots; ++slot) {
            const uint32_t list = static_cast<uint32_t>(slot) % lists_;
            mind.memory.remember({.actor = actor_of(list),
                                  .stamped = slot,
                                  .concept_id = ConceptId{static_cast<uint16_t>(static_cast<uint32_t>(slot) / lists_)},
                                  .position = Position::on_tiles(position_of(list)),
                                  .strength = 1},
                                 {*rules_, common, rules_->kinds[KindId{0}], mind.sight_params, invalid_entity, slot});
        }
    }

    const Association* look_up(By by, uint32_t minds, RandomKey key) const {
        const Associations& held = minds_[key.below(minds)].memory.associations();
        const ConceptId concept_id{static_cast<uint16_t>(key.bits() % list_length)};
        const uint32_t list = key.with(1).below(lists_);
        if (by == By::concept_name) return held.strongest(concept_id, many_slots, rules_->concepts);
        if (by == By::entity) return held.strongest_of(concept_id, actor_of(list), many_slots, rules_->concepts);
        return held.strongest_near(concept_id, Position::on_tiles(position_of(list)), 3, many_slots, rules_->concepts);
    }

    uint32_t lists_;
    std::shared_ptr<const Rulebook> rules_;
    BlockPool pool_{*std::pmr::new_delete_resource()};
    std::vector<Mind> minds_;
};

bool measure() {
    const Population few(few_slots);
    const double before = resident_bytes();
    const Population many(many_slots);
    const double bytes = (resident_bytes() - before) / agents / many_slots;
    bool met = bytes <= max_bytes_a_slot;
    std::printf("%d minds with %d filled slots: %.1f resident bytes a slot (at most %.0f)\n\n", agents, many_slots,
                bytes, max_bytes_a_slot);

    std::printf("lookup by  in minds  %4d slots  %4d slots  ratio (at most %.0f)\n", few_slots, many_slots,
                max_slowdown);
    using By = Population::By;
    for (const auto& [by, name] :
         {std::pair{By::concept_name, "concept"}, {By::entity, "entity"}, {By::position, "place"}}) {
        for (const uint32_t minds : {1, agents}) {
            const double small_ns = few.lookup_ns(by, minds);
            const double large_ns = many.lookup_ns(by, minds);
            std::printf("%-9s  %8u  %7.1f ns  %7.1f ns  %5.2f\n", name, minds, small_ns, large_ns, large_ns / small_ns);
            met = met && large_ns <= max_slowdown * small_ns;
        }
    }
    return met;
}

}  // namespace
}  // namespace hearsay

int main(int argc, char** /*argv*/) {
    if (argc == 1) return hearsay::measure() ? 0 : 1;
    std::puts("Measures the memory and the lookups of 16,384 full minds. It needs 2 GiB, and has no flags.");
    return 0;
}
