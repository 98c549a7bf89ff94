#include "height_files.hpp"

namespace esker::test {
namespace {

const std::string usual_header =
    "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 900\ncellsize 2.5\nNODATA_value -1\n";
const std::string plain = usual_header + "1.5 2 3\n-4 5 6.25\n";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string utf16(const std::string& text, std::endian order) {
    Values units{0xFEFF};
    units.insert(units.end(), text.begin(), text.end());
    return raw_bytes<std::uint16_t>(units, order);
}

TEST(AsciiGrid, ReadsAlikeHoweverItWasSaved) {
    const std::string forms[] = {
        plain,
        "\xEF\xBB\xBF" + plain,
        utf16(plain, std::endian::little),
        utf16(plain, std::endian::big),
        replaced(plain, "\n", "\r\n") + "\x1A",
        replaced(plain, "\n", "\r"),
        replaced(plain, "\n", "  \n\n "),
        replaced(plain, " ", "\t"),
        replaced(plain, " ", "\xC2\xA0"),
        replaced(plain, " ", ","),
        replaced(plain, " ", ", "),
        replaced(plain, ".", ","),
        replaced(replaced(plain, ".", ","), " ", ";"),
        replaced(plain, "-", "\xE2\x88\x92"),
        replaced(plain, "\n", " # remark\n"),
        replaced(plain, "llcorner", "LLCENTER"),
        replaced(plain, "cellsize 2.5", "DX = 2.5\nDY: 2.5"),
        "Survey of the north field\n" + plain,
        usual_header + "+1.5 2e0 0.3D+01 -4\n\"5\" 6.25",
    };
    for (const std::string& form : forms) {
        SCOPED_TRACE(form);
        const Imported file = import_bytes("a.asc", form);
        EXPECT_THAT(file.heights, ElementsAre(1.5, 2, 3, -4, 5, 6.25));
        EXPECT_EQ(file.shape.spacing, 2.5);
    }
    EXPECT_EQ(import_bytes("a.txt", "\xEF\xBB\xBF" + plain).source.format, "ESRI ASCII");
}

TEST(AsciiGrid, KnowsTheWordsForAVoid) {
    for (const char* word :
         {"-1", "-1.00", "nan", "-nan(ind)", "NA", "*", "#N/A", "1.#QNAN", "-1.#IND00", "-3.4e38"}) {
        for (const std::string& data :
             {std::string{word} + " 7 7\n7 7 7", std::string{"7 7 7\n7 7 "} + word}) {
            const Imported file = import_bytes("a.asc", usual_header + data);
            EXPECT_EQ(file.source.voids, 1) << data;
            EXPECT_THAT(file.heights, Each(7)) << data;
        }
    }
    EXPECT_EQ(import_bytes("a.asc", "ncols 2\nnrows 1\ncellsize 1\n-9999 3").source.voids, 1);
}

TEST(AsciiGrid, WordsMaySpanTheReadBuffer) {
    const Values values = tabulate(200, 150, [](int x, int z) { return x * 31 + z + 0.5; });
    std::string text = "ncols 200\nnrows 150\ncellsize 1\n";
    for (const float value : values) text += std::to_string(value) + "\xC2\xA0";
    EXPECT_TRUE(import_bytes("a.asc", text).heights == values);
}

TEST(AsciiGrid, ErrorsNameTheCauseAndTheLine) {
    const std::pair<std::string, const char*> cases[] = {
        {replaced(plain, "6.25", "six"), "line 8: \"six\" is not a number"},
        {replaced(plain, "cellsize", "celsize"), "line 5: unknown key \"celsize\"; the nearest is cellsize"},
        {replaced(plain, "nrows 2\n", ""), "lacks nrows"},
        {replaced(plain, "nrows 2", "nrows"), "line 2: nrows needs a number"},
        {replaced(plain, "nrows 2", "nrows 1.5"), "whole number"},
        {replaced(plain, "nrows", "ncols"), "ncols is given twice"},
        {replaced(plain, "2.5", "-1"), "cellsize"},
        {plain + "7", "line 9: \"7\" comes after the 3 x 2 heights"},
        {usual_header + "1,2,3\n4,,6", "has empty cells"},
        {usual_header + "1,200 2 3 4 5 6", "decimals or thousands"},
    };
    for (const auto& [text, cause] : cases) EXPECT_THAT(refusal("a.asc", text), HasSubstr(cause));
}

TEST(AsciiGrid, UnitsComeFromAPrjFileOrElseFromTheCellSize) {
    const TempFolder folder;
    const auto path =
        folder.write("a.asc", "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 44.99\ncellsize 0.01\n1 2 3 4");
    EXPECT_NEAR(import_path(path).shape.spacing, 788.47, 0.01);
    EXPECT_THAT(import_path(path).log, HasSubstr("taken to be in degrees"));
    folder.write("a.prj", R"(PROJCS["Site",GEOGCS["GCS_WGS_1984"],UNIT["Meter",1.0]])");
    EXPECT_EQ(import_path(path).shape.spacing, 0.01);

    folder.write("a.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 8399728\ncellsize 10\n1 2 3 4");
    for (const std::string name : {"WGS_1984_Web_Mercator_Auxiliary_Sphere", "WGS_1984_World_Mercator"}) {
        folder.write("a.prj", "PROJCS[\"" + name + "\"]");
        EXPECT_NEAR(import_path(path).shape.spacing, 5, 0.02) << name;
    }
}

}  // namespace
}  // namespace esker::test
