// The vertices and faces of a PLY file, in text or in binary of either byte order.
#include <cmath>

#include "base/errors.hpp"
#include "formats/bytes.hpp"
#include "formats/meshes/exact_mesh.hpp"

namespace esker {
namespace {

struct PlyType {
    std::string_view name;
    std::string_view sized_name;
    std::size_t bytes;
    double (*read)(const char* bytes, std::endian order);
};

template <class T>
constexpr PlyType ply_type(std::string_view name, std::string_view sized_name) {
    return {name, sized_name, sizeof(T),
            [](const char* bytes, std::endian order) { return static_cast<double>(load<T>(bytes, order)); }};
}

constexpr PlyType ply_types[] = {
    ply_type<std::int8_t>("char", "int8"),    ply_type<std::uint8_t>("uchar", "uint8"),
    ply_type<std::int16_t>("short", "int16"), ply_type<std::uint16_t>("ushort", "uint16"),
    ply_type<std::int32_t>("int", "int32"),   ply_type<std::uint32_t>("uint", "uint32"),
    ply_type<float>("float", "float32"),      ply_type<double>("double", "float64"),
};

const PlyType* find_ply_type(std::string_view name) {
    for (const PlyType& type : ply_types) {
        if (type.name == name || type.sized_name == name) return &type;
    }
    return nullptr;
}

struct PlyProperty {
    std::string_view name;
    const PlyType* type = nullptr;
    const PlyType* length_type = nullptr;  ///< Only for a list.
};

struct PlyElement {
    std::string_view name;
    std::int64_t count = 0;
    std::vector<PlyProperty> properties;
};

class PlyReader {
public:
    explicit PlyReader(std::string_view bytes) : rest_(bytes) {}

    Result<ExactMesh> read() {
        ESKER_TRY(read_header());
        for (const PlyElement& element : elements_) {
            for (std::int64_t i = 0; i < element.count && !element.properties.empty(); ++i)
                ESKER_TRY(read_item(element));
        }
        if (highest_ >= std::ssize(mesh_.vertices)) {
            return bad_input("a face uses vertex ", highest_, ", but there are only ", mesh_.vertices.size());
        }
        return std::move(mesh_);
    }

private:
    Status read_header() {
        if (!take_line(rest_).starts_with("ply")) return bad_input("is not a PLY file");
        while (!rest_.empty()) {
            const std::string_view whole = take_line(rest_);
            std::string_view line = whole;
            const std::string_view kind = take_word(line);
            if (kind == "end_header") return {};
            if (!read_declaration(kind, line))
                return bad_input("its header has the bad line ", in_quotes(whole));
        }
        return bad_input("the file is cut short");
    }

    bool read_declaration(std::string_view kind, std::string_view line) {
        std::string_view word = take_word(line);
        if (kind == "format") {
            if (word == "binary_little_endian") order_ = std::endian::little;
            if (word == "binary_big_endian") order_ = std::endian::big;
            return order_ || word == "ascii";
        }
        if (kind == "element") {
            const double count = take_number(line).value_or(-1);
            if (!is_count(count)) return false;
            elements_.push_back({word, static_cast<std::int64_t>(count)});
        }
        if (kind == "property") {
            PlyProperty property;
            if (word == "list") {
                property.length_type = find_ply_type(take_word(line));
                if (property.length_type == nullptr) return false;
                word = take_word(line);
            }
            property.type = find_ply_type(word);
            property.name = take_word(line);
            if (property.type == nullptr || elements_.empty()) return false;
            elements_.back().properties.push_back(property);
        }
        return true;
    }

    static bool is_count(double value) {
        return value >= 0 && value < INT32_MAX && value == std::floor(value);
    }

    Result<double> next(const PlyType& type) {
        if (!order_) {
            if (const std::optional<double> number = take_number(rest_)) return *number;
            return bad_input(rest_.empty() ? "the file is cut short" : "holds a word where a number belongs");
        }
        if (rest_.size() < type.bytes) return bad_input("the file is cut short");
        const double value = type.read(rest_.data(), *order_);
        rest_.remove_prefix(type.bytes);
        return value;
    }

    Status read_list(const PlyProperty& property, double length, bool is_face) {
        if (!is_count(length)) return bad_input("is damaged: a list has the length ", length);
        is_face = is_face && length >= 3;
        if (is_face) mesh_.obj += 'f';
        for (int i = 0; i < static_cast<int>(length); ++i) {
            const Result<double> value = next(*property.type);
            ESKER_TRY(value);
            if (!is_face) continue;
            if (!is_count(*value)) return bad_input("is damaged: a face uses vertex ", *value);
            highest_ = std::max(highest_, static_cast<int>(*value));
            mesh_.obj += concat(' ', static_cast<int>(*value) + 1);
        }
        if (is_face) mesh_.obj += '\n';
        mesh_.has_faces = mesh_.has_faces || is_face;
        return {};
    }

    Status read_item(const PlyElement& element) {
        Position vertex;
        for (const PlyProperty& property : element.properties) {
            const bool is_list = property.length_type != nullptr;
            const Result<double> value = next(is_list ? *property.length_type : *property.type);
            ESKER_TRY(value);
            if (is_list)
                ESKER_TRY(read_list(property, *value,
                                    element.name == "face" && property.name.starts_with("vertex_ind")));
            if (property.name == "x") vertex.x = *value;
            if (property.name == "y") vertex.y = *value;
            if (property.name == "z") vertex.z = *value;
        }
        if (element.name == "vertex") mesh_.add_vertex(vertex);
        return {};
    }

    std::string_view rest_;
    std::optional<std::endian> order_;  ///< None for text.
    std::vector<PlyElement> elements_;
    ExactMesh mesh_;
    int highest_ = -1;  ///< Of the vertices that faces use.
};

}  // namespace

Result<ExactMesh> exact_ply(std::string_view bytes) {
    return PlyReader{bytes}.read();
}

}  // namespace esker
