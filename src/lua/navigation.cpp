// `nav`. Each script has its own mesh, so that one's agent does not change another's paths.
#include "lua/call.hpp"

#ifdef ESKER_HAS_NAV
#include "esker/nav.hpp"
#endif

namespace esker::scripting {
namespace {

#ifdef ESKER_HAS_NAV

int build_mesh(Call& call) {
    const Value options =
        call.argument(1, "options")
            .with_keys({"from", "to", "radius", "height", "step", "maxSlope", "wade", "cell"});
    NavSettings settings;
    if (options["from"] || options["to"]) settings.area = rect_between(options["from"], options["to"]);
    settings.radius = options["radius"].number(0, highest, settings.radius);
    settings.height = options["height"].number(0, highest, settings.height);
    settings.step = options["step"].number(0, highest, settings.step);
    settings.max_slope = options["maxSlope"].number(0, 90, settings.max_slope);
    settings.wade = options["wade"].number(0, highest, settings.wade);
    if (options["cell"]) settings.cell = options["cell"].number(0, highest);
    const Rect area = settings.area.value_or(Rect{0, 0, farthest, farthest});
    call.charge_area(area.x1 - area.x0, area.z1 - area.z0);
    auto mesh = std::make_shared<NavMesh>(granted(NavMesh::build(call.world(), settings)));
    call.terrain().nav_meshes[call.script.name] = std::move(mesh);
    return call.results(true);
}

int find_path(Call& call) {
    const Point from = call.argument(1, "from").point();
    const Point to = call.argument(2, "to").point();
    const auto& meshes = call.terrain().nav_meshes;
    auto mesh = meshes.find(call.script.name);
    if (mesh == meshes.end()) mesh = meshes.find(call.terrain().owner);
    if (mesh == meshes.end()) refuse("there is no walkable ground yet; nav.build finds it");
    call.charge(4096);
    return call.results(granted(NavMesh{*mesh->second}.path(from, to)));
}

#else

int build_mesh(Call& /*call*/) {
    refuse("this Esker was built without Recast, so it has no navigation");
}

int find_path(Call& call) {
    return build_mesh(call);
}

#endif

}  // namespace

Functions nav_functions() {
    static constexpr Function all[] = {{"build", build_mesh}, {"path", find_path}};
    return all;
}

}  // namespace esker::scripting
