#include "steering/pasture.hpp"

namespace hearsay {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string bare_pasture = pasture_rules + "map: {size: [20, 20]}\n";

uint64_t digest_read_from(const std::string& text) {
    return pasture_of(bare_pasture, text).digests->at("nets of sheep");
}

std::string refusal_of_net(const std::string& text) {
    return refusal_of([&] { pasture_of(bare_pasture, text); });
}

TEST(NetFile, ReadsBackTheSameBitsHoweverItWasSaved) {
    const SteeringNets nets = random_nets(1);
    const std::string text = format_net_file(nets, "a remark\nof two lines");
    std::string utf16 = "\xff\xfe";
    for (const char letter : text) utf16 += {letter, '\0'};
    for (const std::string& saved : {text, "\xef\xbb\xbf" + text, replaced(text, "\n", "\r\n"), utf16,
                                     "\n" + replaced(text, "\n", " \t\n\n"), text.substr(0, text.size() - 1)})
        EXPECT_EQ(digest_read_from(saved), digest_of(nets));
    EXPECT_NE(digest_of(random_nets(2)), digest_of(nets));
}

TEST(NetFile, OneThatIsCutAnywhereIsRefusedAsCutShort) {
    const std::string text = format_net_file(random_nets(1), "");
    for (size_t size = 12; size < text.size() - 1;
         size += size < 110 || size > text.size() - 900 ? 1 + size / 2000 : 797)
        ASSERT_THAT(refusal_of_net(text.substr(0, size)), AllOf(HasSubstr("sheep.net:"), HasSubstr("cut short")))
            << size;
    EXPECT_THAT(refusal_of_net(text.substr(0, text.size() - 2)), HasSubstr("cut short"));
}

TEST(NetFile, OneForOtherRaysIsRefusedWithBothAndTheCommandThatMendsIt) {
    for (const char* rays : {"count: 8", "fov: 100", "offset: 50", "range: 12"})
        EXPECT_THAT(refusal_of([&] { pasture_of(replaced(bare_pasture, "count: 9", rays), random_nets(1)); }),
                    AllOf(HasSubstr("world.yaml:18:"), HasSubstr("fov 90 offset 45 count 9 range 10"),
                          HasSubstr(replaced(rays, ":", "")), HasSubstr("--kind sheep --out sheep.net")));
}

TEST(NetFile, DamageIsNamedWithItsLocation) {
    const std::string text = format_net_file(SteeringNets({}), "");
    EXPECT_THAT(refusal_of_net(""), HasSubstr("not a net file"));
    EXPECT_THAT(refusal_of_net(bare_pasture), HasSubstr("not a net file"));
    EXPECT_THAT(refusal_of_net(replaced(text, "net 1", "net 2")), HasSubstr("of version 2"));
    EXPECT_THAT(refusal_of_net(replaced(text, "hidden 8", "hidden 999999999")), HasSubstr("expected '8'"));
    EXPECT_THAT(refusal_of_net(text + text), HasSubstr("follows 'end'"));
    for (const char* weight : {"nan", "inf", "1e30", "1,5"})
        EXPECT_THAT(refusal_of_net(replaced(text, "outputs 2\n0 0", "outputs 2\n0 " + std::string(weight))),
                    AllOf(HasSubstr("sheep.net:5:3"), HasSubstr("expected a number")));
}

TEST(NetFile, AMissingOneIsReportedWhereTheWorldNamesIt) {
    EXPECT_THAT(refusal_of([] { pasture_of(replaced(bare_pasture, "sheep.net", "goat.net"), ""); }),
                AllOf(HasSubstr("world.yaml:18:"), HasSubstr("no such file"), HasSubstr("hearsay train")));
}

}  // namespace
}  // namespace hearsay
