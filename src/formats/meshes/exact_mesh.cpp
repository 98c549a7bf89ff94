#include "formats/meshes/exact_mesh.hpp"

#include <algorithm>
#include <array>

#include "base/errors.hpp"
#include "formats/read/samples.hpp"

namespace esker {
namespace {

constexpr std::size_t numbers_in_x = 1 << 16;  ///< A float holds both parts of a vertex's number exactly.

bool is_blank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

/// Without a byte order mark or continued lines, and from UTF-16 if need be.
std::string plain_lines(std::string_view bytes) {
    std::string text{bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0)};
    if (const bool little = bytes.starts_with("\xFF\xFE"); little || bytes.starts_with("\xFE\xFF")) {
        text.clear();
        for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
            const char low = bytes[little ? i : i + 1];
            text += bytes[little ? i + 1 : i] == 0 && (low & 0x80) == 0 ? low : '_';
        }
    }
    for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 1)) {
        const std::size_t ending = text.compare(at + 1, 2, "\r\n") == 0 ? 2 : text[at + 1] == '\n' ? 1 : 0;
        // A comment may end in a Windows folder.
        const bool in_comment = ending > 0 && text[text.rfind('\n', at) + 1] == '#';
        if (ending > 0 && !in_comment) std::fill_n(&text[at], ending + 1, ' ');
    }
    return text;
}

Status take_vertex(std::string_view line, ExactMesh& mesh) {
    const std::array<std::optional<double>, 3> numbers{take_number(line), take_number(line),
                                                       take_number(line)};
    const auto& [x, y, z] = numbers;
    if (!x || !y || !z) return bad_input("a vertex needs three numbers");
    mesh.add_vertex({*x, *y, *z});
    return {};
}

/// Texture coordinates and normals are left out. `highest` follows the vertices' numbers, which count from 1.
Status take_face(std::string_view line, ExactMesh& mesh, double& highest) {
    mesh.obj += 'f';
    int corners = 0;
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line), ++corners) {
        double number = parse_number(word.substr(0, word.find('/'))).value_or(0);
        if (number < 0) number += static_cast<double>(mesh.vertices.size()) + 1;
        if (!(number >= 1 && number <= INT32_MAX))
            return bad_input(in_quotes(word), " is not the number of a vertex");
        highest = std::max(highest, number);
        mesh.obj += concat(' ', static_cast<int>(number));
    }
    if (corners == 0) return bad_input("a face has no corners");
    mesh.obj += '\n';
    mesh.has_faces = true;
    return {};
}

/// Assimp ends an object's name at a space, but not a group's.
void take_name(std::string_view line, ExactMesh& mesh) {
    std::string name;
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
        name += concat(name.empty() ? "" : " ", word);
    }
    name.resize(std::min<std::size_t>(name.size(), 255));
    std::replace(name.begin(), name.end(), '\\', '/');  // It would continue the line.
    mesh.obj += concat("g ", name.empty() ? "default" : name, '\n');
}

}  // namespace

void ExactMesh::add_vertex(const Position& vertex) {
    obj += concat("v ", vertices.size() % numbers_in_x, ' ', vertices.size() / numbers_in_x, " 0\n");
    vertices.push_back(vertex);
}

const Position* ExactMesh::vertex_for(float x, float y) const {
    const double number = double{y} * numbers_in_x + x;
    return number >= 0 && number < static_cast<double>(vertices.size())
               ? &vertices[static_cast<std::size_t>(number)]
               : nullptr;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line{text.begin(), std::find_if(text.begin(), text.end(), [](char letter) {
                                    return letter == '\n' || letter == '\r';
                                })};
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

std::string_view take_word(std::string_view& text) {
    text = {std::find_if_not(text.begin(), text.end(), is_blank), text.end()};
    const std::string_view word{text.begin(), std::find_if(text.begin(), text.end(), is_blank)};
    text.remove_prefix(word.size());
    return word;
}

std::optional<double> take_number(std::string_view& text) {
    std::string word{take_word(text)};
    std::replace(word.begin(), word.end(), ',', '.');
    return parse_number(word);
}

Result<ExactMesh> exact_obj(std::string_view bytes) {
    const std::string plain = plain_lines(bytes);
    ExactMesh mesh;
    double highest = 0;
    std::string_view text = plain;
    for (std::int64_t number = 1; !text.empty(); ++number) {
        std::string_view line = take_line(text);
        const std::string_view kind = take_word(line);
        Status taken;
        if (kind == "v") taken = take_vertex(line.substr(0, line.find('#')), mesh);
        if (kind == "f") taken = take_face(line.substr(0, line.find('#')), mesh, highest);
        if (kind == "o" || kind == "g") take_name(line, mesh);
        if (!taken) return at_place(concat("line ", number), taken.error());
    }
    if (highest > static_cast<double>(mesh.vertices.size())) {
        return bad_input("a face uses vertex ", static_cast<int>(highest), ", but there are only ",
                         mesh.vertices.size());
    }
    return mesh;
}

Result<ExactMesh> exact_text_stl(std::string_view bytes) {
    ExactMesh mesh;
    bool closed = false;
    std::size_t first_corner = 0;
    for (std::int64_t number = 1; !bytes.empty(); ++number) {
        std::string_view line = take_line(bytes);
        const std::string kind = lower_case(take_word(line));
        if (!kind.empty()) closed = kind == "endsolid";
        if (kind == "solid") take_name(line, mesh);
        if (kind == "vertex" && !bytes.empty()) {
            if (const Status taken = take_vertex(line, mesh); !taken)
                return at_place(concat("line ", number), taken.error());
        }
        if (kind == "endloop" && first_corner < mesh.vertices.size()) {
            mesh.obj += 'f';
            while (first_corner < mesh.vertices.size()) mesh.obj += concat(' ', ++first_corner);
            mesh.obj += '\n';
            mesh.has_faces = true;
        }
    }
    if (!closed) return bad_input("the file is cut short: it does not end with endsolid");
    return mesh;
}

}  // namespace esker
