#include "formats/png_writer.hpp"
#include "formats/unturned/legacy.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_unturned_legacy(std::string_view bytes) {
    // The smallest map, whose first ground is the bytes.
    const auto files = [&](const std::string& name) -> std::optional<std::string> {
        if (name == "Terrain/Heights.dat") return "\1\1";
        return name == "Terrain/Heightmap.png" ? std::optional<std::string>{bytes} : std::nullopt;
    };
    const Result<unturned::LegacyGrounds> grounds = unturned::LegacyGrounds::read(512, files);
    if (!accepted(grounds)) return false;
    require(unturned::check_heightmap(grounds->tile({0, 0}).heights).ok(), "a converted tile is not whole");
    return true;
}

Seeds unturned_legacy_seeds() {
    const std::vector<float> heights(std::size_t{65} * 65, 0.25F);
    Result<PngWriter> png = PngWriter::create(scratch() / "ground.png", {65, 65, 4});
    require(png && png->add_rows(0, std::as_bytes(std::span{heights})) && png->commit(),
            "cannot write a seed");
    return {read_file(scratch() / "ground.png")};
}

const Target unturned_legacy_target{"unturned_legacy", parse_unturned_legacy, unturned_legacy_seeds};

}  // namespace
}  // namespace esker::fuzz
