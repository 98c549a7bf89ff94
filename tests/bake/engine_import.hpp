// Exports read back by each engine's own formulas, with decoders that are not Esker's.
#pragma once

#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include <bit>

#include "esker/bake.hpp"
#include "support/baked.hpp"
#include "support/worlds.hpp"

namespace esker::test::engines {

/// Hills with a pad, a road, a tree and a hole, all off the centre, and six layers.
inline World landmarks(const std::string& north, const std::string& settings = "", const Host& host = {}) {
    World world =
        world_of("world = { size = [140, 90], spacing = 2, north = '" + north + "'" + settings + R"( }
        height = [{ step = 'noise', amplitude = 30, frequency = 0.01 },
                  { step = 'pad', circle = { centre = [40, 22], radius = 9 }, layer = 'yard' },
                  { step = 'road', points = [[-60, -30], [10, -20]], width = 9, layer = 'tar', max_grade = 50 }]
        layer = [{ name = 'grass', color = '#f00' }, { name = 'rock', slope = [15, 90] }, { name = 'mud', height = [-99, -2] },
                 { name = 'snow', height = [6, 99] }, { name = 'yard', height = [998, 999] }, { name = 'tar', height = [998, 999] }]
        scatter = [{ name = 'pine', density = 0.3, lean = 1 }])",
                 host);
    must(world.apply(Hole{{-40, 20}, 3}));
    must(world.apply(
        AddObject{"=old, \"oak\"/..", {42, *world.height(42, 24), 24}, {0, 0.5F, 0, std::sqrt(0.75F)}, 2}));
    return world;
}

inline std::vector<float> read_exr(const std::filesystem::path& path, int& width, const char* channel = "R") {
    Imf::InputFile file{path.c_str(), 0};
    width = file.header().dataWindow().max.x + 1;
    const int last = file.header().dataWindow().max.y;
    std::vector<float> values(width * (last + 1));
    Imf::FrameBuffer buffer;
    buffer.insert(channel, Imf::Slice{Imf::FLOAT, reinterpret_cast<char*>(values.data()), 4, 4U * width});
    file.setFrameBuffer(buffer);
    file.readPixels(0, last);
    return values;
}

inline std::vector<std::uint16_t> read_raw(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    std::vector<std::uint16_t> values;
    for (std::size_t i = 0; i < bytes.size(); i += 2)
        values.push_back(static_cast<std::uint8_t>(bytes[i]) + 256 * static_cast<std::uint8_t>(bytes[i + 1]));
    return values;
}

/// An engine's coordinates as the world's. Unity's z runs north, and Godot's z and Unreal's Y run south.
inline Position in_world(Engine engine, North north, const Position& at) {
    const double south = north == North::negative_z ? 1 : -1;
    if (engine == Engine::unreal) return {at.x / 100, at.z / 100, south * at.y / 100};
    return {at.x, at.y, (engine == Engine::unity ? -south : south) * at.z};
}

struct Vertex {
    Position position;  ///< In the world.
    Weights weights{};  ///< Not from Unity, which keeps them on a grid of their own. Nor holes.
    bool hole = false;
};

inline void import_unity(const std::filesystem::path& folder, const nlohmann::json& settings,
                         std::vector<Vertex>& all) {
    const int side = settings["resolution"];
    const std::vector<double> size = settings["size"];
    for (const auto& tile : settings["tiles"]) {
        const std::vector<double> at = tile["position"];
        const std::vector<std::uint16_t> raw = read_raw(folder / tile["heights"]);
        ASSERT_EQ(raw.size(), side * side);
        for (int i = 0; i < side * side; ++i) {
            const int row = i / side;
            all.push_back({{at[0] + size[0] * (i % side) / (side - 1), at[1] + size[1] * raw[i] / 65536,
                            at[2] + size[2] * row / (side - 1)}});
        }
    }
}

