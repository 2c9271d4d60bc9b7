#include <gmock/gmock.h>

#include <random>

#include "rules/sample_worlds.hpp"

namespace hearsay {
namespace {

const std::string table_rules = "stats: {life: , maxMana: }\nkinds: {mob: {sight: {range: 5}}}\n";

FileContents world_with_table(const std::string& as, const std::string& table) {
    FileContents contents = world_of(table_rules + "include: [{file: t.csv, as: " + as + "}]");
    contents["t.csv"] = table;
    return contents;
}

Digests digests_with_table(const std::string& as, const std::string& table) {
    return load_files(world_with_table(as, table)).digests;
}

std::string as_utf16(const std::string& ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : ascii) bytes += {letter, '\0'};
    return bytes;
}

TEST(Tables, SayWhatTheSameYamlSays) {
    const Digests kinds = digests_with_table("kinds",
                                             "name,extends,speed,stats.life,sight.range,tags,# Notes,on_death\n"
                                             "orc,mob,2.5,30,,\"green, big\",any text,\n"
                                             "#imp,mob\n"
                                             "ogre,orc,\"if(me.life < 9, 1, 2)\",,12,,,[me.life = 0]\n");
    const Digests written = load_files(world_of(R"(stats: {life: , maxMana: }
kinds:
  mob: {sight: {range: 5}}
  orc: {extends: mob, speed: 2.5, stats: {life: 30}, tags: [green, big]}
  ogre: {extends: orc, speed: 'if(me.life < 9, 1, 2)', sight: {range: 12}, on_death: [me.life = 0]})"))
                                .digests;
    EXPECT_EQ(kinds, written);
    EXPECT_EQ(digests_with_table("spawn", "kind,name,count,area,x,y\nmob,boss,,,1.5,2\nmob,,3,\"[0, 0, 4, 4]\",,"),
              load_files(
                  world_of(table_rules +
                           "spawn: [{kind: mob, name: boss, at: [1.5, 2]}, {kind: mob, count: 3, area: [0, 0, 4, 4]}]"))
                  .digests);
}

TEST(Tables, GiveOneWorldHoweverTheyAreSaved) {
    const std::vector<std::vector<std::string>> rows{{"name", "speed", "stats.maxMana", "think_rate", "lifetime"},
                                                     {"orc", "2.5", "1200", "", "1.5min"},
                                                     {"imp", "1.125", "-0.5", "", ""}};
    const Digests clean =
        digests_with_table("kinds", "name,speed,stats.maxMana,lifetime\norc,2.5,1200,1.5min\nimp,1.125,-0.5,");
    std::mt19937 random(7);
    const auto coin = [&] { return random() % 2 == 0; };
    for (int round = 0; round < 300; ++round) {
        const std::string separator(1, ",;\t"[random() % 3]), line_end = coin() ? "\r\n" : "\n";
        const bool commas = coin(), quotes = coin(), capitals = coin(), grouped = coin(), wider = coin();
        std::string table = coin() ? "Monsters, by name; 5\" tall" + line_end + repeated(separator, 4) + line_end : "";
        for (const std::vector<std::string>& row : rows) {
            for (std::string cell : row) {
                if (&row == rows.data()) {
                    if (capitals) std::ranges::transform(cell, cell.begin(), ::toupper);
                    if (coin()) std::ranges::replace(cell, '_', ' ');
                } else if (cell == "1200" && grouped) {
                    cell = commas ? "1.200" : "1,200";
                } else if (commas) {
                    std::ranges::replace(cell, '.', ',');
                }
                table += (quotes || cell.find(separator) != std::string::npos ? '"' + cell + '"'
                          : coin()                                            ? cell
                                                                              : " " + cell + " ") +
                         separator;
            }
            if (!wider) table.pop_back();
            table += line_end + (coin() ? "" : repeated(separator, coin() ? 4 : 0) + line_end);
        }
        SCOPED_TRACE(table);
        ASSERT_EQ(digests_with_table("kinds", coin()   ? table
                                              : coin() ? "\xEF\xBB\xBF" + table
                                                       : as_utf16(table)),
                  clean);
    }
}

TEST(Tables, AreRefusedAtTheRowAndColumn) {
    const std::vector<std::array<std::string, 3>> cases{
        {"kinds", "name;speed\norc;1,250", "t.csv:2:5: '1,250' in the column 'speed' could be 1250 or 1.250"},
        {"kinds", "name\tspeed\norc\t1.250", "t.csv:2:5: '1.250' in the column 'speed' could be 1.250 or 1250"},
        {"kinds", "name,speed\norc,1,5", "t.csv:2:7: '5' is under no column's name"},
        {"kinds", "name;radius\norc;-1,5", "t.csv:2:5: 'radius' must be a number from"},
        {"kinds", "name,Sped\norc,1", "t.csv:1:6: the column 'Sped' is unknown; did you mean 'speed'?"},
        {"kinds", "name,Life\norc,1", "t.csv:1:6: the column 'Life' is unknown; did you mean 'stats.life'?"},
        {"kinds", "name,stats.lief\norc,1", "t.csv:1:6: the column 'stats.lief' is unknown"},
        {"kinds", "name,speed,Speed\norc,1,2", "t.csv:1:12: the columns 'speed' and 'Speed' give the same key"},
        {"kinds", "name,stats.life,stats\norc,1,", "t.csv:1:6: the columns 'stats' and 'stats.life' give the same key"},
        {"kinds", "name,speed\n,1", "t.csv:2:1: this row has no 'name'"},
        {"kinds", "name\norc\n\norc", "t.csv:4:1: 'orc' is defined twice; the first is at t.csv:2"},
        {"kinds", "name,#\norc,\"open\nimp,", "t.csv:2:5: this cell's '\"' is never closed"},
        {"kinds", "name,#\norc,\"open\nimp,\"again\nelf,", "t.csv:2:5: this cell has a stray '\"'"},
        {"kinds", "name,tags\norc,[a", "t.csv:2:5: "},
        {"kinds", "", "t.csv:1:1: this table needs a header with a column 'name'"},
        {"spawn", "kind,x\nmob,1", "t.csv:2:1: a place needs both 'x' and 'y'"},
        {"spawn", "kind,x,y\nmob,1,1\nmop,1,1", "t.csv:3:1: no kind is named 'mop'"},
    };
    for (const auto& [as, table, message] : cases)
        EXPECT_THAT(errors_of(world_with_table(as, table)), testing::StartsWith(message)) << table;
    EXPECT_THAT(errors_of(world_of("include: [t.csv]")), testing::HasSubstr("{file: t.csv, as: kinds}"));
    EXPECT_THAT(errors_of(world_with_table("spawn", "kind\nmob\nmob\nmob"), {.entities = 2}),
                testing::StartsWith("t.csv:4:1: the rows of this table are over the limit of 2"));
}

}  // namespace
}  // namespace hearsay
