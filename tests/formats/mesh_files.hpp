// Small meshes, written as other programs write them.
#pragma once

#include <array>

#include "base/text.hpp"
#include "height_files.hpp"

namespace esker::test {

struct TestMesh {
    std::vector<Position> vertices;
    std::vector<std::array<int, 3>> faces;
};

/// Square cells from `corner` on, facing up. `height` takes metres from the corner.
inline TestMesh sheet_mesh(Point corner, int across, int down, double cell,
                           const std::function<double(double x, double z)>& height) {
    TestMesh mesh;
    for (int z = 0; z <= down; ++z) {
        for (int x = 0; x <= across; ++x) {
            const int here = static_cast<int>(mesh.vertices.size());
            const int below = here + across + 1;
            mesh.vertices.push_back({corner.x + x * cell, height(x * cell, z * cell), corner.z + z * cell});
            if (x < across && z < down)
                mesh.faces.insert(mesh.faces.end(), {{here, below, below + 1}, {here, below + 1, here + 1}});
        }
    }
    return mesh;
}

inline TestMesh with_z_up(TestMesh mesh) {
    for (Position& vertex : mesh.vertices) vertex = {vertex.x, -vertex.z, vertex.y};
    return mesh;
}

inline std::string vertex_text(const Position& vertex) {
    return concat(vertex.x, " ", vertex.y, " ", vertex.z, "\n");
}

/// Its faces count back from its last vertex, so that several can share a file.
inline std::string obj_text(const TestMesh& mesh) {
    std::string text;
    for (const Position& vertex : mesh.vertices) text += "v " + vertex_text(vertex);
    const auto count = std::ssize(mesh.vertices);
    for (const auto& [a, b, c] : mesh.faces)
        text += concat("f ", a - count, " ", b - count, " ", c - count, "\n");
    return text;
}

/// Text without an order.
inline std::string ply_bytes(const TestMesh& mesh, std::optional<std::endian> order) {
    const char* format = !order                      ? "ascii"
                         : order == std::endian::big ? "binary_big_endian"
                                                     : "binary_little_endian";
    std::string bytes =
        concat("ply\nformat ", format, " 1.0\ncomment a test\nelement vertex ", mesh.vertices.size(),
               "\nproperty uchar red\nproperty double x\nproperty double y\nproperty double z\nelement face ",
               mesh.faces.size(), "\nproperty list uchar int vertex_indices\nend_header\n");
    for (const Position& vertex : mesh.vertices) {
        bytes += order ? "\n" : "10 " + vertex_text(vertex);
        if (order) append_numbers<double>(bytes, std::array{vertex.x, vertex.y, vertex.z}, *order);
    }
    for (const auto& face : mesh.faces) {
        bytes += order ? "\3" : concat("3 ", face[0], " ", face[1], " ", face[2], "\n");
        if (order) append_numbers<int>(bytes, face, *order);
    }
    return bytes;
}

inline std::string corner_floats(const TestMesh& mesh, const std::array<int, 3>& face) {
    std::string bytes;
    for (const int index : face) {
        const auto [x, y, z] = mesh.vertices[index];
        for (const double value : {x, y, z})
            append_number(bytes, static_cast<float>(value), std::endian::little);
    }
    return bytes;
}

inline std::string stl_bytes(const TestMesh& mesh, bool binary) {
    std::string bytes = "solid land\n";
    if (binary) {
        bytes.resize(80, ' ');
        append_number(bytes, static_cast<std::uint32_t>(mesh.faces.size()), std::endian::little);
        for (const auto& face : mesh.faces)
            bytes += std::string(12, '\0') + corner_floats(mesh, face) + std::string(2, '\0');
        return bytes;
    }
    for (const auto& face : mesh.faces) {
        bytes += "facet normal 0 0 0\n outer loop\n";
        for (const int index : face) bytes += "  vertex " + vertex_text(mesh.vertices[index]);
        bytes += " endloop\nendfacet\n";
    }
    return bytes + "endsolid";
}

inline std::string gltf_buffer(const TestMesh& mesh) {
    std::string bytes;
    for (const auto& face : mesh.faces) bytes += corner_floats(mesh, face);
    return bytes;
}

/// Node 0 is the root.
inline std::string gltf_text(const TestMesh& mesh, const std::string& uri, const std::string& nodes) {
    const std::size_t bytes = 36 * mesh.faces.size();
    return concat(R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[)", nodes,
                  R"(],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],)",
                  R"("accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":)", bytes / 12,
                  R"(}],"bufferViews":[{"buffer":0,"byteLength":)", bytes, R"(}],"buffers":[{"uri":")", uri,
                  R"(","byteLength":)", bytes, "}]}");
}

/// With z up, in units of 50 cm.
inline std::string fbx_text(const TestMesh& mesh) {
    std::string vertices;
    std::string corners;
    for (const auto& [x, y, z] : mesh.vertices)
        vertices += concat(vertices.empty() ? "" : ",", 2 * x, ",", -2 * z, ",", 2 * y);
    for (const auto& [a, b, c] : mesh.faces)
        corners += concat(corners.empty() ? "" : ",", a, ",", b, ",", ~c);
    return concat("; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n",
                  "GlobalSettings: {\nProperties70: {\nP: \"UpAxis\", \"int\", \"Integer\", \"\",2\n",
                  "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",50\n}\n}\n",
                  "Objects: {\nGeometry: 1, \"Geometry::land\", \"Mesh\" {\nVertices: *",
                  3 * mesh.vertices.size(), " {\na: ", vertices, "\n}\nPolygonVertexIndex: *",
                  3 * mesh.faces.size(), " {\na: ", corners,
                  "\n}\n}\nModel: 2, \"Model::land\", \"Mesh\" {\nVersion: 232\n}\n}\nConnections: {\nC: "
                  "\"OO\",2,0\nC: \"OO\",1,2\n}\n");
}

/// With z up.
inline std::string collada_text(const TestMesh& mesh) {
    std::string vertices;
    std::string corners;
    for (const Position& vertex : with_z_up(mesh).vertices) vertices += vertex_text(vertex);
    for (const auto& [a, b, c] : mesh.faces) corners += concat(a, " ", b, " ", c, " ");
    return concat(
        R"(<?xml version="1.0"?><COLLADA version="1.4.1"><asset><up_axis>Z_UP</up_axis></asset>)",
        R"(<library_geometries><geometry id="g"><mesh><source id="s"><float_array id="a" count=")",
        3 * mesh.vertices.size(), "\">", vertices,
        R"(</float_array><technique_common><accessor source="#a" stride="3" count=")", mesh.vertices.size(),
        R"("><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>)",
        R"(</accessor></technique_common></source><vertices id="v"><input semantic="POSITION" source="#s"/>)",
        R"(</vertices><triangles count=")", mesh.faces.size(),
        R"("><input semantic="VERTEX" source="#v" offset="0"/><p>)", corners,
        R"(</p></triangles></mesh></geometry></library_geometries><library_visual_scenes>)",
        R"(<visual_scene id="w"><node name="land"><instance_geometry url="#g"/></node></visual_scene>)",
        R"(</library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>)");
}

}  // namespace esker::test
