#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "support/files.hpp"

namespace esker::test {
namespace {

/// The types that a file defines outside unnamed namespaces, with their namespaces.
std::vector<std::string> linked_types_of(const std::filesystem::path& file) {
    std::vector<std::string> types;
    std::vector<std::string> namespaces;
    std::ifstream text{file};
    for (std::string line; std::getline(text, line);) {
        std::istringstream words{line};
        std::string keyword;
        std::string name;
        words >> keyword >> name;
        if (line.starts_with("}  // namespace") && !namespaces.empty()) namespaces.pop_back();
        if (line.starts_with(' ') || line.find('{') == std::string::npos) continue;
        if (keyword == "namespace") namespaces.push_back(name);
        if (name == "class" || name == "[[nodiscard]]") words >> name;
        if (keyword != "struct" && keyword != "class" && keyword != "enum") continue;
        std::string scope;
        for (const std::string& part : namespaces) scope += part + "::";
        if (scope.find('{') == std::string::npos) types.push_back(scope + name);
    }
    return types;
}

// The linker would silently give both the members of one.
TEST(Names, NoTwoTypesShareOne) {
    std::map<std::string, std::filesystem::path> places;
    for (const char* folder : {"include", "src", "apps"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
            if (!entry.path().string().ends_with("pp")) continue;
            for (const std::string& type : linked_types_of(entry.path())) {
                const auto [first, is_new] = places.emplace(type, entry.path());
                EXPECT_TRUE(is_new) << type << " is in " << first->second << " and " << entry.path();
            }
        }
    }
    EXPECT_EQ(places.at("esker::World"), "include/esker/world.hpp");
}

}  // namespace
}  // namespace esker::test
