// A binary glTF file in the making. Its data waits on disk, since the JSON has to come before it.
#pragma once

#include <map>

#include "bake/world_json.hpp"
#include "formats/output_file.hpp"

namespace esker::gltf {

/// A GLB's length is a 32-bit number.
inline constexpr std::uint64_t most_glb_bytes = UINT32_MAX;

/// Says that a file would have so many bytes, and what to do about it.
Error too_large(double bytes);

class Glb {
public:
    enum class Use { other = 0, vertices = 34962, indices = 34963 };
    /// Whether the same values are likely to come again, and worth remembering so as to be stored once.
    enum class Repeats { no, yes };

    static Result<Glb> create(const std::filesystem::path& path);

    // Each of these returns the new item's index. A failure to write is kept for `status`.
    int add(const char* list, Json item);
    int add_vectors(std::span<const float> values, int width, Use use = Use::vertices,
                    Repeats repeats = Repeats::no);
    int add_positions(std::span<const float> values);
    /// In 16 bits if the vertices are few enough.
    int add_indices(std::span<const std::uint32_t> indices, std::size_t vertices,
                    Repeats repeats = Repeats::no);
    /// A texture with mipmaps, which either tiles or is clamped.
    int add_texture(std::string_view png, bool tiles);
    void use_extension(const char* name);

    const Status& status() const { return status_; }
    std::uint64_t data_bytes() const { return data_bytes_; }
    /// Writes the file, with a scene of one node. It is for the caller to commit.
    Result<OutputFile> finish(int root) &&;

private:
    Glb(std::filesystem::path path, OutputFile data);
    int add_view(std::span<const std::byte> bytes, Use use);
    int add_accessor(std::span<const std::byte> bytes, Use use, Json accessor, Repeats repeats);

    std::filesystem::path path_;
    OutputFile data_;  ///< Never committed.
    std::uint64_t data_bytes_ = 0;
    Json json_;
    std::map<std::string, int> repeated_;  ///< Accessors, by their description and bytes.
    Status status_;
};

}  // namespace esker::gltf
