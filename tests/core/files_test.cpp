#include "core/files.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace hearsay {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string text_of(const std::string& bytes) { return Files(FileContents{{"a.txt", bytes}}).text("a.txt"); }

std::string refusal_of(Files files, const std::string& path, const Location& asked_at = {}) {
    try {
        files.text(path, asked_at);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

std::string refusal_of_bytes(const std::string& bytes) {
    return refusal_of(Files(FileContents{{"a.txt", bytes}}), "a.txt");
}

std::string as_utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit / 256 : unit % 256);
        bytes += static_cast<char>(big_endian ? unit % 256 : unit / 256);
    }
    return bytes;
}

TEST(Files, EveryEncodingAndLineEndGivesTheSameText) {
    const std::string clean = "a: é\n\nb: 狼🐺\n";
    EXPECT_EQ(text_of(clean), clean);
    EXPECT_EQ(text_of("\xEF\xBB\xBF" + clean), clean);
    EXPECT_EQ(text_of("a: é\r\n\r\nb: 狼🐺\r\n"), clean);
    EXPECT_EQ(text_of("a: é\r\rb: 狼🐺\r"), clean);
    EXPECT_EQ(text_of("a: é\r\r\n\r\r\nb: 狼🐺\r\r\n"), clean);
    for (const bool big_endian : {false, true}) {
        EXPECT_EQ(text_of(as_utf16(u"\uFEFFa: é\r\n\r\nb: 狼🐺\r\n", big_endian)), clean);
        EXPECT_EQ(text_of(as_utf16(u"a: é\n\nb: 狼🐺\n", big_endian)), clean);
    }
    EXPECT_EQ(text_of(""), "");
}

TEST(Files, WhatIsNotTextIsRefusedAtItsLine) {
    EXPECT_THAT(refusal_of_bytes("a\nbé\0c"s), HasSubstr("a.txt:2:3: error: this is a binary file"));
    EXPECT_THAT(refusal_of_bytes("\x89PNG\r\n"), HasSubstr("a.txt:1:1: error: this is not valid UTF-8"));
    for (const char* bad : {"\xE9 ", "\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE7\x8B"})
        EXPECT_THAT(refusal_of_bytes("a\r\nb\r\n"s + bad), HasSubstr("a.txt:3:1: error: this is not valid UTF-8"));
    EXPECT_THAT(refusal_of_bytes(as_utf16(u"a\nb", false) + "c"), HasSubstr("a.txt:2:2: error: this is not valid"));
    EXPECT_THAT(refusal_of_bytes(as_utf16(u"a\n\xD800!", true)), HasSubstr("a.txt:2:1: error: this is not valid"));
}

TEST(Files, FilesInMemoryNeverFallBackOnTheDisk) {
    EXPECT_THAT(refusal_of(Files(FileContents{}), "CMakeLists.txt", {"world.yaml", 4, 2}),
                HasSubstr("world.yaml:4:2: error: cannot read 'CMakeLists.txt': there is no such file"));
}

TEST(Files, KeepsOnlyWhatWasReadAndQuotesFromIt) {
    Files files(FileContents{{"a", "one\r\ntwo\r\n"}, {"b", "unread"}});
    files.text("a");
    EXPECT_EQ(files.read(), (FileContents{{"a", "one\r\ntwo\r\n"}}));
    std::vector<Diagnostic> found{{{"a", 2}}, {{"a", 9}}, {{"b", 1}}};
    files.quote(found);
    EXPECT_EQ(found[0].source_line, "two");
    EXPECT_EQ(found[1].source_line, "");
    EXPECT_EQ(found[2].source_line, "");
}

TEST(Files, APathIsRelativeToTheFileThatNamesIt) {
    EXPECT_EQ(resolve_relative_path("worlds/wilds/world.yaml", "../maps/./a.tmx"), "worlds/maps/a.tmx");
    EXPECT_EQ(resolve_relative_path("world.yaml", "a.tmx"), "a.tmx");
    EXPECT_EQ(resolve_relative_path("worlds/world.yaml", "/maps/a.tmx"), "/maps/a.tmx");
}

class FilesOnDisk : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::create_directories(folder);
        std::ofstream(folder + "/world.yaml") << "0123456789";
    }
    void TearDown() override { std::filesystem::remove_all(folder); }

    std::string folder = testing::TempDir() + "hearsay_files_" + std::to_string(getpid());
};

TEST_F(FilesOnDisk, TheSizeLimitIsExactAndNamesItsFlag) {
    EXPECT_EQ(Files(Limits{.file_bytes = 10}).text(folder + "/world.yaml"), "0123456789");
    EXPECT_THAT(refusal_of(Files(Limits{.file_bytes = 9}), folder + "/world.yaml"),
                testing::AllOf(HasSubstr("world.yaml:1: error"), HasSubstr("--max-file-bytes")));
}

TEST_F(FilesOnDisk, AFolderOrAPipeIsRefusedWithoutWaiting) {
    ASSERT_EQ(mkfifo((folder + "/pipe").c_str(), 0600), 0);
    EXPECT_THAT(refusal_of(Files(), folder + "/pipe"), HasSubstr("not a regular file"));
    EXPECT_THAT(refusal_of(Files(), folder), HasSubstr("it is a folder"));
}

TEST_F(FilesOnDisk, AMissingFileSuggestsItsNeighbour) {
    EXPECT_THAT(refusal_of(Files(), folder + "/World.yml"), HasSubstr("did you mean 'world.yaml'?"));
}

}  // namespace
}  // namespace hearsay
