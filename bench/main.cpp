// esker-bench [NAME...]: runs the named benchmarks, or all of them.
#include "base/errors.hpp"
#include "base/simd.hpp"
#include "formats/environment.hpp"
#include "race.hpp"

namespace {

std::vector<std::string> table;

}  // namespace

void esker::bench::score(const std::string& job, const std::string& peer, double aim, double ratio) {
    table.push_back(concat("| ", job, " | ", peer, " | ", aim, "x | ", rounded_text(ratio, 3), "x",
                           ratio < aim ? ", short" : "", " |"));
}

int main(int count, char** words) try {
    using namespace esker::bench;
    const esker::Simd simd = esker::usable_simd(must(esker::simd_from_environment()));
    std::printf("Vector path: %s\n", esker::simd_path(simd).data());
    const std::vector<std::string> wanted{words + 1, words + count};
    const std::pair<const char*, void (*)(esker::Simd)> all[] = {
        {"noise", run_noise},       {"queries", run_queries}, {"fluvial", run_fluvial},
        {"droplets", run_droplets}, {"bake", run_bake},       {"poisson", run_poisson},
        {"rays", run_rays},         {"dabs", run_dabs},       {"objects", run_added_objects},
        {"mesh", run_mesh},         {"geotiff", run_geotiff}};
    for (const auto& [name, run] : all) {
        if (wanted.empty() || std::count(wanted.begin(), wanted.end(), name) != 0) run(simd);
    }
    if (table.empty()) return 0;
    std::printf("\n| Job | Peer | Aim | Esker's speed with %s |\n|---|---|---|---|\n",
                esker::simd_path(simd).data());
    for (const std::string& row : table) std::puts(row.c_str());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
