// Walks the same bodies to the same goals in Hearsay and in DetourCrowd, on one thread, a tick of each in turn.
#include <CLI/CLI.hpp>
#include <chrono>
#include <cstdio>

#include "bench/crowd/detour_walkers.hpp"
#include "bench/crowd/hearsay_walkers.hpp"

namespace hearsay::crowd_bench {
namespace {

void take_turn(auto& walkers, Measures& measures) {
    const auto start = std::chrono::steady_clock::now();
    walkers.tick();
    measures.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    measures.add_tick(walkers.positions());
}

/// Returns whether every target holds.
bool compare(const Trial& trial) {
    constexpr double times_as_fast = 5;
    HearsayWalkers ours(trial);
    DetourWalkers detour(trial);
    Measures of_ours(trial), of_detour(trial);
    for (int tick = 0; tick < trial.ticks; ++tick) {
        take_turn(ours, of_ours);
        take_turn(detour, of_detour);
    }
    std::printf("%s, %zu walkers, %d ticks\n%-19s%12s%12s\n", trial.name.c_str(), trial.trips.size(), trial.ticks, "",
                "Hearsay", "DetourCrowd");
    bool all_hold = true;
    const auto print = [&](bool holds, const char* name, double our_figure, double their_figure) {
        std::printf("%s %-12s%12.6g%12.6g\n", holds ? "holds " : "MISSED", name, our_figure, their_figure);
        all_hold &= holds;
    };
    const double ratio = of_detour.seconds / of_ours.seconds;
    print(ratio >= times_as_fast, "ms a tick", 1000 * of_ours.seconds / trial.ticks,
          1000 * of_detour.seconds / trial.ticks);
    print(of_ours.overlaps <= of_detour.overlaps, "overlaps", of_ours.overlaps, of_detour.overlaps);
    print(of_ours.reversals <= of_detour.reversals, "reversals", of_ours.reversals, of_detour.reversals);
    print(of_ours.arrivals >= of_detour.arrivals, "arrivals", of_ours.arrivals, of_detour.arrivals);
    std::printf("       %.1f times as fast; the target is %g\n", ratio, times_as_fast);
    return all_hold;
}

int run(int argc, char** argv) {
    CLI::App app("Compares local avoidance with DetourCrowd's.", "./dev bench crowd");
    size_t in_the_open = 10'000, at_gates = 1000;
    uint64_t seed = 1;
    app.add_option("--open", in_the_open, "Walkers on open ground")->check(CLI::Range(100, 100'000));
    app.add_option("--gates", at_gates, "Walkers at gates")->check(CLI::Range(200, 10'000));
    app.add_option("--seed", seed, "Makes other starts and goals");
    CLI11_PARSE(app, argc, argv);
    const bool holds_in_the_open = compare(open_ground(in_the_open, RandomKey(seed)));
    return compare(gates(at_gates, RandomKey(seed))) && holds_in_the_open ? 0 : 1;
}

}  // namespace
}  // namespace hearsay::crowd_bench

int main(int argc, char** argv) try {
    return hearsay::crowd_bench::run(argc, argv);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
