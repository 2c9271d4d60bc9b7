#include "cli/flags/flags.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

namespace hearsay::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Parsed {
    std::vector<std::string> files;
    int sample_count = 7;
    bool sample_switch = false;
    std::string error;
};

Parsed parse_sample(std::vector<std::string> arguments) {
    Parsed parsed;
    Flags flags("sample", "", std::move(arguments));
    flags.list("SAMPLE_FILE", "", parsed.files, "").required();
    flags.count("--sample-count", parsed.sample_count, "", 1, 100);
    flags.toggle("--sample-switch", parsed.sample_switch, "");
    try {
        flags.parse();
    } catch (const UsageError& error) {
        parsed.error = error.what();
    }
    return parsed;
}

class FlagParsing : public testing::Test {
protected:
    void TearDown() override {
        unsetenv("HEARSAY_SAMPLE_COUNT");
        unsetenv("HEARSAY_SAMPLE_SWITCH");
    }
};

TEST_F(FlagParsing, FlagsAndArgumentsComeInAnyOrder) {
    const Parsed parsed = parse_sample({"a", "--sample-switch", "b", "--sample-count=9", "c"});
    EXPECT_EQ(parsed.error, "");
    EXPECT_THAT(parsed.files, ElementsAre("a", "b", "c"));
    EXPECT_EQ(parsed.sample_count, 9);
    EXPECT_TRUE(parsed.sample_switch);
}

TEST_F(FlagParsing, AnArgumentIsTakenAsItIsWritten) {
    EXPECT_THAT(parse_sample({"--", "-odd", "a,b", "a b"}).files, ElementsAre("-odd", "a,b", "a b"));
}

TEST_F(FlagParsing, TheCommandLineBeatsTheEnvironmentWhichBeatsTheDefault) {
    EXPECT_EQ(parse_sample({"a"}).sample_count, 7);
    setenv("HEARSAY_SAMPLE_COUNT", "8", 1);
    EXPECT_EQ(parse_sample({"a"}).sample_count, 8);
    EXPECT_EQ(parse_sample({"a", "--sample-count", "9"}).sample_count, 9);
    setenv("HEARSAY_SAMPLE_COUNT", "", 1);
    EXPECT_EQ(parse_sample({"a"}).sample_count, 7);
}

TEST_F(FlagParsing, TheEnvironmentTurnsASwitchOnOrOff) {
    for (const auto& [word, meaning] : {std::pair{"1", true}, {"True", true}, {"0", false}, {"off", false}}) {
        setenv("HEARSAY_SAMPLE_SWITCH", word, 1);
        EXPECT_EQ(parse_sample({"a"}).sample_switch, meaning) << word;
    }
    setenv("HEARSAY_SAMPLE_SWITCH", "maybe", 1);
    EXPECT_EQ(parse_sample({"a"}).error, "HEARSAY_SAMPLE_SWITCH is 'maybe': expected true or false");
}

TEST_F(FlagParsing, ANumberIsPlainDecimalWithinItsBounds) {
    EXPECT_EQ(parse_sample({"a", "--sample-count", "010"}).sample_count, 10);
    for (const char* bad : {"0", "101", "-1", "1.5", "5x", "0x10", "", "99999999999999999999999"})
        EXPECT_THAT(parse_sample({"a", "--sample-count", bad}).error, HasSubstr("whole number from 1 to 100")) << bad;
}

TEST_F(FlagParsing, MistakesAreNamed) {
    EXPECT_EQ(parse_sample({}).error, "SAMPLE_FILE is required");
    EXPECT_THAT(parse_sample({"a", "--sample-cuont=3"}).error, HasSubstr("did you mean '--sample-count'"));
    EXPECT_THAT(parse_sample({"a", "--sample-count"}).error, HasSubstr("--sample-count"));
    EXPECT_THAT(parse_sample({"a", "--sample-count=1", "--sample-count=2"}).error, HasSubstr("--sample-count"));
}

}  // namespace
}  // namespace hearsay::cli
