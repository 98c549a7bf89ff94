// The shared hash from C++. It needs the core alone, and its files are built in, so it runs wherever that
// does.
#include <cstdio>
#include <map>
#include <sstream>

#include "base/errors.hpp"
#include "esker/world.hpp"

namespace esker {
namespace {

Result<Edit> edit_in(const std::string& line) {
    std::istringstream words{line};
    std::string kind;
    Point at;
    double radius = 0, value = 0;
    words >> kind >> at.x >> at.z >> radius >> value;
    const std::map<std::string, Edit> edits{
        {"raise", Raise{at, radius, value}},
        {"lower", Lower{at, radius, value}},
        {"flatten", Flatten{at, radius, value}},
        {"smooth", Smooth{at, radius}},
        {"paint", Paint{at, radius, static_cast<int>(value)}},
        {"hole", Hole{at, radius}},
        {"fill", Fill{at, radius}},
        {"erode", Erode{at, radius}},
        {"clear", RemoveObjects{at, radius}},
    };
    const auto found = edits.find(kind);
    if (found == edits.end()) return bad_input("there is no edit like ", line);
    return found->second;
}

Status check() {
    const std::map<std::string, std::string> files{
#include "everywhere.inc"
    };
    Result<World> world = World::create(files.at("world.toml"));
    ESKER_TRY(world);
    std::istringstream lines{files.at("edits.txt")};
    for (std::string line; std::getline(lines, line);) {
        const Result<Edit> edit = edit_in(line);
        ESKER_TRY(edit);
        const Result<EditReport> report = world->apply(*edit);
        ESKER_TRY(report);
        if (report->areas.empty()) return bad_input(line, " changed nothing");
    }
    const Result<std::uint64_t> hash = world->hash(*world->info().bounds);
    ESKER_TRY(hash);
    if (hex_text(*hash) + "\n" != files.at("hash.txt")) return bad_input("the hash is ", hex_text(*hash));
    return {};
}

}  // namespace
}  // namespace esker

int main() {  // NOLINT(bugprone-exception-escape): that fails the test too.
    const esker::Status status = esker::check();
    std::puts(status ? "The hash is the shared one." : status.error().message.c_str());
    return status ? 0 : 1;
}
