#include "cli/control_groups.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace hearsay::cli {
namespace {

class Quota : public testing::Test {
protected:
    void SetUp() override { ASSERT_NE(mkdtemp(root_.data()), nullptr); }
    void TearDown() override { std::filesystem::remove_all(root_); }

    void write(const std::string& path, const std::string& text) const {
        const std::filesystem::path file = std::filesystem::path(root_) / path;
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file) << text;
    }

    std::optional<int> cores() const { return quota_cores(root_); }
    uint64_t mind_bytes() const { return default_mind_bytes(root_); }

private:
    std::string root_ = testing::TempDir() + "quota-XXXXXX";
};

TEST_F(Quota, IsAbsentWithoutALimit) {
    EXPECT_EQ(cores(), std::nullopt);
    write("proc/self/cgroup", "0::/\n");
    write("sys/fs/cgroup/cpu.max", "max 100000\n");
    EXPECT_EQ(cores(), std::nullopt);
}

TEST_F(Quota, RoundsDownButNeverToZero) {
    write("proc/self/cgroup", "0::/\n");
    write("sys/fs/cgroup/cpu.max", "250000 100000\n");
    EXPECT_EQ(cores(), 2);
    write("sys/fs/cgroup/cpu.max", "20000 100000\n");
    EXPECT_EQ(cores(), 1);
}

TEST_F(Quota, IsTheTightestOfTheGroupsAbove) {
    write("proc/self/cgroup", "0::/pod/container\n");
    write("sys/fs/cgroup/pod/cpu.max", "300000 100000\n");
    write("sys/fs/cgroup/pod/container/cpu.max", "800000 100000\n");
    write("sys/fs/cgroup/other/cpu.max", "100000 100000\n");
    EXPECT_EQ(cores(), 3);
}

TEST_F(Quota, IsReadFromVersionOneAlsoWhenTheContainerSeesOnlyItsOwnGroup) {
    write("proc/self/cgroup", "5:cpuset:/docker/abc\n4:cpu,cpuacct:/docker/abc\n");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    EXPECT_EQ(cores(), std::nullopt);
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "400000\n");
    EXPECT_EQ(cores(), 4);
}

TEST_F(Quota, MindsGetAThirdOfTheTightestMemoryLimit) {
    write("proc/self/cgroup", "0::/pod/container\n");
    write("sys/fs/cgroup/pod/container/memory.max", "max\n");
    EXPECT_EQ(mind_bytes(), uint64_t{16} << 30U);
    write("sys/fs/cgroup/pod/memory.max", "3000000\n");
    EXPECT_EQ(mind_bytes(), 1'000'000U);
}

TEST_F(Quota, TheMemoryLimitIsReadFromVersionOne) {
    write("proc/self/cgroup", "4:memory:/docker/abc\n0::/\n");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    EXPECT_EQ(mind_bytes(), uint64_t{16} << 30U);
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "6000000\n");
    EXPECT_EQ(mind_bytes(), 2'000'000U);
}

}  // namespace
}  // namespace hearsay::cli
