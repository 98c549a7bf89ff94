// Reading a binary glTF file by its specification, with none of Esker's code.
#pragma once

#include <array>

#include "support/baked.hpp"

namespace esker::test {

class GlbFile {
public:
    using Vector = std::array<double, 3>;

    /// A node with a mesh, or one instance of it. Nodes above it are taken to be only moved.
    struct Shown {
        const nlohmann::json* node;
        std::string group;  ///< Its parent's name.
        Vector translation;
        std::vector<double> rotation;
        double scale;
    };

    explicit GlbFile(const std::filesystem::path& path) {
        const std::string bytes = read_file(path);
        std::uint32_t head[5];
        std::memcpy(head, bytes.data(), std::min(bytes.size(), sizeof head));
        if (!bytes.starts_with("glTF") || head[2] != bytes.size()) throw std::runtime_error{"no GLB"};
        json = nlohmann::json::parse(bytes.substr(20, head[3]));
        if (bytes.size() > 20 + head[3]) data_ = bytes.substr(28 + head[3]);
        visit(json["scenes"][0]["nodes"][0], {}, "");
    }

    const nlohmann::json& item(const char* list, int index) const { return json.at(list).at(index); }
    const nlohmann::json& primitive_of(const nlohmann::json& node) const {
        return item("meshes", node.at("mesh")).at("primitives").at(0);
    }
    std::string view(int index) const {
        return data_.substr(item("bufferViews", index).at("byteOffset"),
                            item("bufferViews", index).at("byteLength"));
    }
    std::vector<double> numbers(int accessor) const {
        const std::string bytes = view(item("accessors", accessor).at("bufferView"));
        const int type = item("accessors", accessor).at("componentType");
        return type == 5126   ? all<float>(bytes)
               : type == 5125 ? all<std::uint32_t>(bytes)
                              : all<std::uint16_t>(bytes);
    }

    nlohmann::json json;
    std::vector<Shown> shown;

private:
    template <class Number>
    static std::vector<double> all(const std::string& bytes) {
        std::vector<Number> values(bytes.size() / sizeof(Number));
        std::memcpy(values.data(), bytes.data(), bytes.size());
        return {values.begin(), values.end()};
    }

    void visit(int index, Vector at, const std::string& group) {
        const nlohmann::json& node = item("nodes", index);
        for (int axis = 0; axis < 3; ++axis) at[axis] += node.value("translation", Vector{})[axis];
        for (const int child : node.value("children", std::vector<int>{})) visit(child, at, node.at("name"));
        if (!node.contains("mesh")) return;
        if (!node.contains("extensions") || !node["extensions"].contains("EXT_mesh_gpu_instancing")) {
            shown.push_back({&node, group, at, node.value("rotation", std::vector<double>{}),
                             node.value("scale", Vector{1, 1, 1})[0]});
            return;
        }
        const nlohmann::json& lists = node["extensions"]["EXT_mesh_gpu_instancing"].at("attributes");
        const std::vector<double> moves = numbers(lists.at("TRANSLATION")),
                                  turns = numbers(lists.at("ROTATION")), scales = numbers(lists.at("SCALE"));
        for (std::size_t i = 0; i < moves.size() / 3; ++i) {
            shown.push_back({&node,
                             group,
                             {at[0] + moves[3 * i], at[1] + moves[3 * i + 1], at[2] + moves[3 * i + 2]},
                             {&turns[4 * i], &turns[4 * i] + 4},
                             scales[3 * i]});
        }
    }

    std::string data_;
};

}  // namespace esker::test