inline void import_unreal(const std::filesystem::path& folder, const nlohmann::json& manifest,
                          std::vector<Vertex>& all) {
    const std::vector<double> scale = manifest["unreal"]["scale"];
    for (const auto& tile : manifest["unreal"]["tiles"]) {
        const std::vector<double> at = tile["location"];
        const std::string end = tile["heights"].get<std::string>().substr(6);
        const Picture heights = read_picture(folder / tile["heights"]);
        const Picture holes = read_picture(folder / ("holes" + end));
        std::vector<Picture> layers;
        for (const std::string name : manifest["layers"]) {
            layers.push_back(read_picture(folder / std::string{"layer_0"}
                                                       .append(std::to_string(layers.size()))
                                                       .append("_")
                                                       .append(name)
                                                       .append(end)));
        }
        for (int y = 0; y < heights.height; ++y) {
            for (int x = 0; x < heights.width; ++x) {
                Vertex& vertex = all.emplace_back();
                vertex.position = {at[0] + x * scale[0], at[1] + y * scale[1],
                                   at[2] + (heights.at(x, y) - 32768) / 128.0 * scale[2]};
                vertex.hole = holes.at(x, y) == 255;
                for (std::size_t i = 0; i < layers.size(); ++i)
                    vertex.weights[i] = layers[i].at(x, y) / 255.0F;
            }
        }
    }
}

inline void import_godot(const std::filesystem::path& folder, const nlohmann::json& settings,
                         std::vector<Vertex>& all) {
    const double spacing = settings["vertex_spacing"];
    const int region = settings["region_size"];
    for (const auto& tile : settings["tiles"]) {
        const std::vector<double> at = tile["import_position"];
        int width = 0;
        const std::vector<float> heights = read_exr(folder / tile["heights"], width, "B");
        const std::vector<float> control = read_exr(folder / tile["control"], width);
        // It snaps the position to whole regions, of which it has 16 each way.
        for (const double samples :
             {at[0] / spacing, at[1] / spacing, 1.0 * width, 1.0 * heights.size() / width})
            EXPECT_EQ(std::fmod(samples, region), 0);
        EXPECT_LE(std::max(std::abs(at[0]), std::abs(at[1])) / spacing, 16 * region);
        for (int i = 0; i < std::ssize(heights); ++i) {
            const auto word = std::bit_cast<std::uint32_t>(control[i]);
            const int row = i / width;
            Vertex& vertex = all.emplace_back();
            vertex.position = {at[0] + i % width * spacing, heights[i], at[1] + row * spacing};
            vertex.hole = (word & 7) == 4;
            const float blend = (word >> 14 & 255) / 255.0F;
            vertex.weights[word >> 27] += 1 - blend;
            vertex.weights[word >> 22 & 31] += blend;
        }
    }
}

inline std::vector<Vertex> imported(Engine engine, const std::filesystem::path& folder, North north) {
    const nlohmann::json manifest = read_manifest(folder);
    std::vector<Vertex> all;
    if (engine == Engine::unity) import_unity(folder, manifest["unity"], all);
    if (engine == Engine::unreal) import_unreal(folder, manifest, all);
    if (engine == Engine::godot) import_godot(folder, manifest["godot"], all);
    for (Vertex& vertex : all) vertex.position = in_world(engine, north, vertex.position);
    return all;
}

/// The last `count` fields of every line of the tables whose names begin so, as numbers.
inline std::vector<std::vector<double>> read_tables(const std::filesystem::path& folder,
                                                    const std::string& start, int count) {
    std::vector<std::vector<double>> rows;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        if (!entry.path().filename().string().starts_with(start)) continue;
        std::istringstream text{read_file(entry.path())};
        std::string line;
        for (std::getline(text, line); std::getline(text, line);) {
            std::vector<double>& row = rows.emplace_back(count);
            for (int i = count - 1; i >= 0; --i) {
                const std::size_t field = line.rfind(',') + 1;
                row[i] = std::strtod(&line[field], nullptr);
                line.resize(field > 0 ? field - 1 : 0);
            }
        }
    }
    return rows;
}

/// Runs a command in a folder, with its output in `said`. Whether it succeeded.
inline bool succeeds(const TempFolder& folder, const std::string& command) {
    return std::system(("cd '" + folder.path().string() + "' && (" + command + ") >said 2>&1").c_str()) == 0;
}

}  // namespace esker::test::engines
