// The core's view of the disk and the environment.
#include <cstdlib>

#include "base/errors.hpp"
#include "base/simd.hpp"
#include "esker/formats.hpp"
#include "formats/environment.hpp"
#include "formats/file.hpp"
#include "recipe/value.hpp"

namespace esker {

Result<Simd> simd_from_environment() {
    const char* value = std::getenv("ESKER_SIMD");
    if (value == nullptr || *value == '\0') return Simd::avx512;
    for (std::size_t i = 0; i < std::size(simd_names); ++i) {
        if (lower_case(value) == simd_names[i]) return static_cast<Simd>(i);
    }
    return bad_input("ESKER_SIMD is ", in_quotes(value), ", but must be ", alternatives(simd_names));
}

Host with_disk_access(Host host) {
    host.load_grid = [services = host](const std::string& path,
                                       const ImportSettings& settings) -> Result<Grid> {
        const Result<ImportedFile> file =
            import_height_file(std::u8string{path.begin(), path.end()}, settings, services);
        ESKER_TRY(file);
        return file->grid;
    };
    return host;
}

Host default_host() {
    Host host{.jobs = thread_pool()};
    if (const Result<Simd> cap = simd_from_environment()) host.simd = *cap;
    return with_disk_access(host);
}

Result<Recipe> load_recipe(const std::filesystem::path& path) {
    const Result<File> file = File::open(path);
    if (!file) return at_place(path_text(path), file.error());
    // One byte more than a recipe may have, so that the parser can say it is too long.
    const Result<std::string> text = file->read_up_to(0, max_recipe_bytes + 1);
    if (!text) return at_place(path_text(path), text.error());
    return Recipe::parse(*text, path_text(path));
}

}  // namespace esker
