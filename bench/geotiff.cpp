// A GeoTIFF to a slope map and a shaded picture, by whole programs that start, read and write.
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "race.hpp"

namespace esker::bench {

void run_geotiff(Simd /*simd*/) {  // The program takes its cap from the same variable.
    namespace fs = std::filesystem;
    if (std::system("command -v gdaldem >/dev/null") != 0) return;
    const fs::path home = fs::current_path();
    const fs::path folder = fs::temp_directory_path() / ("esker-bench-" + std::to_string(getpid()));
    fs::create_directories(folder);
    fs::current_path(folder);
    setenv("ESKER", ESKER_PROGRAM, 1);
    const auto shell = [](const std::string& command) {
        return [quiet = "(" + command + ") >log 2>&1 || { cat log; false; }"] {
            if (std::system(quiet.c_str()) != 0) throw std::runtime_error{"this failed: " + quiet};
        };
    };
    std::ofstream{"hills.toml"}
        << "world.spacing = 10\nheight = [{ frequency = 0.0002, octaves = 10, amplitude = 900 }]";
    shell(R"("$ESKER" bake hills.toml --area 0,0,40960,40960 --maps raw -o raw &&
             "$ESKER" convert raw/height.r32 --spacing 10 -o packed.tif &&
             gdal_translate -a_srs EPSG:32611 -a_ullr 400000 4040970 440970 4000000 packed.tif dem.tif)")();

    const std::string bake = R"("$ESKER" bake dem.tif --maps slope,preview -o maps)";
    const std::vector<double> times =
        race("A GeoTIFF of 4097 x 4097 to slope and preview", "millionth, which is ms in all", 7,
             {{"Esker, one thread", 1e6, shell(bake + " --threads 1")},
              {"Esker, two threads", 1e6, shell(bake + " --threads 2")},
              {"gdaldem slope, hillshade", 1e6,
               shell("gdaldem slope dem.tif slope.tif && gdaldem hillshade dem.tif shade.tif")}});
    score("A 4097² GeoTIFF to slope and preview, one thread", "`gdaldem` doing both", 1, times[2] / times[0]);
    score("The same on two threads", "The same", 1, times[2] / times[1]);
    fs::current_path(home);
    fs::remove_all(folder);
}

}  // namespace esker::bench
