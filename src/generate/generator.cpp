#include "generate/generator.hpp"

#include "base/simd.hpp"
#include "generate/steps/height_step.hpp"
#include "generate/voids.hpp"

namespace esker {
namespace {

const HeightStep& settings_of(const StepEntry& step) {
    return static_cast<const HeightStep&>(*step.settings);
}

Error at_step(const StepEntry& step, const Error& error) {
    return at_place(concat("line ", step.line, ": step ", step.kind->name), error);
}

Result<Layout> layout_of(const Recipe::Data& recipe, Files& files) {
    for (const StepEntry& step : recipe.steps) {
        const Result<std::optional<GridPlacement>> file = settings_of(step).world_file(files);
        if (!file) return at_step(step, file.error());
        if (*file) return lay_out(recipe.world, *file);
    }
    return lay_out(recipe.world, std::nullopt);
}

Status add_step(const StepEntry& step, Builder& builder) {
    Chain::Link link{.blend = step.blend};
    if (!step.mask.empty()) {
        Result<Mask> mask = Mask::create(step.mask, builder);
        ESKER_TRY(mask);
        link.mask = std::move(*mask);
    }
    const std::size_t holed = builder.holed_grids().size();
    Result<Operation> operation = settings_of(step).build(builder);
    ESKER_TRY(operation);
    if (link.mask && builder.holed_grids().size() != holed) {
        return bad_input("a mask cannot confine a file's holes; drop the mask, or set voids = \"fill\"");
    }
    if (operation->erodes() && !builder.claims().empty()) {
        log(builder.files().host(), LogLevel::warning, builder.recipe().path, ": line ", step.line, ": step ",
            step.kind->name, " wears away the roads and pads before it; put them after it");
    }
    link.operation = std::move(*operation);
    builder.append(std::move(link));
    return {};
}

/// Flow, sediment and wear are 0 until a step erodes.
void warn_of_missing_traces(const Recipe::Data& recipe, const Host& host) {
    const auto tests_traces = [](const MaskSettings& mask) {
        return mask.band(Quantity::flow).range || mask.band(Quantity::sediment).range ||
               mask.band(Quantity::wear).range;
    };
    bool tested = false;
    bool eroded = false;
    for (const StepEntry& step : recipe.steps) {
        tested |= !eroded && tests_traces(step.mask);
        eroded |= settings_of(step).is_erosion();
    }
    for (const LayerSettings& layer : recipe.layers) {
        for (const RuleSettings& rule : layer.all_rules()) tested |= !eroded && tests_traces(rule.mask);
    }
    for (const ScatterSettings& rule : recipe.scatter) tested |= !eroded && tests_traces(rule.mask);
    for (const DetailSettings& kind : recipe.detail) tested |= !eroded && tests_traces(kind.mask);
    if (tested)
        log(host, LogLevel::warning, recipe.path,
            " tests flow, sediment or wear before any erosion step, where they are all 0");
}

/// The smallest request is a point's. What it pins depends on how it falls among the tiles of each level, so
/// several places are tried, the worst (a corner of all levels) among them, and a quarter is added.
std::size_t least_memory_of(const Generator& generator) {
    std::size_t most = 0;
    for (std::int64_t probe = 0; probe < 4; ++probe) {
        const Area around{probe * 21 * tile_side - 1, probe * 85 * tile_side - 1, 2, 2};
        Needs needs{{generator.painter, 0, around}};
        most = std::max(most, Planner::cold_bytes(needs));
        needs.clear();
        generator.surface_needs(0, around, needs);
        most = std::max(most, Planner::cold_bytes(needs));
        most = std::max(most, generator.scatter.cold_bytes({around.x, around.z, 1, 1}));
    }
    return most + most / 4;
}

Status build(Generator& generator, const Recipe& recipe, const Host& host) {
    const Recipe::Data& data = recipe.data();
    Files files{data, host};
    const Result<Layout> layout = layout_of(data, files);
    ESKER_TRY(layout);
    generator.layout = *layout;
    generator.simd = usable_simd(host.simd);

    Builder builder{data, generator.layout, files, generator.planner, generator.simd};
    warn_of_missing_traces(data, host);
    for (const StepEntry& step : data.steps) {
        if (const Status added = add_step(step, builder); !added) return at_step(step, added.error());
    }
    generator.heights = builder.heights();
    generator.uneroded_level = lesser(builder.uneroded_level(), max_level);
    generator.voids = add_voids(builder);
    const Result<Range> range = builder.height_range();
    ESKER_TRY(range);
    generator.height_range = *range;
    generator.biome_map = builder.biome_map;
    if (data.steps.empty()) {
        log(host, LogLevel::warning, data.path, " has no [[height]] step, so its ground is flat");
    } else if (range->low == range->high && data.steps.size() > 1 && !data.world.height_range) {
        log(host, LogLevel::warning, data.path,
            ": the ground is level wherever its range was sampled; if it is not level everywhere, set "
            "world.height_range");
    }
    Result<std::unique_ptr<Painter>> painter = Painter::create(data.layers, builder);
    ESKER_TRY(painter);
    generator.painter = painter->get();
    builder.add(std::move(*painter));
    Result<Scatter> scatter = Scatter::create(data, builder, generator.voids, *generator.painter);
    ESKER_TRY(scatter);
    generator.scatter = std::move(*scatter);

    Hasher hasher;
    hasher.add_integer(static_cast<std::int64_t>(recipe.hash()));
    files.add_to(hasher);
    generator.grids = files.loaded();
    generator.hash = hasher.value();
    generator.least_memory = least_memory_of(generator);
    return {};
}

/// Builds with room to spare, to learn what the whole recipe needs: the first request to fail knows only its
/// own.
Error explain_budget(const Recipe& recipe, Host host, const Error& first) {
    const std::size_t budget = std::exchange(host.memory_bytes, Host{}.memory_bytes);
    Generator roomy{host};
    if (budget >= host.memory_bytes || !build(roomy, recipe, host) || roomy.least_memory <= budget)
        return first;
    return over_budget("this recipe", roomy.least_memory, budget);
}

}  // namespace

void Generator::surface_needs(int level, const Area& area, Needs& needs) const {
    needs.push_back({heights.stage, level, grown(area, 1)});
    painter->ground_needs(level, area, needs);
    if (biome_map != nullptr) biome_map->lattice_needs(level, layout.lattice(level, area), needs);
    if (voids != nullptr) needs.push_back({voids, level, area});
}

Result<std::unique_ptr<Generator>> Generator::create(const Recipe& recipe, const Host& host) {
    auto generator = std::make_unique<Generator>(host);
    Status status = build(*generator, recipe, host);
    if (!status && status.error().kind == Error::Kind::memory)
        status = explain_budget(recipe, host, status.error());
    if (status && generator->least_memory > host.memory_bytes) {
        status = over_budget("this recipe", generator->least_memory, host.memory_bytes);
    }
    if (!status) return at_place(recipe.data().path, status.error());
    return generator;
}

}  // namespace esker
