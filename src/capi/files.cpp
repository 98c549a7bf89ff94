// Worlds from files, and saves.
#include "capi/host.hpp"
#include "capi/world.hpp"
#ifdef ESKER_WITH_FORMATS
#include "formats/file.hpp"
#include "formats/world_source.hpp"
#endif
#ifdef ESKER_WITH_STORE
#include "esker/store.hpp"
#endif

using namespace esker;
using namespace esker::capi;

namespace {

#ifdef ESKER_WITH_FORMATS
std::filesystem::path utf8_path(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
}

World world_in_file(const std::filesystem::path& path, const Host& host) {
    const WorldKind kind = granted(kind_of_world(path, false, {}, false));
    if (kind == WorldKind::server) refuse(path_text(path), " is a server, which esker_client_dial reaches");
    if (kind == WorldKind::unturned_map)
        refuse(path_text(path), " is an Unturned map; make a save of it with the esker program");
    if (kind == WorldKind::recipe) return granted(World::create(granted(load_recipe(path)), host));
    return granted(World::create(granted(import_height_file(path, {}, host)).grid, host));
}
#endif

#ifdef ESKER_WITH_STORE
void adopt_save(EskerWorld& world, Save save, const std::filesystem::path& path) {
    world.save_path = path_text(std::filesystem::absolute(path));
    world.save = std::make_shared<Save>(std::move(save));
}

EskerWorld* saved_world(const std::filesystem::path& path, const Host& host) {
    Save save = granted(Save::open(path, host));
    auto world = std::make_unique<EskerWorld>(save.world());
    adopt_save(*world, std::move(save), path);
    return world.release();
}

void save_world(EskerWorld& world, const char* name, bool replace) {
    const std::lock_guard lock{world.saving};
    std::error_code unknown;
    if (name == nullptr ||
        std::filesystem::equivalent(utf8_path(name), utf8_path(world.save_path), unknown)) {
        if (!world.save) refuse("this world has no save yet; give a path");
        return granted(world.save->save());
    }
    const std::filesystem::path path = utf8_path(name);
    if (!is_save(path)) refuse("a save's name must end in .esker, unlike ", in_quotes(name));
    // Such a world's pages are kept by another, so the file can only be a copy.
    const bool backup = world.is_a_clients || !world.keeper.expired();
    Save save = granted(Save::create(path, world.world, {replace, backup, world.save.get()}));
    if (!backup) adopt_save(world, std::move(save), path);
}
#endif

}  // namespace

EskerStatus esker_world_open([[maybe_unused]] const char* path,
                             [[maybe_unused]] const EskerWorldOptions* options, EskerWorld** world) {
    return shielded([&]() -> EskerStatus {
        [[maybe_unused]] EskerWorld*& made = cleared(world, "world");
#ifdef ESKER_WITH_FORMATS
        const std::filesystem::path file = utf8_path(required_text(path, "path"));
        const Host host = host_from(read_options(options));
#ifdef ESKER_WITH_STORE
        made = is_save(file) ? saved_world(file, host) : new EskerWorld{world_in_file(file, host)};
#else
        if (is_save(file)) return lacking("saves");
        made = new EskerWorld{world_in_file(file, host)};
#endif
        return ESKER_OK;
#else
        return lacking("access to files");
#endif
    });
}

#ifdef ESKER_WITH_STORE
EskerStatus esker_world_save(EskerWorld* world, const char* path, int32_t replace) {
    return shielded([&] { save_world(opened(world), path, replace != 0); });
}
#else
EskerStatus esker_world_save(EskerWorld*, const char*, int32_t) {
    return lacking("saves");
}
#endif
