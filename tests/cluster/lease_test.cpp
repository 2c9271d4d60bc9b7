#include "cluster/lease.hpp"

#include <gtest/gtest.h>
#include <map>
#include <memory>
#include <set>

#include "cluster/zone_options.hpp"
#include "sim/zone_transfer_state.hpp"
#include "space/sample_terrain.hpp"

namespace hearsay::cluster {
namespace {

constexpr double term_s = 10;

class FakeKeyValueStore : public KeyValueStore {
public:
    Entry get(const std::string& key) override {
        on_the_wire();
        const Entry entry = entries[key];
        on_the_wire();
        return entry;
    }

    bool swap(const std::string& key, const std::string& value, uint64_t revision) override {
        on_the_wire();
        const bool fits = entries[key].revision == revision;
        if (fits) entries[key] = {value, revision + 1};
        on_the_wire();
        return fits;
    }

    std::map<std::string, Entry> entries;
    std::function<void()> on_the_wire = [] {};  ///< May take time, or throw.
};

class Leases : public testing::Test {
protected:
    Lease candidate(const std::string& holder, bool is_new = false, double term = term_s) {
        return {"west", holder, term, is_new, [this] { return now_s; }};
    }

    double now_s = 0;
    FakeKeyValueStore kv_store;
};

TEST_F(Leases, ANewWorldStartsAtOnceAndASuccessorWaitsOutTheHoldersOwnTerm) {
    Lease first = candidate("a", true);
    Lease second = candidate("b", false, 1);
    EXPECT_EQ(first.renew(kv_store), Lease::Status::held);
    EXPECT_EQ(second.renew(kv_store), Lease::Status::waiting);
    now_s = 9.9;
    EXPECT_EQ(second.renew(kv_store), Lease::Status::waiting);
    now_s = 10;
    EXPECT_EQ(second.renew(kv_store), Lease::Status::held);
    EXPECT_EQ(first.renew(kv_store), Lease::Status::lost);
}

TEST_F(Leases, OneThatIsGivenUpIsTakenAtOnce) {
    Lease first = candidate("a", true);
    first.renew(kv_store);
    first.release(kv_store);
    EXPECT_LT(first.good_until_s(), now_s);
    EXPECT_EQ(candidate("b").renew(kv_store), Lease::Status::held);
}

TEST_F(Leases, AfterAWipeTheHolderGoesOnAndAnyOtherWaits) {
    Lease first = candidate("a", true);
    first.renew(kv_store);
    kv_store.entries.clear();
    EXPECT_EQ(candidate("b").renew(kv_store), Lease::Status::waiting);
    EXPECT_EQ(first.renew(kv_store), Lease::Status::held);
}

TEST_F(Leases, NoTwoProcessesEverRunAtOnceWhateverIsDelayedLostOrWiped) {
    size_t takeovers = 0;
    for (uint64_t seed = 1; seed <= 200; ++seed) {
        TestRandom rng(seed);
        kv_store.entries.clear();
        kv_store.on_the_wire = [&] {
            now_s += rng.below(20) == 0 ? rng.below(12) : 0.01;
            if (rng.below(15) == 0) throw BrokerError("lost");
        };
        std::vector<Lease> processes{candidate("0"), candidate("1"), candidate("2")};
        size_t cut_off = 0;
        size_t last_holder = 0;
        for (int step = 0; step < 400; ++step) {
            now_s += 0.3;
            const auto turn = static_cast<size_t>(rng.below(3));
            if (rng.below(40) == 0) cut_off = turn;
            if (rng.below(100) == 0) {
                kv_store.entries.clear();
                for (Lease& process : processes) process.watch_afresh();  // Their connections end with the broker.
            }
            try {
                if (turn != cut_off && processes[turn].renew(kv_store) == Lease::Status::lost)
                    processes[turn] = candidate("p" + std::to_string(step));
            } catch (const BrokerError&) {
                processes[turn].watch_afresh();
            }
            const auto runs = [&](const Lease& process) { return now_s < process.good_until_s(); };
            ASSERT_LE(std::ranges::count_if(processes, runs), 1) << "seed " << seed << ", step " << step;
            if (runs(processes[turn]) && std::exchange(last_holder, turn) != turn) ++takeovers;
        }
    }
    EXPECT_GT(takeovers, 200);
}

TEST(ZoneNumbers, ThoseOfAStatefulSetDifferAndKeepIdsBelowTwoToThe53) {
    std::set<uint32_t> numbers;
    for (int ordinal = 0; ordinal < 1000; ++ordinal)
        numbers.insert(default_zone_number("z-" + std::to_string(ordinal)));
    EXPECT_EQ(numbers.size(), 1000);
    EXPECT_GE(*numbers.begin(), 1);
    EXPECT_LT(uint64_t{*numbers.rbegin()} << id_counter_bits, uint64_t{1} << 53U);
}

TEST(BrokerUrls, AreShownWithoutTheirSecrets) {
    EXPECT_EQ(without_secrets("nats://a:4222"), "nats://a:4222");
    EXPECT_EQ(without_secrets("nats://ann:p@ss,word@a:4222"), "a:4222");
    EXPECT_EQ(without_secrets("nats://token@a:1,nats://token@b:2"), "b:2");
}

}  // namespace
}  // namespace hearsay::cluster
