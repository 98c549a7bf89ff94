// Other people's files, against the values that GDAL, OpenImageIO and Pillow read from them.
#include <nlohmann/json.hpp>

#include "height_files.hpp"

namespace esker::test {
namespace {

class RealFiles : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(data_folder() / "expected.json")) {
            GTEST_SKIP() << "no real height files in " << data_folder()
                         << "; ESKER_TEST_DATA names their folder";
        }
    }
};

void expect_sample(const Imported& file, int x, int z, const nlohmann::json& value) {
    const bool is_void = value.is_null() || value == -32768;
    EXPECT_EQ(!file.holes.empty() && file.holes[z * file.shape.columns + x] == 1, is_void);
    if (!is_void) {
        EXPECT_EQ(file.at(x, z), value.get<float>()) << "at " << x << ", " << z;
    }
}

void expect_values(const Imported& file, const nlohmann::json& expected) {
    ASSERT_EQ(file.source.width, expected["width"].get<int>());
    ASSERT_EQ(file.source.height, expected["height"].get<int>());
    // The other readers take an untagged -32768 for a height.
    const bool untagged_voids = expected["min"] == -32768;
    if (untagged_voids) {
        EXPECT_GT(file.source.voids, 0);
        EXPECT_GT(file.source.range.low, -1000);
    } else {
        EXPECT_EQ(file.source.voids, expected["nodata_count"].get<int>());
        EXPECT_EQ(file.source.range.low, expected["min"].get<float>());
    }
    EXPECT_EQ(file.source.range.high, expected["max"].get<float>());

    double sum = untagged_voids ? -32768.0 * file.source.voids : 0;
    for (std::size_t i = 0; i < file.heights.size(); ++i) {
        if (file.holes.empty() || file.holes[i] == 0) sum += file.heights[i];
    }
    const double mean = sum / (file.heights.size() - (untagged_voids ? 0 : file.source.voids));
    EXPECT_NEAR(mean, expected["mean"].get<double>(), 1e-6 * std::abs(mean));

    const int east = file.source.width - 1;
    const int south = file.source.height - 1;
    expect_sample(file, 0, 0, expected["corners"]["top_left"]);
    expect_sample(file, east, 0, expected["corners"]["top_right"]);
    expect_sample(file, 0, south, expected["corners"]["bottom_left"]);
    expect_sample(file, east, south, expected["corners"]["bottom_right"]);
    expect_sample(file, expected["probe"]["col"], expected["probe"]["row"], expected["probe"]["value"]);
}

TEST_F(RealFiles, ReadToTheirExpectedValues) {
    const auto expected = nlohmann::json::parse(read_file(data_folder() / "expected.json"));
    int count = 0;
    for (const auto& item : expected.at("heights").items()) {
        if (item.key().starts_with("unturned/")) continue;
        SCOPED_TRACE(item.key());
        const auto path = data_folder() / item.key();
        EXPECT_TRUE(is_height_file(path));
        // A spacing keeps the samples as they are stored.
        const Imported file = import_path(path, {.spacing = 1, .voids = ImportSettings::Voids::holes});
        // GDAL 3.6 swaps the bytes of an interlaced 16-bit PNG. PngSuite has the same picture without
        // interlace.
        const bool misread = item.key() == "png/pngsuite/basi2c16.png";
        expect_values(file, misread ? expected["heights"]["png/pngsuite/basn2c16.png"] : item.value());
        EXPECT_THAT(file.log, Not(HasSubstr("line up")));
        ++count;
    }
    EXPECT_GE(count, 42);
}

TEST_F(RealFiles, CoverTheGroundThatProjMeasures) {
    struct Case {
        const char* name;
        double width;  ///< Metres between the outer samples, along the middle row and the middle column.
        double height;
        double tolerance;
    };
    for (const auto& [name, width, height, tolerance] : {
             Case{"hgt/N44W072.hgt", 79530, 111122, 0.0001},
             Case{"geotiff/hawaii_degrees_int16_deflate_tiled.tiff", 144006, 157518, 0.0001},
             Case{"geotiff/gz_dem_squared.tif", 3124, 3947, 0.0001},
             Case{"asc/colorado_srtm_degrees.asc", 10154, 13232, 0.0001},
             Case{"geotiff/bigtujunga_utm_int16_tiled.tif", 35889, 19265, 0.001},
             Case{"geotiff/mapbox_elev_float32_lzw_tiled.tif", 2717, 2439, 0.005},
         }) {
        const Grid::Shape shape = import_path(data_folder() / name).shape;
        EXPECT_NEAR((shape.columns - 1) * shape.spacing, width, tolerance * width + shape.spacing / 2)
            << name;
        EXPECT_NEAR((shape.rows - 1) * shape.spacing, height, tolerance * height + shape.spacing / 2) << name;
    }
}

TEST_F(RealFiles, ByteOrderIsFoundFromSmoothness) {
    const Imported little = import_path(data_folder() / "derived/tujunga257.r16");
    const Imported big = import_path(data_folder() / "derived/tujunga257_be.raw");
    EXPECT_EQ(little.source.byte_order, "little");
    EXPECT_EQ(big.source.byte_order, "big");
    EXPECT_TRUE(little.heights == big.heights);
}

TEST_F(RealFiles, AreRefusedWhenCutInHalf) {
    for (const char* folder : {"asc", "derived", "exr", "geotiff", "hgt", "terrain-rgb"}) {
        for (const auto& entry : std::filesystem::directory_iterator{data_folder() / folder}) {
            const std::string bytes = read_file(entry.path());
            EXPECT_THAT(refusal(entry.path().filename(), bytes.substr(0, bytes.size() / 2)),
                        HasSubstr("cut short"))
                << entry.path();
        }
    }
}

}  // namespace
}  // namespace esker::test
