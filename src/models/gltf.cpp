// Reads glTF and GLB files. tinygltf parses them, but checks few of their numbers.
#include <tiny_gltf.h>

#include <algorithm>
#include <cstring>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "base/errors.hpp"
#include "formats/file.hpp"
#include "models/model.hpp"

namespace esker::models {
namespace {

constexpr std::size_t most_file_bytes = std::size_t{1} << 30;
constexpr std::size_t most_vertices = std::size_t{4} << 20;
constexpr std::size_t most_images = 256;  // The layers of a texture array that every GL has.

template <class Item>
Result<const Item*> item_of(const std::vector<Item>& items, int index, std::string_view what) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size())
        return bad_input("there is no ", what, " ", index);
    return &items[index];
}

template <class Number>
double number_at(const unsigned char* bytes, bool normalized) {
    Number value;
    std::memcpy(&value, bytes, sizeof value);
    if (!normalized || std::is_floating_point_v<Number>) return value;
    return std::max(static_cast<double>(value) / std::numeric_limits<Number>::max(), -1.0);
}

/// Missing components are (0, 0, 0, 1). Doubles hold every index exactly.
using Elements = std::vector<glm::dvec4>;

struct Layout {
    int view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    int component_type = 0;
    int components = 1;
    bool normalized = false;
};

class SceneReader {
public:
    explicit SceneReader(const tinygltf::Model& file) : file_(file), visited_(file.nodes.size()) {}

    Result<Model> read() && {
        for (const std::string& extension : file_.extensionsRequired) {
            if (extension.find("compression") != extension.npos || extension.starts_with("EXT_texture") ||
                extension == "KHR_texture_basisu")
                return bad_input("it needs ", in_quotes(extension), "; export it without compression");
        }
        if (file_.scenes.empty()) {
            for (std::size_t mesh = 0; mesh < file_.meshes.size(); ++mesh)
                ESKER_TRY(add_mesh(static_cast<int>(mesh), glm::dmat4{1}));
        } else {
            const auto scene = item_of(file_.scenes, std::max(file_.defaultScene, 0), "scene");
            ESKER_TRY(scene);
            ESKER_TRY(add_nodes((*scene)->nodes));
        }
        if (model_.indices.empty()) return bad_input("its scene has no triangles");
        model_.unify_images();
        return std::move(model_);
    }

private:
    Result<Elements> elements(const Layout& layout) const {
        const auto found = item_of(file_.bufferViews, layout.view, "buffer view");
        ESKER_TRY(found);
        const tinygltf::BufferView& view = **found;
        const auto buffer = item_of(file_.buffers, view.buffer, "buffer");
        ESKER_TRY(buffer);
        const std::vector<unsigned char>& data = (*buffer)->data;
        if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset)
            return bad_input("buffer view ", layout.view, " reaches past the end of its buffer");

        double (*read_number)(const unsigned char*, bool) = nullptr;
        switch (layout.component_type) {
            case TINYGLTF_COMPONENT_TYPE_BYTE: read_number = number_at<std::int8_t>; break;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: read_number = number_at<std::uint8_t>; break;
            case TINYGLTF_COMPONENT_TYPE_SHORT: read_number = number_at<std::int16_t>; break;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: read_number = number_at<std::uint16_t>; break;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: read_number = number_at<std::uint32_t>; break;
            case TINYGLTF_COMPONENT_TYPE_FLOAT: read_number = number_at<float>; break;
            default: return bad_input("its component type ", layout.component_type, " is unknown");
        }
        const std::size_t bytes = tinygltf::GetComponentSizeInBytes(layout.component_type);
        const std::size_t width = bytes * layout.components,
                          stride = view.byteStride ? view.byteStride : width;
        if (layout.count == 0) return Elements{};
        if (layout.offset > view.byteLength || width > view.byteLength - layout.offset ||
            layout.count - 1 > (view.byteLength - layout.offset - width) / stride)
            return bad_input("it reaches past the end of buffer view ", layout.view);

