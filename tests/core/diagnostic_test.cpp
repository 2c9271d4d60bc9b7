#include "core/text/diagnostic.hpp"

#include <gmock/gmock.h>

#include "core/text/user_text.hpp"

namespace hearsay {
namespace {

TEST(Diagnostic, SaysWhereAndUnderlinesByCharacter) {
    const Diagnostic found{{"wolves.yaml", 31, 8, 4}, "no such thing", Severity::warning, "  été: pray, x"};
    EXPECT_EQ(describe(found),
              "wolves.yaml:31:8: warning: no such thing\n"
              "   31 |   été: pray, x\n"
              "      |        ^~~~");
}

TEST(Diagnostic, LeavesOutWhatIsUnknown) {
    EXPECT_EQ(describe({{}, "bad"}), "error: bad");
    EXPECT_EQ(describe({{"a"}, "bad"}), "a: error: bad");
    EXPECT_STREQ(InputError({{{"a", 1}, "one"}, {{"a", 2, 3}, "two"}}).what(), "a:1: error: one\na:2:3: error: two");
}

TEST(Diagnostic, ShowsOnlyTheNearPartOfALongLine) {
    const std::string line = std::string(5000, 'a') + "HERE" + std::string(5000, 'b');
    const std::string text = describe({{"f", 1, 5001, 4}, "bad", Severity::error, line});
    EXPECT_LT(text.size(), 500U);
    EXPECT_EQ(text.find("HERE") - text.find('\n'), text.find("^~~~") - text.rfind('\n'));
}

TEST(Diagnostic, AUsersTextCannotDriveTheTerminalOrForgeALine) {
    EXPECT_EQ(describe({{"a\nb", 1}, "\x1b[2J", Severity::error, "\x07"}), "a\\nb:1: error: \\x1b[2J\n    1 | \\x07");
    EXPECT_EQ(printable("狼\xFF\xC2\x9B"), "狼\\xff\\xc2\\x9b");
    EXPECT_EQ(printable(std::string(199, 'a') + "狼狼"), std::string(199, 'a') + "狼...");
}

TEST(Spelling, SuggestsTheNearestNameAndNothingFarFetched) {
    const std::vector<std::string> known{"prey", "predator", "half_life", "x"};
    EXPECT_EQ(suggestion("pray", known), "; did you mean 'prey'?");
    EXPECT_EQ(suggestion("rpey", known), "; did you mean 'prey'?");
    EXPECT_EQ(suggestion("PREY", known), "; did you mean 'prey'?");
    EXPECT_EQ(suggestion("Half-Life", known), "; did you mean 'half_life'?");
    EXPECT_EQ(suggestion("preditors", known), "; did you mean 'predator'?");
    EXPECT_EQ(suggestion("wolf", known), "");
    EXPECT_EQ(suggestion("q", known), "");
}

}  // namespace
}  // namespace hearsay
