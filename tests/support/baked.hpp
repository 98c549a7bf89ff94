// Reading what a bake wrote, with a decoder that is not Esker's.
#pragma once

#include <cstring>
#include <nlohmann/json.hpp>
#include <vector>

#include "support/files.hpp"

namespace esker::test {

struct Picture {
    int width = 0;
    int height = 0;
    int channels = 0;
    std::vector<int> values;

    int at(int x, int row, int channel = 0) const {
        return values.at((row * width + x) * channels + channel);
    }
};

Picture read_picture(const std::filesystem::path& path);

inline std::vector<float> read_floats(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    std::vector<float> floats(bytes.size() / 4);
    std::memcpy(floats.data(), bytes.data(), bytes.size());
    return floats;
}

inline nlohmann::json read_manifest(const std::filesystem::path& folder) {
    return nlohmann::json::parse(read_file(folder / "manifest.json"));
}

}  // namespace esker::test
