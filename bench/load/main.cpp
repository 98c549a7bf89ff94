// esker-load [sqlite] [postgres] [spread] [crowded] [--clients N] [--seconds S] [--radius M]
// Edits through `esker serve` on loopback, beside bare commits on the same store. Both lie in TMPDIR.
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "bare.hpp"
#include "crowd.hpp"
#include "esker/store.hpp"
#include "support/postgres.hpp"
#include "support/served.hpp"

namespace esker::load {
namespace {

constexpr const char* hills = "world = { size = 8192, spacing = 1 }\nheight = [{ frequency = 0.002 }]";
constexpr int turns = 3;
constexpr int players_in_a_crowd = 100;

struct Plan {
    std::vector<std::string> stores;
    std::vector<std::string> layouts;
    std::vector<int> clients;
    double seconds = 2;  ///< Of one turn.
    double radius = 4;
};

Plan plan_of(std::span<char*> words) {
    Plan plan;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string word = words[i];
        const double number = i + 1 < words.size() ? std::strtod(words[i + 1], nullptr) : 0;
        if (word == "sqlite" || word == "postgres") {
            plan.stores.push_back(word);
        } else if (word == "spread" || word == "crowded") {
            plan.layouts.push_back(word);
        } else if (word == "--clients" && number >= 1 && number <= 1024) {
            plan.clients.push_back(static_cast<int>(number));
        } else if ((word == "--seconds" || word == "--radius") && number > 0 && number <= 100) {
            (word == "--seconds" ? plan.seconds : plan.radius) = number;
        } else {
            throw std::runtime_error{
                "usage: esker-load [sqlite] [postgres] [spread] [crowded] "
                "[--clients 1..1024] [--seconds S] [--radius M]"};
        }
        if (word.starts_with("--")) ++i;
    }
    if (plan.stores.empty()) plan.stores = {"sqlite", "postgres"};
    if (plan.layouts.empty()) plan.layouts = {"spread", "crowded"};
    if (plan.clients.empty()) plan.clients = {100, 1000};
    return plan;
}

double quantile(std::vector<double> values, double share) {
    if (values.empty()) return NAN;
    std::sort(values.begin(), values.end());
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

void make_save(const std::filesystem::path& file) {
    const Result<World> world = World::create(hills);
    if (!world) throw std::runtime_error{world.error().message};
    const Result<Save> save = Save::create(file, *world);
    if (!save) throw std::runtime_error{save.error().message};
}

void measure(const Plan& plan, const std::string& store, const std::string& layout, int clients) {
    const test::TempFolder folder;
    make_save(folder / "load.esker");
    std::vector<std::string> arguments{folder / "load.esker", "--max-rate", "1000000"};
    std::optional<test::Postgres> postgres;
    if (store == "postgres") arguments.insert(arguments.end(), {"--database", postgres.emplace().url()});
    const BareCommit commit = postgres ? bare_postgres(postgres->url()) : bare_sqlite(folder / "bare.sqlite");
    const test::Served server{arguments};
    Crowd crowd{server.port(), clients, layout == "spread" ? 1 : players_in_a_crowd, plan.radius};

    Tally flat_out, paced;
    double commits = 0, commit_seconds = 0;
    for (int turn = 0; turn < turns; ++turn) {
        const double start = now();
        for (; now() < start + plan.seconds / 2; ++commits) commit();
        commit_seconds += now() - start;
        crowd.flat_out(plan.seconds, flat_out);
    }
    crowd.paced(2 * plan.seconds, paced);

    const double rate = static_cast<double>(flat_out.delays.size()) / flat_out.seconds;
    const double bare = commits / commit_seconds;
    std::printf("%-9s %-8s %7d %8.0f %7.0f %6.2f %7.1f %7.1f %7.1f %7.1f %7.0f %6.0f\n", store.c_str(),
                layout.c_str(), clients, rate, bare, rate / bare, 1e3 * quantile(flat_out.delays, 0.5),
                1e3 * quantile(flat_out.delays, 0.99), 1e3 * quantile(paced.delays, 0.5),
                1e3 * quantile(paced.delays, 0.99), server.peak_memory() / (1 << 20),
                quantile(paced.dab_bytes, 0.5));
    (void)std::fflush(stdout);
}

void run(const Plan& plan) {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    std::puts(
        "                                                    flat out, ms    1 a second, ms  memory  bytes\n"
        "store     layout   clients  edits/s  bare/s  ratio  median    99th  median    99th     MiB  a dab");
    for (const std::string& store : plan.stores) {
        for (const std::string& layout : plan.layouts) {
            for (const int clients : plan.clients) measure(plan, store, layout, clients);
        }
    }
}

}  // namespace
}  // namespace esker::load

int main(int count, char** words) {
    try {
        esker::load::run(esker::load::plan_of({words + 1, words + count}));
        return 0;
    } catch (const std::exception& failure) {
        (void)std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
