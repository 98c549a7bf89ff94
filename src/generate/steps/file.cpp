#include "generate/steps/height_step.hpp"

namespace esker {
namespace {

Form import_form(ImportSettings& settings) {
    Form form{"Reading a file"};
    form.add("range", settings.range, limits::height, "m",
             "What an integer image's zero and full scale stand for.");
    form.add("spacing", settings.spacing, spacing_limits, "m",
             "Between the file's samples; overrides what it says.");
    form.add("width", settings.width, {1, Grid::max_side}, "", "Samples in a row of a headerless file.");
    form.choice("byte_order", settings.byte_order, {"detect", "little", "big"}, "Of a headerless file.");
    form.add("flip", settings.flip, "The file's first row is the southern one.");
    form.add("nodata", settings.nodata, limits::open, "", "The stored value that marks a void.");
    form.choice("encoding", settings.encoding, {"detect", "grey", "terrain-rgb", "terrarium"},
                "How a colour picture holds heights.");
    form.choice("voids", settings.voids, {"fill", "holes"}, "What becomes of missing samples.");
    form.add("smooth", settings.smooth, "Rounds off the terraces that whole-number heights leave.");

    // At their defaults these stay out of the recipe's hash, which saves hold.
    const ImportSettings usual;
    form.add("supersample", settings.supersample, {1, 32}, "",
             "For a mesh: a sample is the mean of this many rays, squared.");
    form.fields.back().shapes_world = settings.supersample != usual.supersample;
    form.choice("up", settings.up, {"detect", "y", "z"}, "The mesh's axis that points to the sky.");
    form.fields.back().shapes_world = settings.up != usual.up;
    form.add("nodes", settings.nodes, "Only the mesh's nodes of these names count, and those under them.");
    form.fields.back().shapes_world = !settings.nodes.empty();
    form.add("pad", settings.pad, "Widens a mesh's grid to a square of 2^n + 1 samples.");
    form.fields.back().shapes_world = settings.pad;
    return form;
}

struct FileStep : HeightStep {
    enum class Outside { edge, nothing };

    std::string path;
    std::optional<Point> centre;
    std::optional<Point> size;
    double scale = 1;
    double offset = 0;
    Outside outside = Outside::edge;
    Filter resample = Filter::cubic;
    ImportSettings import;

    Form form() override {
        Form form;
        form.add("path", path,
                 "A [height file](height-files.md) or a [mesh](mesh-import.md), relative to the recipe.");
        form.add("centre", centre, limits::position, "m",
                 "By default the file's own place, as a mesh has, or else the world's origin.");
        form.size("size", size, "Stretches the file to this size.");
        form.add("scale", scale, {-1e6, 1e6}, "", "Multiplies its heights.");
        form.add("offset", offset, limits::height, "m", "Added to them after that.");
        form.choice(
            "outside", outside, {"edge", "nothing"},
            "With `edge` the border goes on for ever, and the first such file gives the world its default "
            "size and spacing. With `nothing` the file is a stamp.");
        form.choice("resample", resample, {"cubic", "linear"}, "Between the file's samples.");
        form.included.push_back(import_form(import));
        form.checks.emplace_back([this]() -> Status {
            if (path.empty()) return bad_input("a file step needs a path");
            return {};
        });
        return form;
    }

    Result<std::optional<GridPlacement>> world_file(Files& files) const override {
        if (outside == Outside::nothing) return std::optional<GridPlacement>{};
        const Result<Grid> grid = files.load(path, import);
        ESKER_TRY(grid);
        return std::optional{GridPlacement{*grid, centre, size}};
    }

    Result<Operation> build(Builder& builder) const override {
        const Result<Grid> grid = builder.files().load(path, import);
        ESKER_TRY(grid);
        const PlacedGrid placed = GridPlacement{*grid, centre, size}.place(builder.layout());
        if (grid->shape().has_voids) builder.add_holes(placed);

        const auto metres = [times = static_cast<float>(scale),
                             plus = static_cast<float>(offset)](float stored) {
            return clamped(stored * times + plus, -max_height, max_height);
        };
        Operation operation;
        operation.run = [placed, metres, filter = resample, stamp = outside == Outside::nothing](
                            const Work& work, const Plane& /*heights*/) -> Result<Outcome> {
            Result<Plane> heights =
                placed.sample(Grid::Pyramid::Content::heights, work.lattice, filter, work.simd);
            ESKER_TRY(heights);
            float* out = heights->data();
            for_each_lane(work.simd, heights->size(), [=](std::ptrdiff_t i) { out[i] = metres(out[i]); });
            return Outcome{std::move(*heights), stamp ? placed.coverage(work.lattice) : Plane{}};
        };
        if (outside == Outside::edge) {
            const Point cell = GridPlacement{*grid, centre, size}.cell();
            builder.file_cell = lesser(cell.x, cell.z);
            const float low = metres(static_cast<float>(grid->range().low));
            const float high = metres(static_cast<float>(grid->range().high));
            operation.range = Range{lesser(low, high), greater(low, high)};
        }
        return operation;
    }
};

}  // namespace

StepKind file_step() {
    return {"file", make_step<FileStep>, Blend::add, "Heights from a file."};
}

}  // namespace esker
