#include "esker/bake.hpp"

#include "bake/engines/engines.hpp"
#include "bake/height_maps.hpp"
#include "bake/manifest.hpp"
#include "bake/output_folder.hpp"
#include "bake/pictures.hpp"
#include "bake/request.hpp"
#include "bake/strip_objects.hpp"
#include "base/float_mode.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

struct Picture {
    const PictureKind& kind;
    int part;
    bool on_paint_lattice;  ///< And that is not the lattice of the heights.
    PngWriter writer;
};

class Bake {
public:
    Bake(const World& world, std::filesystem::path folder, const BakeOptions& options,
         const BakeRequest& request)
        : world_(world),
          info_(world.info()),
          folder_(std::move(folder)),
          options_(options),
          request_(request),
          heights_(world, request.area, request.wants("raw"), request.wants("height")) {}

    Status open() {
        ESKER_TRY(heights_.open(folder_));
        if (request_.wants("raw")) {
            files_.push_back({"raw", HeightMaps::raw_name, "little-endian float32 metres, no header",
                              request_.area, info_.spacing});
        }
        if (request_.wants("height")) {
            files_.push_back({"height", HeightMaps::png_name,
                              "metres = min_height + value / 65535 * (max_height - min_height)",
                              request_.area, info_.spacing});
        }
        const auto splats = static_cast<int>(ceil_div(std::ssize(info_.layers), layers_per_splat));
        for (const PictureKind& kind : picture_kinds()) {
            const int parts = !request_.wants(kind.name) ? 0 : kind.name == "splat" ? splats : 1;
            for (int part = 0; part < parts; ++part) ESKER_TRY(open_picture(kind, part));
        }
        if (!request_.wants("objects")) return {};
        files_.push_back({"objects", ObjectTable::name, ObjectTable::decoding});
        return objects_.emplace(world_).open(folder_);
    }

    Status write(const Progress& progress) {
        const Simd simd = world_.state().generator->simd;
        if (request_.wants("preview")) {
            Result<Daylight> light = Daylight::over(world_, request_.area, progress_part(progress, 0, 0.05));
            ESKER_TRY(light);
            preview_.emplace(info_, std::move(*light), simd);
        }
        const bool paint_apart = request_.wants("splat") && info_.paint_spacing != info_.spacing;
        const auto write_ground = [&](const Strip& strip) -> Status {
            const Result<Patch> patch = world_.read(strip.area, reads_);
            ESKER_TRY(patch);
            ESKER_TRY(heights_.add(strip, *patch));
            std::optional<Canopy> canopy;
            if (preview_ && (!info_.scatter.empty() || world_.edits_hash() != 0))
                canopy.emplace(info_, strip.area);
            Canopy* const crowns = canopy ? &*canopy : nullptr;
            ESKER_TRY(add_objects(world_, request_.area, strip, objects_ ? &*objects_ : nullptr, crowns));
            return add_to_pictures(strip, *patch, false, crowns);
        };
        const auto write_paint = [&](const Strip& strip) -> Status {
            const Result<Patch> patch = world_.read_paint(strip.area);
            ESKER_TRY(patch);
            return add_to_pictures(strip, *patch, true);
        };
        ESKER_TRY(sweep(world_, request_.area, info_.spacing, write_ground,
                        progress_part(progress, 0.05, paint_apart ? 0.6 : 0.9)));
        if (paint_apart) {
            ESKER_TRY(sweep(world_, request_.paint_area, info_.paint_spacing, write_paint,
                            progress_part(progress, 0.6, 0.9)));
        }
        return heights_.finish(progress_part(progress, 0.9, 1));
    }

