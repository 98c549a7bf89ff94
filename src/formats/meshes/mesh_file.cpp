// One mesh file's triangles, through Assimp.
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <charconv>
#include <cmath>
#include <map>

#include "base/errors.hpp"
#include "formats/bytes.hpp"
#include "formats/meshes/exact_mesh.hpp"
#include "formats/meshes/surface.hpp"

namespace esker {
namespace {

namespace fs = std::filesystem;
using Matrix = aiMatrix4x4t<double>;

constexpr std::size_t most_triangles = 100'000'000;

Result<std::string> whole_file(const File& file) {
    return file.read_up_to(0, file.size());
}

/// glTF names its files by URI.
std::string percent_decoded(std::string_view uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned code = 0;
        const char* digits = uri.data() + i + 1;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2 && code != 0;
        name += escaped ? static_cast<char>(code) : uri[i] == '\\' ? '/' : uri[i];
        if (escaped) i += 2;
    }
    return name;
}

/// All that Assimp can open: the mesh, under a name of ours, and for glTF the files in or below its folder.
class MeshFolder final : public Assimp::IOSystem {
public:
    MeshFolder(const std::string& name, std::string bytes, std::optional<fs::path> folder)
        : folder_(std::move(folder)) {
        files_[name] = std::move(bytes);
    }

    /// Why the first file that was asked for in vain could not be had.
    const Status& refusal() const { return refusal_; }

    bool Exists(const char* name) const override { return files_.contains(name); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!files_.contains(name)) {
            Result<std::string> bytes = read_side_file(percent_decoded(name));
            if (!bytes && percent_decoded(name) != name) bytes = read_side_file(name);
            if (!bytes) {
                if (refusal_) refusal_ = at_place(concat("it needs ", in_quotes(name)), bytes.error());
                return nullptr;
            }
            refusal_ = {};  // Assimp tries several spellings of a name.
            files_[name] = *std::move(bytes);
        }
        const std::string& bytes = files_[name];
        return new Assimp::MemoryIOStream{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    }

private:
    Result<std::string> read_side_file(std::string_view name) const {
        if (!folder_) return bad_input("only glTF may have side files");
        std::error_code failure;
        const fs::path path =
            fs::weakly_canonical(*folder_ / std::u8string{name.begin(), name.end()}, failure);
        const fs::path within = path.lexically_relative(*folder_);
        if (failure || within.empty() || *within.begin() == "..")
            return bad_input("that is outside the mesh's folder; put it beside the mesh, or export as .glb");
        const Result<File> file = File::open(path);
        ESKER_TRY(file);
        return whole_file(*file);
    }

