#include <sqlite3.h>

#include "esker/store.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_save(std::string_view bytes) {
    const std::filesystem::path path = write_file("a.esker", bytes);
    const Result<SaveReport> report = check_save(path);
    if (!accepted(report)) return false;
    const Result<Save> save = Save::open(path, {}, {.read_only = true});
    const bool read = accepted(save) && accepted(save->world().read({0, 0, 4, 4}));
    require(read || !report->problems.empty(), "a save that passes its check cannot be read");
    return read;
}

Seeds save_seeds() {
    const std::filesystem::path path = scratch() / "seed.esker";
    World world =
        *World::create(import_height_file(write_file("N44W072.hgt", small_hgt()), {.spacing = 1})->grid);
    require(world.apply(Raise{{1, 1}, 1, 1}) && Save::create(path, world), "cannot make a seed");
    // With small pages, few changes fall on unused bytes.
    sqlite3* database = nullptr;
    sqlite3_open(path.c_str(), &database);
    sqlite3_exec(database, "PRAGMA page_size = 512; VACUUM", nullptr, nullptr, nullptr);
    sqlite3_close(database);
    return {read_file(path)};
}

const Target save_target{"save", parse_save, save_seeds};

}  // namespace
}  // namespace esker::fuzz
