#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_SIMD
#include <gmock/gmock.h>
#include <stb/stb_image.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "cli/commands.hpp"
#include "cli/commands/check_map.hpp"

namespace hearsay::cli {
namespace {

class MapCommands : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::create_directories(folder_);
        std::ofstream(path("a.map")) << "type octile\nheight 2\nwidth 4\nmap\n.@..\n...W\n";
    }

    void TearDown() override { std::filesystem::remove_all(folder_); }

    std::string path(const std::string& name) const { return folder_ / name; }

    static std::string output_of(const std::vector<std::string>& arguments) {
        testing::internal::CaptureStdout();
        const int status = dispatch(arguments);
        return testing::internal::GetCapturedStdout() + "exit " + std::to_string(status);
    }

private:
    std::filesystem::path folder_ = testing::TempDir() + "hearsay-maps-" + std::to_string(getpid());
};

TEST_F(MapCommands, PathPrintsALineACaseWithTheStartIncluded) {
    std::ofstream(path("a.scen")) << "version 1\n0 a.map 4 2 0 0 2 0 4\n0 a.map 4 2 0 0 1 0 1\n";
    EXPECT_EQ(output_of({"path", path("a.map"), "--scen", path("a.scen"), "--json"}),
              "{\"length\":4.0,\"points\":[[0.5,0.5],[0.5,1.5],[2.5,1.5],[2.5,0.5]]}\n"
              "{\"length\":null,\"points\":[]}\nexit 0");
}

TEST_F(MapCommands, PathSaysWhyThereIsNoneAndNeedsBothEnds) {
    EXPECT_EQ(output_of({"path", path("a.map"), "--from", "0.5,0.5", "--to", "2.5,0.5", "--radius", "0.6"}),
              "no path: the body does not fit at the goal\nexit 0");
    EXPECT_EQ(output_of({"path", path("a.map"), "--from", "0.5,0.5"}), "exit 2");
    EXPECT_EQ(output_of({"path", path("a.map"), "--from", "nan,0", "--to", "1,1"}), "exit 2");
}

TEST_F(MapCommands, CheckCountsAndDrawsTheBlockedTiles) {
    testing::internal::CaptureStdout();
    const int status = check_map({.file = path("a.map")}, {}, true, true, path("a.png"));
    EXPECT_THAT(testing::internal::GetCapturedStdout(),
                testing::StartsWith(R"({"width":4,"height":2,"blocked":2,"objects":0,)"));
    EXPECT_EQ(status, exit_ok);

    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> grey(stbi_load(path("a.png").c_str(), &width, &height, nullptr, 1),
                                                         stbi_image_free);
    ASSERT_TRUE(grey);
    ASSERT_EQ(width, 2 * height);
    std::string drawing;
    for (int tile = 0; tile < 8; ++tile) drawing += "#~."[grey.get()[(tile / 4 * width + tile % 4) * (width / 4)] / 86];
    EXPECT_EQ(drawing, ".#.....~");
}

}  // namespace
}  // namespace hearsay::cli