    std::optional<fs::path> folder_;
    std::map<std::string, std::string> files_;
    Status refusal_;
};

Error too_many_triangles() {
    return bad_input("holds more than the limit of ", most_triangles, " triangles");
}

/// Without any padding. Gives 0 for a text STL, although a binary one may start with "solid" too.
Result<std::uint64_t> binary_stl_bytes(const File& file) {
    constexpr std::size_t header_bytes = 84;
    const Result<std::string> header = file.read_up_to(0, header_bytes);
    ESKER_TRY(header);
    const std::string start = lower_case(*header);
    if (start.find("solid") != std::string::npos && start.find('\0') == std::string::npos) {
        if (start.size() < header_bytes || static_cast<unsigned char>(start.back()) >= '\t')
            return std::uint64_t{0};
    }
    if (header->size() < header_bytes) return bad_input("the file is cut short");
    const std::uint64_t count = load<std::uint32_t>(&(*header)[header_bytes - 4], std::endian::little);
    if (count == 0) return bad_input("holds no triangles");
    if (file.size() < header_bytes + 50 * count)
        return bad_input("the file is cut short, or is no STL: it claims ", count, " triangles");
    if (count > most_triangles) return too_many_triangles();
    return header_bytes + 50 * count;
}

/// Empty for the formats that Assimp gets as they are.
Result<std::optional<ExactMesh>> exact_mesh_of(const std::string& extension, bool binary_stl,
                                               std::string& bytes) {
    if (extension == ".glb" && bytes.starts_with("glTF") &&
        (bytes.size() < 12 || load<std::uint32_t>(&bytes[8], std::endian::little) > bytes.size())) {
        return bad_input("the file is cut short");
    }
    if (binary_stl || (extension != ".obj" && extension != ".ply" && extension != ".stl"))
        return std::optional<ExactMesh>{};
    Result<ExactMesh> mesh = (extension == ".obj"   ? exact_obj
                              : extension == ".ply" ? exact_ply
                                                    : exact_text_stl)(bytes);
    ESKER_TRY(mesh);
    if (!mesh->has_faces)
        return bad_input("holds no triangles",
                         mesh->vertices.empty() ? "" : ", only points; make a mesh of them first");
    bytes = std::move(mesh->obj);
    return std::optional{*std::move(mesh)};
}

/// Also leaves the true shape in the mesh, which Assimp needs to cut polygons into triangles.
Result<std::vector<Position>> take_vertices(aiMesh& mesh, const std::optional<ExactMesh>& exact) {
    std::vector<Position> vertices;
    for (aiVector3D& stored : std::span{mesh.mVertices, mesh.mVertices != nullptr ? mesh.mNumVertices : 0}) {
        const Position plain{stored.x, stored.y, stored.z};
        const Position* vertex =
            exact ? exact->vertex_for(static_cast<float>(stored.x), static_cast<float>(stored.y)) : &plain;
        if (vertex == nullptr) return bad_input("is damaged: a vertex is missing");
        vertices.push_back(*vertex);
        const auto local = [](double offset) {
            return static_cast<ai_real>(std::abs(offset) < 1e15 ? offset : 0);
        };
        stored = {local(vertex->x - vertices[0].x), local(vertex->y - vertices[0].y),
                  local(vertex->z - vertices[0].z)};
    }
    for (const aiFace& face : std::span{mesh.mFaces, mesh.mNumFaces}) {
        for (const unsigned index : std::span{face.mIndices, face.mNumIndices}) {
            if (index >= vertices.size())
                return bad_input("is damaged: a face uses vertex ", index, ", but there are only ",
                                 vertices.size());
        }
    }
    return vertices;
}

/// Assimp's versions differ in whether the root holds an FBX file's axes and unit, so both are read here.
void read_fbx_settings(const aiScene& scene, MeshFile& file) {
    std::int32_t axis = 1;
    float centimetres = 1;
    if (scene.mMetaData != nullptr) {
        scene.mMetaData->Get("UpAxis", axis);
        scene.mMetaData->Get("UnitScaleFactor", centimetres);
    }
    file.up = axis == 2 ? ImportSettings::Up::z : ImportSettings::Up::y;
    file.unit_metres = centimetres / 100.0;
}

/// Walks the nodes, and puts each mesh where they say.
class NodeWalk {
public:
    NodeWalk(const aiScene& scene, std::vector<std::vector<Position>> vertices,
             const std::vector<std::string>& wanted, MeshFile& file)
        : scene_(scene), vertices_(std::move(vertices)), file_(file) {
        for (const std::string& name : wanted) wanted_.insert(lower_case(name));
    }

    Status run(const Matrix& root_transform) {
        std::vector<Visit> due{{scene_.mRootNode, root_transform, wanted_.empty()}};
        while (!due.empty()) {
            const Visit visit = due.back();
            due.pop_back();
            const aiNode& node = *visit.node;
            const bool chosen = note_name(node.mName) || visit.chosen;
            for (const unsigned mesh : std::span{node.mMeshes, node.mNumMeshes}) {
                if (mesh >= vertices_.size()) return bad_input("is damaged: a node's mesh is missing");
                if (chosen) ESKER_TRY(place(mesh, visit.transform));
            }
            for (const aiNode* child : std::span{node.mChildren, node.mNumChildren}) {
                due.push_back({child, visit.transform * static_cast<Matrix>(child->mTransformation), chosen});
            }
        }
        return {};
    }

private:
    struct Visit {
        const aiNode* node;
        Matrix transform;
        bool chosen;
    };

