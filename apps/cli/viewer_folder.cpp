#include "viewer_folder.hpp"

#include "base/errors.hpp"

namespace esker::cli {

Result<std::filesystem::path> viewer_folder() {
    std::error_code unknown;
    const std::filesystem::path programs =
        std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
    if (unknown) return bad_input("--web needs its FOLDER on this system");
    const std::filesystem::path installed = (programs / ESKER_VIEWER_FROM_PROGRAM).lexically_normal();
    // A checkout has the program in build/bin.
    for (const std::filesystem::path& folder : {installed, programs.parent_path() / "wasm" / "web"}) {
        if (std::filesystem::exists(folder / "index.html", unknown)) return folder;
    }
    return bad_input(
        "--web: the viewer is not in ", installed.string(),
        "; in Esker's source, scripts/web builds it into build/wasm/web, and --web FOLDER hosts any folder");
}

}  // namespace esker::cli
