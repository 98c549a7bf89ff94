// Several mesh files as one surface, the right way up.
#include "formats/meshes/surface.hpp"

#include <cmath>
#include <utility>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "esker/formats.hpp"

namespace esker {
namespace {

using Up = ImportSettings::Up;

bool is_finite(const Triangle& triangle) {
    return std::all_of(triangle.begin(), triangle.end(),
                       [](const Position& corner) { return std::isfinite(corner.x + corner.y + corner.z); });
}

Triangle turned_from_z_up(Triangle triangle) {
    for (Position& corner : triangle) corner = {corner.x, corner.z, -corner.y};
    return triangle;
}

/// How triangles look from along one axis.
struct Facing {
    double area = 0;
    double signed_area = 0;

    void add(double footprint) {
        area += std::abs(footprint);
        signed_area += footprint;
    }
    bool is_one_sided() const { return std::abs(signed_area) > 0.99 * area; }
};

/// A sheet of ground shows only one of its sides to the sky, however steep it is. Of a solid, the widest view
/// is from above.
Up guess_up(const std::vector<MeshFile>& files) {
    Facing y;
    Facing z;
    for (const MeshFile& file : files) {
        if (file.up != Up::detect) continue;
        for (const Triangle& triangle : file.triangles) {
            y.add(twice_footprint(triangle));
            z.add(twice_footprint(turned_from_z_up(triangle)));
        }
    }
    // A sliver of a view is rounding, or one wall.
    const bool comparable = std::min(y.area, z.area) > 0.05 * std::max(y.area, z.area);
    if (comparable && y.is_one_sided() != z.is_one_sided()) return y.is_one_sided() ? Up::y : Up::z;
    return z.area > 1.001 * y.area ? Up::z : Up::y;
}

Result<MeshFile> read_named_mesh(const std::filesystem::path& path, const Input& input) {
    if (!is_mesh_file(path))
        return bad_input("is not a mesh, and only meshes can be joined; give tiles as their folder");
    const Result<File> file = File::open(path);
    ESKER_TRY(file);
    ESKER_TRY(first_bytes(*file));
    Result<MeshFile> mesh = read_mesh_file(*file, input.settings);
    ESKER_TRY(mesh);
    if (mesh->triangles.empty() && input.settings.nodes.empty()) return bad_input("holds no triangles");

    const Input alone{*file, input.settings, input.host};
    if (const auto dropped = std::erase_if(mesh->triangles, std::not_fn(is_finite)); dropped > 0) {
        alone.log(LogLevel::warning,
                  concat("triangles with a corner that is not finite are left out: ", dropped));
    }
    if (mesh->unit_metres != 1) {
        alone.log(LogLevel::note, concat("its unit of length is ", rounded_text(mesh->unit_metres), " m"));
    }
    if (input.settings.up != Up::detect) mesh->up = input.settings.up;
    return mesh;
}

Status check_node_names(const std::vector<MeshFile>& files, const std::vector<std::string>& wanted) {
    constexpr std::size_t most_listed = 12;
    std::set<std::string_view> unique;
    for (const MeshFile& file : files) unique.insert(file.names.begin(), file.names.end());
    const std::vector<std::string_view> names{unique.begin(), unique.end()};
    for (const std::string& name : wanted) {
        const auto matches = [&](std::string_view known) { return lower_case(known) == lower_case(name); };
        if (std::any_of(names.begin(), names.end(), matches)) continue;
        std::string hint = names.empty() ? "none has a name" : "there are ";
        for (std::size_t i = 0; i < names.size() && names.size() <= most_listed; ++i) {
            hint += concat(i > 0 ? ", " : "", in_quotes(names[i]));
        }
        if (names.size() > most_listed) {
            hint = concat("the nearest of its ", names.size(), " names is ",
                          in_quotes(nearest_word(name, names)));
        }
        return bad_input("has no node ", in_quotes(name), "; ", hint);
    }
    return {};
}

Rect bounds_from_above(const std::vector<Triangle>& triangles) {
    const Position& first = triangles[0][0];
    Rect bounds{first.x, first.z, first.x, first.z};
    for (const Triangle& triangle : triangles) {
        for (const Position& corner : triangle) bounds = stretched_to(bounds, corner);
    }
    return bounds;
}

}  // namespace

Result<MeshSurface> read_surface(const Input& input) {
    std::vector<std::filesystem::path> paths{input.file.path()};
    paths.insert(paths.end(), input.others.begin(), input.others.end());
    std::vector<MeshFile> files;
    std::size_t count = 0;
    for (const std::filesystem::path& path : paths) {
        Result<MeshFile> file = read_named_mesh(path, input);
        if (!file) return paths.size() > 1 ? at_place(path_text(path), file.error()) : file.error();
        count += file->triangles.size();
        files.push_back(*std::move(file));
    }
    ESKER_TRY(check_node_names(files, input.settings.nodes));
    if (count == 0)
        return bad_input(input.settings.nodes.empty() ? "holds no triangles"
                                                      : "the chosen nodes hold no triangles");

    const Up guess = guess_up(files);
    if (std::any_of(files.begin(), files.end(), [](const MeshFile& file) { return file.up == Up::detect; })) {
        input.log(LogLevel::note,
                  concat("by its shape, ", guess == Up::y ? "y" : "z", " is up; --up overrides that"));
    }
    MeshSurface surface;
    surface.triangles.reserve(count);
    for (MeshFile& file : files) {
        const bool z_up = (file.up == Up::detect ? guess : file.up) == Up::z;
        for (const Triangle& stored : std::exchange(file.triangles, {})) {
            const Triangle triangle = z_up ? turned_from_z_up(stored) : stored;
            if (twice_footprint(triangle) != 0) surface.triangles.push_back(triangle);
        }
    }
    if (surface.triangles.empty()) return bad_input("covers no ground from above; check --up");
    surface.bounds = bounds_from_above(surface.triangles);
    return surface;
}

}  // namespace esker