    /// True if the name is wanted.
    bool note_name(const aiString& stored) {
        const std::string name = stored.C_Str();
        // Assimp adds nodes of its own.
        if (name.empty() || name.starts_with('<') || name == "defaultobject" ||
            name.find("$Assimp") != std::string::npos)
            return false;
        file_.names.insert(name);
        return wanted_.contains(lower_case(name));
    }

    Status place(unsigned number, const Matrix& transform) {
        const aiMesh& mesh = *scene_.mMeshes[number];
        if (file_.triangles.size() + mesh.mNumFaces > most_triangles) return too_many_triangles();
        const auto corner = [&](unsigned index) {
            const Position& vertex = vertices_[number][index];
            const aiVector3t<double> placed = transform * aiVector3t<double>{vertex.x, vertex.y, vertex.z};
            return Position{placed.x, placed.y, placed.z};
        };
        for (const aiFace& face : std::span{mesh.mFaces, mesh.mNumFaces}) {
            if (face.mNumIndices != 3) continue;
            file_.triangles.push_back(
                {corner(face.mIndices[0]), corner(face.mIndices[1]), corner(face.mIndices[2])});
        }
        return {};
    }

    const aiScene& scene_;
    std::vector<std::vector<Position>> vertices_;  ///< For each mesh.
    std::set<std::string> wanted_;
    MeshFile& file_;
};

Result<MeshFile> triangles_of(Assimp::Importer& importer, const std::optional<ExactMesh>& exact,
                              const std::string& extension, const ImportSettings& settings) {
    const aiScene* scene = importer.GetScene();
    std::vector<std::vector<Position>> vertices;
    for (aiMesh* mesh : std::span{scene->mMeshes, scene->mNumMeshes}) {
        Result<std::vector<Position>> taken = take_vertices(*mesh, exact);
        ESKER_TRY(taken);
        vertices.push_back(*std::move(taken));
    }
    scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
    if (scene == nullptr)
        return bad_input("its polygons cannot be cut into triangles: ", importer.GetErrorString());

    MeshFile file;
    if (scene->mRootNode == nullptr) return file;
    auto root_transform = static_cast<Matrix>(scene->mRootNode->mTransformation);
    if (!exact && extension != ".stl") file.up = ImportSettings::Up::y;
    if (extension == ".fbx") {
        read_fbx_settings(*scene, file);
        Matrix::Scaling(aiVector3t<double>{file.unit_metres}, root_transform);
    }
    ESKER_TRY(NodeWalk{*scene, std::move(vertices), settings.nodes, file}.run(root_transform));
    return file;
}

}  // namespace

Result<MeshFile> read_mesh_file(const File& file, const ImportSettings& settings) {
    const std::string extension = extension_of(file.path());
    const Result<std::uint64_t> stl_bytes = extension == ".stl" ? binary_stl_bytes(file) : std::uint64_t{0};
    ESKER_TRY(stl_bytes);
    Result<std::string> bytes = *stl_bytes != 0 ? file.read_up_to(0, *stl_bytes) : whole_file(file);
    ESKER_TRY(bytes);
    const Result<std::optional<ExactMesh>> exact = exact_mesh_of(extension, *stl_bytes != 0, *bytes);
    ESKER_TRY(exact);

    std::optional<fs::path> folder;
    if (extension == ".gltf" || extension == ".glb") {
        std::error_code failure;
        folder = fs::canonical(fs::absolute(file.path(), failure).parent_path(), failure);
        if (failure) return io_error("cannot find its folder: ", failure.message());
    }
    const std::string name = concat("<mesh>", *exact ? ".obj" : extension);
    Assimp::Importer importer;
    auto* files = new MeshFolder{name, *std::move(bytes), folder};
    importer.SetIOHandler(files);  // It takes them over.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION,
                             settings.up != ImportSettings::Up::detect);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
    if (importer.ReadFile(name, 0) == nullptr) {
        ESKER_TRY(files->refusal());
        const std::string_view reason = importer.GetErrorString();
        if (reason.starts_with("No suitable reader"))
            return bad_input("is damaged, or is not a ", extension, " file");
        return bad_input("is not a valid ", extension, " file: ", in_quotes(reason));
    }
    return triangles_of(importer, *exact, extension, settings);
}

}  // namespace esker
