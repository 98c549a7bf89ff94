#include <gtest/gtest.h>

#include <map>
#include <set>

#include "support/files.hpp"

namespace esker::test {
namespace {

namespace fs = std::filesystem;

/// A folder of src may include itself and those of a lower rank.
const std::map<std::string, int> ranks = {
    {"base", 0},    {"noise", 1},  {"sampling", 2}, {"erosion", 3}, {"recipe", 4},   {"generate", 5},
    {"world", 6},   {"edit", 7},   {"mesh", 7},     {"stream", 8},  {"formats", 9},  {"codec", 9},
    {"models", 10}, {"store", 10}, {"sync", 10},    {"net", 11},    {"physics", 10}, {"nav", 10},
    {"render", 11}, {"bake", 11},  {"lua", 11},     {"capi", 12}};

/// What a file includes between two marks.
std::vector<std::string> includes_of(const fs::path& file, char opening) {
    std::vector<std::string> names;
    std::ifstream text{file};
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with(std::string{"#include "} + opening))
            names.push_back(line.substr(10, line.find_first_of("\">", 10) - 10));
    }
    return names;
}

TEST(Includes, PointDownTheLayers) {
    int checked = 0;
    for (const auto& entry : fs::recursive_directory_iterator{"src"}) {
        const fs::path& file = entry.path();
        if (!file.string().ends_with("pp")) continue;
        const int own = ranks.at(std::next(file.begin())->string());
        for (const std::string& name : includes_of(file, '"')) {
            const std::string folder = name.substr(0, name.find('/'));
            if (name == "esker/world.hpp") EXPECT_GE(own, ranks.at("world")) << file;
            if (name == "esker/formats.hpp") EXPECT_GE(own, ranks.at("formats")) << file;
            if (name == "esker/bake.hpp") EXPECT_GE(own, ranks.at("bake")) << file;
            if (folder == "esker" || name.ends_with(".inc")) continue;
            EXPECT_LE(ranks.at(folder), own) << file << " includes " << name;
            ++checked;
        }
    }
    EXPECT_GT(checked, 100);
}

void expect_no_loop(const std::string& header, std::set<std::string> above) {
    ASSERT_TRUE(above.insert(header).second) << header << " includes itself";
    for (const std::string& name :
         includes_of((header.starts_with("esker/") ? "include/" : "src/") + header, '"')) {
        expect_no_loop(name, above);
    }
}

TEST(Includes, FormNoLoop) {
    for (const auto& entry : fs::recursive_directory_iterator{"src"}) {
        const fs::path& file = entry.path();
        if (file.extension() == ".hpp") expect_no_loop(file.lexically_relative("src").generic_string(), {});
    }
}

TEST(Includes, TheManualLeadsToEveryPublicHeader) {
    std::ifstream file{"docs/library.md"};
    const std::string manual{std::istreambuf_iterator<char>{file}, {}};
    for (const auto& entry : fs::directory_iterator{"include/esker"})
        EXPECT_NE(manual.find("(../" + entry.path().generic_string() + ")"), std::string::npos)
            << entry.path();
}

TEST(Includes, PublicHeadersNeedOnlyEachOtherAndTheStandardLibrary) {
    for (const auto& entry : fs::directory_iterator{"include/esker"}) {
        const fs::path& file = entry.path();
        for (const std::string& name : includes_of(file, '"'))
            EXPECT_TRUE(name.starts_with("esker/")) << file;
        for (const std::string& name : includes_of(file, '<')) {
            if (file.extension() == ".h" && (name == "stddef.h" || name == "stdint.h")) continue;
            EXPECT_EQ(name.find_first_of("./"), std::string::npos) << file;
        }
    }
}

}  // namespace
}  // namespace esker::test
