// The fluvial step of the alpine preset against one iteration of fastscapelib, on one thread.
#include "esker/world.hpp"
#include "race.hpp"
#include "terrain.hpp"

#ifdef ESKER_HAS_FASTSCAPELIB
#include <fastscapelib/eroders/spl.hpp>
#include <fastscapelib/flow/flow_graph.hpp>
#include <fastscapelib/flow/flow_router.hpp>
#include <fastscapelib/flow/sink_resolver.hpp>
#include <fastscapelib/grid/raster_grid.hpp>
#endif

namespace esker::bench {
namespace {

std::string alpine(const std::string& spacing) {
    const auto named = [](const Preset& preset) { return preset.name == "alpine"; };
    std::string text{std::find_if(presets().begin(), presets().end(), named)->text};
    const std::size_t line = text.find("\nspacing = ");
    return text.replace(line, text.find('\n', line + 1) - line, "\nspacing = " + spacing);
}

/// The recipe as far as the step before the one named.
std::string before(const std::string& recipe, const std::string& step) {
    return recipe.substr(0, recipe.rfind("[[height]]", recipe.find("step = \"" + step + "\"")));
}

#ifdef ESKER_HAS_FASTSCAPELIB
/// Single flow with sinks resolved, drainage area, and stream power.
struct Fastscape {
    using Grid = fastscapelib::raster_grid<>;
    static constexpr std::size_t side = 1025;

    Grid grid{{side, side}, {1, 1}, fastscapelib::node_status::fixed_value};
    fastscapelib::flow_graph<Grid> graph{
        grid, {fastscapelib::single_flow_router(), fastscapelib::mst_sink_resolver()}};
    fastscapelib::spl_eroder<fastscapelib::flow_graph<Grid>> eroder{graph, 2e-4, 0.4, 1, 1e-5};
    xt::xarray<double> heights = xt::zeros<double>({side, side});
    xt::xarray<double> drained = heights;

    Fastscape() {
        const Patch patch = must(must(World::create(terrain)).read({0, 0, side, side}));
        std::copy(patch.heights.begin(), patch.heights.end(), heights.begin());
    }

    void iterate() {
        graph.update_routes(heights);
        graph.accumulate(drained, 1.0);
        keep(eroder.erode(heights, drained, 100).data());
    }
};
#endif

}  // namespace

void run_fluvial(Simd simd) {
    const auto cold = [simd](const std::string& recipe, const Area& area, const ReadOptions& options) {
        return [=] {
            keep(must(must(World::create(recipe, {.simd = simd})).read(area, options)).heights.data());
        };
    };
    const Area wide{0, 0, 4096, 4096};
    const auto samples = static_cast<double>(wide.count());
    std::vector<Contender> steps{
        {"Esker: noise and fluvial", samples, cold(before(alpine("8"), "hydraulic"), wide, {})},
        {"Esker: the noise alone", samples, cold(before(alpine("8"), "fluvial"), wide, {})}};
    std::vector<Contender> chunks{{"Esker: a first chunk", 1e6,
                                   cold(alpine("1"), {0, 0, 129, 129}, {.normals = true, .weights = true})}};
#ifdef ESKER_HAS_FASTSCAPELIB
    Fastscape peer;
    steps.push_back(
        {"fastscapelib: one iteration", Fastscape::side * Fastscape::side, [&] { peer.iterate(); }});
    chunks.push_back({"fastscapelib: one iteration", 1e6, [&] { peer.iterate(); }});
#endif
    const std::vector<double> step = race("alpine at 8 m on 4096 x 4096, halos included", "sample", 3, steps);
    const std::vector<double> chunk =
        race("alpine at 1 m, from World::create", "millionth, which is ms in all", 5, chunks);
    if (chunk.size() < 2) return;
    score("Fluvial erosion, the whole step", "One iteration of fastscapelib", 2,
          step[2] / (step[0] - step[1]));
    score("The first chunk of `alpine` at 1 m", "That iteration on 1025 x 1025", 10, chunk[1] / chunk[0]);
}

}  // namespace esker::bench
