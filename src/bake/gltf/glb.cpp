#include "bake/gltf/glb.hpp"

#include <bit>

#include "base/errors.hpp"
#include "formats/bytes.hpp"

namespace esker::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are written as they lie in memory");

// OpenGL's numbers, which glTF borrows.
constexpr int unsigned_short_type = 5123;
constexpr int unsigned_int_type = 5125;
constexpr int float_type = 5126;
constexpr int linear_filter = 9729;
constexpr int trilinear_filter = 9987;
constexpr int repeat_wrap = 10497;
constexpr int clamp_wrap = 33071;

constexpr std::size_t padding_after(std::size_t bytes) {
    return (4 - bytes % 4) % 4;
}

void append_length(std::string& text, std::uint64_t length) {
    append_number(text, static_cast<std::uint32_t>(length), std::endian::little);
}

}  // namespace

Error too_large(double bytes) {
    return bad_input("the glTF file would take about ", rounded_text(bytes / (1 << 30), 3),
                     " GB or more, but the format holds at most 4 GB; choose smaller files with --tile 1024, "
                     "fewer triangles with --max-error, or a smaller --area");
}

Result<Glb> Glb::create(const std::filesystem::path& path) {
    Result<OutputFile> data = OutputFile::create(path);
    ESKER_TRY(data);
    return Glb{path, std::move(*data)};
}

Glb::Glb(std::filesystem::path path, OutputFile data) : path_(std::move(path)), data_(std::move(data)) {
    json_["asset"] = {{"version", "2.0"}, {"generator", "Esker"}};
}

int Glb::add(const char* list, Json item) {
    Json& items = json_[list];
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

int Glb::add_view(std::span<const std::byte> bytes, Use use) {
    Json view = {{"buffer", 0}, {"byteOffset", data_bytes_}, {"byteLength", bytes.size()}};
    if (use != Use::other) view["target"] = static_cast<int>(use);
    const std::string padding(padding_after(bytes.size()), '\0');
    data_bytes_ += bytes.size() + padding.size();
    if (status_ && data_bytes_ > most_glb_bytes) status_ = too_large(static_cast<double>(data_bytes_));
    if (status_) status_ = data_.append(bytes);
    if (status_) status_ = data_.append(bytes_of(padding));
    return add("bufferViews", std::move(view));
}

int Glb::add_accessor(std::span<const std::byte> bytes, Use use, Json accessor, Repeats repeats) {
    int* remembered = nullptr;
    if (repeats == Repeats::yes) {
        std::string key = accessor.dump();
        key.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        const auto [place, is_new] = repeated_.try_emplace(std::move(key));
        if (!is_new) return place->second;
        remembered = &place->second;
    }
    accessor["bufferView"] = add_view(bytes, use);
    const int index = add("accessors", std::move(accessor));
    if (remembered != nullptr) *remembered = index;
    return index;
}

int Glb::add_vectors(std::span<const float> values, int width, Use use, Repeats repeats) {
    return add_accessor(
        std::as_bytes(values), use,
        {{"type", concat("VEC", width)}, {"componentType", float_type}, {"count", values.size() / width}},
        repeats);
}

int Glb::add_positions(std::span<const float> values) {
    std::array<float, 3> low{values[0], values[1], values[2]};
    std::array<float, 3> high = low;
    for (std::size_t first = 0; first < values.size(); first += 3) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], values[first + axis]);
            high[axis] = std::max(high[axis], values[first + axis]);
        }
    }
    const int index = add_vectors(values, 3);
    json_["accessors"][index]["min"] = low;
    json_["accessors"][index]["max"] = high;
    return index;
}

int Glb::add_indices(std::span<const std::uint32_t> indices, std::size_t vertices, Repeats repeats) {
    const bool narrow = vertices <= UINT16_MAX;  // The greatest index of each width is reserved.
    std::vector<std::uint16_t> shorts(narrow ? indices.size() : 0);
    for (std::size_t i = 0; i < shorts.size(); ++i) shorts[i] = static_cast<std::uint16_t>(indices[i]);
    return add_accessor(narrow ? std::as_bytes(std::span{shorts}) : std::as_bytes(indices), Use::indices,
                        {{"type", "SCALAR"},
                         {"componentType", narrow ? unsigned_short_type : unsigned_int_type},
                         {"count", indices.size()}},
                        repeats);
}

int Glb::add_texture(std::string_view png, bool tiles) {
    if (!json_.contains("samplers")) {
        for (const int wrap : {clamp_wrap, repeat_wrap}) {
            add("samplers", {{"magFilter", linear_filter},
                             {"minFilter", trilinear_filter},
                             {"wrapS", wrap},
                             {"wrapT", wrap}});
        }
    }
    const int view = add_view(bytes_of(png), Use::other);
    const int image = add("images", {{"bufferView", view}, {"mimeType", "image/png"}});
    return add("textures", {{"source", image}, {"sampler", tiles ? 1 : 0}});
}

void Glb::use_extension(const char* name) {
    Json& used = json_["extensionsUsed"];
    if (std::find(used.begin(), used.end(), Json(name)) == used.end()) used.push_back(name);
}

Result<OutputFile> Glb::finish(int root) && {
    ESKER_TRY(status_);
    json_["scene"] = add("scenes", {{"nodes", Json::array({root})}});
    if (data_bytes_ > 0) add("buffers", {{"byteLength", data_bytes_}});
    std::string text = json_text(json_, -1);
    text.append(padding_after(text.size()), ' ');
    const std::uint64_t length = 20 + text.size() + (data_bytes_ > 0 ? 8 + data_bytes_ : 0);
    if (length > most_glb_bytes) return too_large(static_cast<double>(length));

    std::string head = "glTF";
    append_length(head, 2);  // The version.
    append_length(head, length);
    append_length(head, text.size());
    head.append("JSON").append(text);
    if (data_bytes_ > 0) {
        append_length(head, data_bytes_);
        head.append("BIN").push_back('\0');
    }
    Result<OutputFile> file = OutputFile::create(path_);
    ESKER_TRY(file);
    ESKER_TRY(file->append(bytes_of(head)));
    std::vector<std::byte> buffer(std::size_t{1} << 20);
    for (std::uint64_t done = 0; done < data_bytes_; done += buffer.size()) {
        const auto part = std::span{buffer}.first(std::min<std::uint64_t>(buffer.size(), data_bytes_ - done));
        ESKER_TRY(data_.read_at(done, part));
        ESKER_TRY(file->append(part));
    }
    return file;
}

}  // namespace esker::gltf