    /// The manifest comes last, so that whoever finds a new one finds its files too.
    Result<BakeReport> commit() {
        BakeReport report{request_.area, heights_.range()};
        for (const BakedFile& file : files_) report.files.push_back(file.name);
        Result<OutputFile> manifest =
            OutputFile::create(folder_ / report.files.emplace_back("manifest.json"));
        ESKER_TRY(manifest);
        const std::string text = manifest_of(world_, options_, report, files_,
                                             objects_ ? objects_->assets() : std::set<std::string>{});
        ESKER_TRY(manifest->append(std::as_bytes(std::span{text})));
        ESKER_TRY(heights_.commit());
        for (Picture& picture : pictures_) ESKER_TRY(picture.writer.commit());
        if (objects_) ESKER_TRY(objects_->commit());
        ESKER_TRY(manifest->commit());
        warn_of_earlier_maps(report.files);
        return report;
    }

private:
    void warn_of_earlier_maps(const std::vector<std::string>& written) const {
        std::string left;
        for (const std::string& name : baked_file_names()) {
            std::error_code unknown;
            if (std::count(written.begin(), written.end(), name) == 0 &&
                std::filesystem::exists(folder_ / name, unknown))
                left += " " + name;
        }
        if (left.empty()) return;
        log(world_.state().host, LogLevel::warning, path_text(folder_),
            " still holds files that the new manifest does not describe:", left);
    }

    Status open_picture(const PictureKind& kind, int part) {
        BakedFile file{std::string{kind.name}, concat(kind.name, ".png"), kind.decoding, request_.area,
                       info_.spacing};
        if (kind.name == "splat") {
            file = {file.map, concat("splat_", part, ".png"), kind.decoding, request_.paint_area,
                    info_.paint_spacing};
            const std::size_t end = lesser<std::size_t>((part + 1) * layers_per_splat, info_.layers.size());
            for (std::size_t i = part * layers_per_splat; i < end; ++i)
                file.layers.push_back(info_.layers[i].name);
        }
        const PngWriter::Layout layout{static_cast<int>(file.area.columns), static_cast<int>(file.area.rows),
                                       kind.channels};
        Result<PngWriter> writer = PngWriter::create(folder_ / file.name, layout);
        ESKER_TRY(writer);
        const bool apart = file.spacing != info_.spacing;
        pictures_.push_back({kind, part, apart, std::move(*writer)});
        files_.push_back(std::move(file));
        reads_.normals |= kind.reads.normals;
        reads_.slopes |= kind.reads.slopes;
        reads_.erosion |= kind.reads.erosion;
        reads_.biomes |= kind.reads.biomes;
        reads_.weights |= kind.reads.weights && !apart;
        return {};
    }

    Status add_to_pictures(const Strip& strip, const Patch& patch, bool on_paint_lattice,
                           const Canopy* canopy = nullptr) {
        const Simd simd = world_.state().generator->simd;
        std::vector<std::uint8_t> pixels;
        for (Picture& picture : pictures_) {
            if (picture.on_paint_lattice != on_paint_lattice) continue;
            const std::size_t row_bytes = strip.columns() * picture.kind.channels;
            pixels.resize(row_bytes * strip.rows());
            for (int row = 0; row < strip.rows(); ++row) {
                const RowInput input{patch, strip.z(row), options_, preview_ ? &*preview_ : nullptr,
                                     simd,  picture.part, canopy};
                picture.kind.write_row(input, &pixels[row * row_bytes]);
            }
            ESKER_TRY(picture.writer.add_rows(strip.first_row, std::as_bytes(std::span{pixels})));
        }
        return {};
    }

    const World& world_;
    const WorldInfo& info_;
    std::filesystem::path folder_;
    const BakeOptions& options_;
    const BakeRequest& request_;
    HeightMaps heights_;
    std::vector<Picture> pictures_;
    std::vector<BakedFile> files_;
    std::optional<Preview> preview_;
    std::optional<ObjectTable> objects_;
    ReadOptions reads_;
};

}  // namespace

Result<BakeReport> bake(const World& world, const std::filesystem::path& folder, const BakeOptions& options,
                        const Progress& progress) {
    const StandardFloatMode float_mode;
    ESKER_TRY(check_engine_options(options));
    if (options.engine != Engine::any) return export_for_engine(world, folder, options, progress);
    const Result<BakeRequest> request = BakeRequest::from(world, options);
    ESKER_TRY(request);
    OutputFolder made;
    ESKER_TRY(made.make(folder));
    ESKER_TRY(request->check_room(folder));
    Bake job{world, folder, options, *request};
    ESKER_TRY(job.open());
    ESKER_TRY(job.write(progress));
    ESKER_TRY(report(progress, 1));
    return job.commit();
}

}  // namespace esker