        Elements values(layout.count, {0, 0, 0, 1});
        const unsigned char* first = data.data() + view.byteOffset + layout.offset;
        for (std::size_t index = 0; index < layout.count; ++index) {
            for (int component = 0; component < layout.components; ++component) {
                const double value =
                    read_number(first + index * stride + component * bytes, layout.normalized);
                if (!std::isfinite(value)) return bad_input("it holds a number that is not finite");
                values[index][component] = value;
            }
        }
        return values;
    }

    Result<Elements> elements(const tinygltf::Accessor& accessor) const {
        const int components = tinygltf::GetNumComponentsInType(accessor.type);
        if (components < 1 || components > 4) return bad_input("it holds neither numbers nor vectors");
        if (accessor.count > 3 * most_vertices)
            return bad_input("it has more than ", 3 * most_vertices, " elements");
        Layout layout{accessor.bufferView,    accessor.byteOffset, accessor.count,
                      accessor.componentType, components,          accessor.normalized};
        Result<Elements> values = layout.view < 0 ? Elements(layout.count, {0, 0, 0, 1}) : elements(layout);
        if (!values || !accessor.sparse.isSparse) return values;

        const auto& sparse = accessor.sparse;
        layout.view = sparse.values.bufferView;
        layout.offset = sparse.values.byteOffset;
        layout.count = sparse.count;
        const auto changed = elements(layout);
        ESKER_TRY(changed);
        const auto places =
            elements(Layout{sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                            layout.count, sparse.indices.componentType});
        ESKER_TRY(places);
        for (std::size_t index = 0; index < layout.count; ++index) {
            const double place = (*places)[index].x;
            if (place < 0 || place >= static_cast<double>(values->size()))
                return bad_input("a sparse index is out of range");
            (*values)[static_cast<std::size_t>(place)] = (*changed)[index];
        }
        return values;
    }

    Result<Elements> accessor(int index) const {
        const auto found = item_of(file_.accessors, index, "accessor");
        ESKER_TRY(found);
        Result<Elements> values = elements(**found);
        if (!values) return at_place(concat("accessor ", index), values.error());
        return values;
    }

    /// Empty if the primitive has none.
    Result<Elements> attribute(const tinygltf::Primitive& primitive, const std::string& name,
                               std::size_t least = 0) const {
        const auto found = primitive.attributes.find(name);
        if (found == primitive.attributes.end()) return Elements{};
        Result<Elements> values = accessor(found->second);
        if (values && values->size() < least)
            return bad_input("a mesh has fewer ", name, " values than positions");
        return values;
    }

    /// The image's alpha is shifted, so that all materials have the same cutoff.
    Result<Image> image_of(int source, double cutoff) const {
        if (source < 0) return Image{};
        const auto found = item_of(file_.images, source, "image");
        ESKER_TRY(found);
        const tinygltf::Image& from = **found;
        const std::size_t bytes = from.bits == 16 ? 2 : 1;
        if (from.width < 1 || from.height < 1 || from.image.size() != bytes * 4 * from.width * from.height)
            return bad_input("its image ", in_quotes(from.uri.empty() ? from.name : from.uri),
                             " is missing or damaged");
        Image image = Image::filled(from.width, from.height, glm::u8vec4{0});
        for (std::size_t index = 0; index < image.texels.size(); ++index) {
            glm::dvec4 texel;
            for (int channel = 0; channel < 4; ++channel) {
                const unsigned char* at = &from.image[(index * 4 + channel) * bytes];
                texel[channel] = bytes == 2 ? number_at<std::uint16_t>(at, true) : *at / 255.0;
            }
            texel.a = texel.a < cutoff ? 0.499 * texel.a / cutoff
                                       : 1 - 0.499 * (1 - texel.a) / std::max(1 - cutoff, 1e-6);
            image.texels[index] = glm::dvec4{glm::dvec3{texel}, cutoff > 0 ? texel.a : 1} * 255.0 + 0.5;
        }
        return image;
    }

    Result<Finish> finish_of(const tinygltf::Material& material) {
        const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
        const glm::dvec4 factor =
            pbr.baseColorFactor.size() == 4 ? glm::make_vec4(pbr.baseColorFactor.data()) : glm::dvec4{1};
        int source = -1;
        if (pbr.baseColorTexture.index >= 0) {
            const auto texture = item_of(file_.textures, pbr.baseColorTexture.index, "texture");
            ESKER_TRY(texture);
            source = (*texture)->source;
        }
        const bool cut_out = material.alphaMode != "OPAQUE" && source >= 0;
        const double cutoff = !cut_out                       ? 0
                              : material.alphaMode == "MASK" ? material.alphaCutoff / std::max(factor.a, 1e-6)
                                                             : 0.5;
        const auto [place, is_new] = images_.try_emplace({source, cutoff}, model_.images.size());
        if (is_new) {
            if (images_.size() > most_images) return bad_input("it has more than ", most_images, " images");
            Result<Image> image = image_of(source, cutoff);
            ESKER_TRY(image);
            model_.images.push_back(std::move(*image));
        }
        return Finish{.color = glm::clamp(glm::dvec3{factor}, 0.0, 1.0),
                      .image = static_cast<float>(place->second),
                      .leaf = cut_out ? 1.0F : 0.0F,
                      .smoothness = static_cast<float>(std::clamp(1 - pbr.roughnessFactor, 0.0, 1.0))};
    }

    /// Three for each triangle.
    Result<std::vector<std::uint32_t>> corners_of(const tinygltf::Primitive& primitive,
                                                  std::size_t vertices) const {
        std::vector<std::uint32_t> order;
        if (primitive.indices >= 0) {
            const auto indices = accessor(primitive.indices);
            ESKER_TRY(indices);
            for (const glm::dvec4& index : *indices) {
                if (index.x < 0 || index.x >= static_cast<double>(vertices))
                    return bad_input("accessor ", primitive.indices, " names vertex ", index.x, " of only ",
                                     vertices);
                order.push_back(static_cast<std::uint32_t>(index.x));
            }
        } else {
            for (std::uint32_t index = 0; index < vertices; ++index) order.push_back(index);
        }
        const bool fan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN,
                   strip = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP;
        std::vector<std::uint32_t> corners;
        for (std::size_t last = 2; last < order.size(); last += fan || strip ? 1 : 3)
            corners.insert(corners.end(), {order[fan ? 0 : last - 2], order[last - 1], order[last]});
        return corners;
    }

    Status add_primitive(const tinygltf::Primitive& primitive, const glm::dmat4& transform) {
        if (primitive.mode >= 0 && primitive.mode < TINYGLTF_MODE_TRIANGLES) return {};  // Points and lines.
        const tinygltf::Material plain;
        const auto material =
            primitive.material < 0 ? &plain : item_of(file_.materials, primitive.material, "material");
        ESKER_TRY(material);
        const auto finish = finish_of(**material);
        ESKER_TRY(finish);
        const auto positions = attribute(primitive, "POSITION");
        ESKER_TRY(positions);
        const std::size_t count = positions->size();
        if (count == 0) return {};
        const int uv_set = (*material)->pbrMetallicRoughness.baseColorTexture.texCoord;
        const auto normals = attribute(primitive, "NORMAL", count),
                   colors = attribute(primitive, "COLOR_0", count),
                   uvs = attribute(primitive, concat("TEXCOORD_", uv_set), count);
        for (const auto* values : {&normals, &colors, &uvs}) ESKER_TRY(*values);
        const auto corners = corners_of(primitive, count);
        ESKER_TRY(corners);

        // Without normals the faces are flat, and so share no vertices.
        const bool flat = normals->empty();
        const std::size_t first = model_.vertices.size(), added = flat ? corners->size() : count;
        if (first + added > most_vertices || model_.indices.size() + corners->size() > 3 * most_vertices)
            return bad_input("it has more than ", most_vertices, " vertices or triangles");
        const glm::dmat3 turn = glm::transpose(glm::inverse(glm::dmat3{transform}));
        for (std::size_t index = 0; index < added; ++index) {
            const std::size_t from = flat ? (*corners)[index] : index;
            const glm::dvec3 position = transform * glm::dvec4{glm::dvec3{(*positions)[from]}, 1};
            if (!(glm::length(position) < 1e9))
                return bad_input("a vertex lies more than 1e9 m from its origin");
            ModelVertex vertex{.position = position, .finish = *finish};
            if (!flat) vertex.normal = unit(turn * glm::dvec3{(*normals)[from]});
            if (!uvs->empty()) vertex.uv = glm::clamp(glm::dvec2{(*uvs)[from]}, -1e6, 1e6);
            if (!colors->empty()) vertex.finish.color *= glm::vec3{glm::clamp((*colors)[from], 0.0, 1.0)};
            model_.vertices.push_back(vertex);
        }
        for (std::size_t index = 0; index < corners->size(); ++index)
            model_.indices.push_back(static_cast<std::uint32_t>(first + (flat ? index : (*corners)[index])));
        for (std::size_t index = first; flat && index < first + added; index += 3) {
            ModelVertex* at = &model_.vertices[index];
            at[0].normal = at[1].normal = at[2].normal =
                unit(glm::cross(at[1].position - at[0].position, at[2].position - at[0].position));
        }
        return {};
    }

    Status add_mesh(int index, const glm::dmat4& transform) {
        const auto mesh = item_of(file_.meshes, index, "mesh");
        ESKER_TRY(mesh);
        for (const tinygltf::Primitive& primitive : (*mesh)->primitives)
            ESKER_TRY(add_primitive(primitive, transform));
        return {};
    }

    Status add_nodes(const std::vector<int>& roots) {
        std::vector<std::pair<int, glm::dmat4>> waiting;
        waiting.reserve(roots.size());
        for (const int root : roots) waiting.emplace_back(root, 1);
        while (!waiting.empty()) {
            const auto [index, parent] = waiting.back();
            waiting.pop_back();
            const auto node = item_of(file_.nodes, index, "node");
            ESKER_TRY(node);
            if (visited_[index]) return bad_input("node ", index, " is in its scene twice");
            visited_[index] = true;
            const glm::dmat4 transform = parent * transform_of(**node);
            if ((*node)->mesh >= 0) ESKER_TRY(add_mesh((*node)->mesh, transform));
            for (const int child : (*node)->children) waiting.emplace_back(child, transform);
        }
        return {};
    }

    static glm::dmat4 transform_of(const tinygltf::Node& node) {
        if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
        glm::dmat4 matrix{1};
        if (node.translation.size() == 3)
            matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
        if (const auto& q = node.rotation; q.size() == 4)
            matrix *= glm::mat4_cast(glm::dquat{q[3], q[0], q[1], q[2]});
        if (node.scale.size() == 3) matrix = glm::scale(matrix, glm::make_vec3(node.scale.data()));
        return matrix;
    }

    static glm::vec3 unit(const glm::dvec3& vector) {
        const double length = glm::length(vector);
        return length > 0 && std::isfinite(length) ? vector / length : glm::dvec3{0, 1, 0};
    }

    const tinygltf::Model& file_;
    std::vector<bool> visited_;
    std::map<std::pair<int, double>, std::size_t> images_;  ///< By source and cutoff.
    Model model_;
};

