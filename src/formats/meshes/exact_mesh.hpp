// Assimp rounds vertices to floats, which are half a metre apart at a UTM northing. So OBJ, PLY and text STL
// reach it as an OBJ whose vertices hold only their own numbers, and the coordinates are kept here.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "esker/geometry.hpp"
#include "esker/result.hpp"

namespace esker {

struct ExactMesh {
    std::string obj;
    std::vector<Position> vertices;
    bool has_faces = false;

    void add_vertex(const Position& vertex);
    /// The vertex that one of `obj` stands for; null if there is none.
    const Position* vertex_for(float x, float y) const;
};

Result<ExactMesh> exact_obj(std::string_view bytes);
Result<ExactMesh> exact_ply(std::string_view bytes);
Result<ExactMesh> exact_text_stl(std::string_view bytes);

/// Each takes what it returns off the front of the text. A word is empty at the end.
std::string_view take_line(std::string_view& text);
std::string_view take_word(std::string_view& text);
/// Also with a decimal comma.
std::optional<double> take_number(std::string_view& text);

}  // namespace esker
