#include "bake/maps.hpp"

#include "bake/height_maps.hpp"
#include "bake/output_folder.hpp"
#include "bake/pictures.hpp"
#include "bake/strip_objects.hpp"
#include "bake/tiles/tiling.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

struct Picture {
    const PictureKind& kind;
    int part;
    bool on_paint_lattice;  ///< And that is not the lattice of the heights.
    PngWriter writer;
};

int parts_of(const PictureKind& kind, const WorldInfo& info, const BakeRequest& request) {
    if (!request.wants(kind.name)) return 0;
    return kind.name == "splat" ? static_cast<int>(ceil_div(std::ssize(info.layers), layers_per_splat)) : 1;
}

BakedFile picture_file(const PictureKind& kind, int part, const WorldInfo& info, const BakeRequest& request) {
    if (kind.name != "splat")
        return {std::string{kind.name}, concat(kind.name, ".png"), kind.decoding, request.area, info.spacing};
    BakedFile file{"splat", concat("splat_", part, ".png"), kind.decoding, request.paint_area,
                   info.paint_spacing};
    const std::size_t end = lesser<std::size_t>((part + 1) * layers_per_splat, info.layers.size());
    for (std::size_t i = part * layers_per_splat; i < end; ++i) file.layers.push_back(info.layers[i].name);
    return file;
}

class MapWriter {
public:
    MapWriter(const World& world, std::filesystem::path folder, const BakeOptions& options,
              const BakeRequest& request, const Preview* preview)
        : world_(world),
          info_(world.info()),
          folder_(std::move(folder)),
          options_(options),
          request_(request),
          heights_(world, request.area, request.wants("raw"), request.wants("height"), options.height_range),
          preview_(preview) {}

    Status open() {
        ESKER_TRY(heights_.open(folder_));
        for (const PictureKind& kind : picture_kinds()) {
            for (int part = 0; part < parts_of(kind, info_, request_); ++part)
                ESKER_TRY(open_picture(kind, part));
        }
        if (!request_.wants("objects")) return {};
        return objects_.emplace(world_).open(folder_);
    }

    Status write(const Progress& progress) {
        const bool paint_apart = request_.wants("splat") && info_.paint_spacing != info_.spacing;
        const auto write_ground = [&](const Strip& strip) -> Status {
            const Result<Patch> patch = world_.read(strip.area, reads_);
            ESKER_TRY(patch);
            ESKER_TRY(heights_.add(strip, *patch));
            std::optional<Canopy> canopy;
            if (preview_ != nullptr && (!info_.scatter.empty() || world_.edits_hash() != 0))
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
                        progress_part(progress, 0, paint_apart ? 0.6 : 0.9)));
        if (paint_apart) {
            ESKER_TRY(sweep(world_, request_.paint_area, info_.paint_spacing, write_paint,
                            progress_part(progress, 0.6, 0.9)));
        }
        return heights_.finish(progress_part(progress, 0.9, 1));
    }

    Status commit() {
        ESKER_TRY(heights_.commit());
        for (Picture& picture : pictures_) ESKER_TRY(picture.writer.commit());
        return objects_ ? objects_->commit() : Status{};
    }

    Range heights() const { return heights_.range(); }
    std::set<std::string> assets() const { return objects_ ? objects_->assets() : std::set<std::string>{}; }

private:
    Status open_picture(const PictureKind& kind, int part) {
        const BakedFile file = picture_file(kind, part, info_, request_);
        const PngWriter::Layout layout{static_cast<int>(file.area.columns), static_cast<int>(file.area.rows),
                                       kind.channels};
        Result<PngWriter> writer = PngWriter::create(folder_ / file.name, layout);
        ESKER_TRY(writer);
        const bool apart = file.spacing != info_.spacing;
        pictures_.push_back({kind, part, apart, std::move(*writer)});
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
                const RowInput input{patch, strip.z(row), options_, preview_, simd, picture.part, canopy};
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
    const Preview* preview_;
    std::optional<ObjectTable> objects_;
    ReadOptions reads_;
};

}  // namespace

std::vector<BakedFile> map_files(const WorldInfo& info, const BakeRequest& request) {
    std::vector<BakedFile> files;
    if (request.wants("raw")) {
        files.push_back({"raw", HeightMaps::raw_name, "little-endian float32 metres, no header", request.area,
                         info.spacing});
    }
    if (request.wants("height")) {
        files.push_back({"height", HeightMaps::png_name,
                         "metres = min_height + value / 65535 * (max_height - min_height)", request.area,
                         info.spacing});
    }
    for (const PictureKind& kind : picture_kinds()) {
        for (int part = 0; part < parts_of(kind, info, request); ++part)
            files.push_back(picture_file(kind, part, info, request));
    }
    if (request.wants("objects")) files.push_back({"objects", ObjectTable::name, ObjectTable::decoding});
    return files;
}

Status light_preview(const World& world, const BakeRequest& request, std::optional<Preview>& preview,
                     const Progress& progress) {
    if (preview || !request.wants("preview")) return {};
    Result<Daylight> light = Daylight::over(world, request.area, progress);
    ESKER_TRY(light);
    preview.emplace(world.info(), std::move(*light), world.state().generator->simd);
    return {};
}

Result<std::set<std::string>> write_maps(const World& world, const std::filesystem::path& folder,
                                         const BakeOptions& options, const BakeRequest& request,
                                         const Preview* preview, const Progress& progress) {
    ESKER_TRY(request.check_room(folder));
    MapWriter writer{world, folder, options, request, preview};
    ESKER_TRY(writer.open());
    ESKER_TRY(writer.write(progress));
    ESKER_TRY(writer.commit());
    return writer.assets();
}

Result<BakeReport> bake_maps(const World& world, const std::filesystem::path& folder,
                             const BakeOptions& options, const BakeRequest& request,
                             const Progress& progress) {
    OutputFolder made;
    ESKER_TRY(made.make(folder));
    ESKER_TRY(request.check_room(folder));
    Result<OutputFile> manifest = OutputFile::create(folder / "manifest.json");
    ESKER_TRY(manifest);
    std::optional<Preview> preview;
    ESKER_TRY(light_preview(world, request, preview, progress_part(progress, 0, 0.05)));
    MapWriter writer{world, folder, options, request, preview ? &*preview : nullptr};
    ESKER_TRY(writer.open());
    ESKER_TRY(writer.write(progress_part(progress, 0.05, 1)));
    ESKER_TRY(report(progress, 1));

    BakeReport baked{request.area, writer.heights()};
    const std::vector<BakedFile> files = map_files(world.info(), request);
    for (const BakedFile& file : files) baked.files.push_back(file.name);
    baked.files.emplace_back("manifest.json");
    const std::string text = manifest_of(world, options, baked, files, writer.assets());
    ESKER_TRY(manifest->append(std::as_bytes(std::span{text})));
    // The manifest comes last, so that whoever finds a new one finds its files too.
    ESKER_TRY(writer.commit());
    ESKER_TRY(manifest->commit());
    if (request.wants("height")) warn_of_clipping(world, options, baked.heights);
    return baked;
}

}  // namespace esker