/// Nothing for a folder, a pipe or a device, which tinygltf would try to read whole.
std::optional<std::uint64_t> size_of_side_file(const std::string& path) {
    const Result<File> file = File::open(std::u8string{path.begin(), path.end()});
    return file && file->size() <= most_file_bytes ? std::optional{file->size()} : std::nullopt;
}

/// A template, since only later versions of tinygltf ask for sizes.
template <class Calls = tinygltf::FsCallbacks>
Calls side_file_calls() {
    Calls calls{};
    calls.FileExists = [](const std::string& path, void* /*user*/) {
        return size_of_side_file(path).has_value();
    };
    calls.ExpandFilePath = [](const std::string& path, void* /*user*/) { return path; };
    calls.ReadWholeFile = tinygltf::ReadWholeFile;
    calls.WriteWholeFile = tinygltf::WriteWholeFile;
    if constexpr (requires { calls.GetFileSizeInBytes; }) {
        calls.GetFileSizeInBytes = [](std::size_t* size, std::string* /*error*/, const std::string& path,
                                      void* /*user*/) {
            *size = static_cast<std::size_t>(size_of_side_file(path).value_or(0));
            return *size != 0;
        };
    }
    return calls;
}

Result<Model> read_gltf(const std::filesystem::path& path) {
    const Result<File> file = File::open(path);
    ESKER_TRY(file);
    if (file->size() > most_file_bytes) return bad_input("it is larger than 1 GiB");
    const Result<std::string> bytes = file->read_up_to(0, static_cast<std::size_t>(file->size()));
    ESKER_TRY(bytes);

    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(side_file_calls());
    tinygltf::Model parsed;
    std::string error, warning;
    const std::string folder = path_text(path.parent_path());
    const auto size = static_cast<unsigned>(bytes->size());
    const bool read =
        bytes->starts_with("glTF")
            ? parser.LoadBinaryFromMemory(&parsed, &error, &warning,
                                          reinterpret_cast<const unsigned char*>(bytes->data()), size, folder)
            : parser.LoadASCIIFromString(&parsed, &error, &warning, bytes->data(), size, folder);
    if (!read)
        return bad_input("it cannot be read as glTF: ",
                         error.substr(0, std::min<std::size_t>(error.find('\n'), 200)));
    return SceneReader{parsed}.read();
}

}  // namespace

bool is_model_file(std::string_view name) {
    const std::string lower = lower_case(name);
    return lower.ends_with(".gltf") || lower.ends_with(".glb");
}

Result<Model> load_model(const std::string& path, double height) {
    Result<Model> model = read_gltf(std::u8string{path.begin(), path.end()});
    if (!model) return at_place(concat("model ", path), model.error());
    const Range heights = model->heights();
    if (height > 0 && heights.high > heights.low) {
        const auto scale = static_cast<float>(height / (heights.high - heights.low));
        for (ModelVertex& vertex : model->vertices) vertex.position *= scale;
    }
    model->variety = 0.3F;
    // What has cut-out leaves is taken for a plant.
    if (std::ranges::any_of(model->vertices,
                            [](const ModelVertex& vertex) { return vertex.finish.leaf > 0; }))
        model->sway = 0.002F * static_cast<float>(model->heights().high);
    return model;
}

}  // namespace esker::models
