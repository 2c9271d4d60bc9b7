// One program holds every target, and HEARSAY_FUZZ_TARGET picks one. fuzz.py runs it.
#include <array>
#include <cstdlib>
#include <iostream>
#include <map>
#include <random>

#include "fuzz/targets.hpp"

namespace hearsay::fuzz {
namespace {

Target chosen_target() {
    const std::map<std::string, Target> targets{{"messages", try_messages},
                                                {"world", try_world},
                                                {"expression", try_expression},
                                                {"map", try_map},
                                                {"level", try_level}};
    const char* const name = std::getenv("HEARSAY_FUZZ_TARGET");
    if (name != nullptr && targets.contains(name)) return targets.at(name);
    std::cerr << "HEARSAY_FUZZ_TARGET must be messages, world, expression, map or level\n";
    std::exit(2);
}

}  // namespace
}  // namespace hearsay::fuzz

#ifdef HEARSAY_LIBFUZZER

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    static const hearsay::fuzz::Target target = hearsay::fuzz::chosen_target();
    target({reinterpret_cast<const char*>(bytes), size});
    return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t maximum);

/// Mutating bytes seldom turns one number into another that still parses, so some mutations do just that.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t maximum, unsigned seed) {
    constexpr std::array extremes{"0",     "-1",  "0.001", "1e-30",      "1e-45",      "255", "256",  "1000",  "65535",
                                  "65536", "1e7", "1e19",  "2147483647", "4294967295", "1e9", "3e38", "-3e38", "1e308"};
    constexpr const char* digits = "0123456789.";
    std::minstd_rand rng(seed);
    std::string text(reinterpret_cast<const char*>(bytes), size);
    const size_t digit = text.find_first_of("0123456789", rng() % (size + 1));
    if (digit == std::string::npos || rng() % 3 != 0) return LLVMFuzzerMutate(bytes, size, maximum);
    const size_t from = text.find_last_not_of(digits, digit) + 1;
    text.replace(from, text.find_first_not_of(digits, digit) - from, extremes[rng() % extremes.size()]);
    return text.copy(reinterpret_cast<char*>(bytes), maximum);
}

#else

/// Without libFuzzer, tries each file named and prints the verdict.
int main(int count, char** arguments) {
    const hearsay::fuzz::Target target = hearsay::fuzz::chosen_target();
    hearsay::Files files;
    for (int index = 1; index < count; ++index) {
        std::cout << arguments[index] << ": " << std::flush;
        std::cout << (target(files.bytes(arguments[index])) ? "taken\n" : "refused\n");
    }
}

#endif
