// Timing contenders against each other. They take turns, so that a machine's moods hit them all alike.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

#include "esker/host.hpp"

namespace esker::bench {

struct Contender {
    std::string name;
    double units = 1;  ///< Of work in one run.
    std::function<void()> run;
};

/// Notes for the closing table how many times as fast as a peer Esker is, and aims to be.
void score(const std::string& job, const std::string& peer, double aim, double ratio);

/// Prints and returns each contender's best time for a unit, and prints how many times the first one's that
/// is.
inline std::vector<double> race(const std::string& title, const std::string& unit, int rounds,
                                const std::vector<Contender>& contenders) {
    std::vector<double> best(contenders.size(), 1e300);
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            const auto start = std::chrono::steady_clock::now();
            contenders[i].run();
            const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
            best[i] = std::min(best[i], taken.count() / contenders[i].units);
        }
    }
    std::printf("%s (ns per %s, best of %d)\n", title.c_str(), unit.c_str(), rounds);
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        std::printf("  %-28s %12.2f %8.2fx\n", contenders[i].name.c_str(), best[i], best[i] / best[0]);
    }
    std::fflush(stdout);
    return best;
}

template <class T>
T must(Result<T> result) {
    if (result) return *std::move(result);
    std::fprintf(stderr, "%s\n", result.error().message.c_str());
    std::exit(1);
}

/// Keeps the compiler from dropping the work that made this.
inline void keep(const void* result) {
    asm volatile("" : : "r"(result) : "memory");
}

void run_noise(Simd simd);
void run_poisson(Simd simd);
void run_bake(Simd simd);
void run_geotiff(Simd simd);
void run_mesh(Simd simd);
void run_fluvial(Simd simd);
void run_droplets(Simd simd);
void run_queries(Simd simd);
void run_rays(Simd simd);
void run_dabs(Simd simd);
void run_added_objects(Simd simd);

}  // namespace esker::bench
