#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfTiledOutputFile.h>
#include <half.h>

#include "height_files.hpp"

namespace esker::test {
namespace {

const Imath::Box2i window{{-5, 9}, {14, 78}};
const Values exr_ground = rounded(hills(20, 70));

/// With the heights in one channel, between two of zeros.
std::string exr_bytes(Imf::Header header, const char* channel, Imf::PixelType type) {
    const std::vector<half> halves(exr_ground.begin(), exr_ground.end());
    for (const char* name : {"A", channel, "normal.X"}) header.channels().insert(name, Imf::Channel{type});
    Imf::FrameBuffer buffer;
    buffer.insert(channel, type == Imf::HALF ? Imf::Slice::Make(type, halves.data(), window)
                                             : Imf::Slice::Make(type, exr_ground.data(), window));
    const TempFolder folder;
    if (header.hasTileDescription()) {
        Imf::TiledOutputFile file{(folder / "a.exr").c_str(), header};
        file.setFrameBuffer(buffer);
        file.writeTiles(0, file.numXTiles() - 1, 0, file.numYTiles() - 1);
    } else {
        Imf::OutputFile file{(folder / "a.exr").c_str(), header};
        file.setFrameBuffer(buffer);
        file.writePixels(70);
    }
    return read_file(folder / "a.exr");
}

TEST(Exr, ReadsEveryLayout) {
    for (const auto compression :
         {Imf::NO_COMPRESSION, Imf::RLE_COMPRESSION, Imf::ZIP_COMPRESSION, Imf::PIZ_COMPRESSION}) {
        for (const auto order : {Imf::INCREASING_Y, Imf::DECREASING_Y}) {
            for (const bool tiled : {false, true}) {
                Imf::Header header{window, window};
                header.compression() = compression;
                header.lineOrder() = order;
                if (tiled) header.setTileDescription({16, 24});
                for (const auto type : {Imf::HALF, Imf::FLOAT}) {
                    EXPECT_EQ(import_bytes("a.exr", exr_bytes(header, "Y", type)).heights, exr_ground)
                        << "compression " << compression << ", order " << order << ", tiled " << tiled;
                }
            }
        }
    }
}

TEST(Exr, ReadsTheFirstPartAndChecksTheSizesInAllHeaders) {
    std::vector<Imf::Header> headers(2, {window, window});
    for (Imf::Header& header : headers) {
        header.setName(&header == headers.data() ? "first" : "second");
        header.setType(Imf::SCANLINEIMAGE);
        header.channels().insert("Y", Imf::Channel{Imf::FLOAT});
    }
    const TempFolder folder;
    {
        Imf::MultiPartOutputFile file{(folder / "a.exr").c_str(), headers.data(), 2};
        Imf::FrameBuffer buffer;
        buffer.insert("Y", Imf::Slice::Make(Imf::FLOAT, exr_ground.data(), window));
        for (const int number : {0, 1}) {
            Imf::OutputPart part{file, number};
            part.setFrameBuffer(buffer);
            part.writePixels(70);
        }
    }
    std::string bytes = read_file(folder / "a.exr");
    EXPECT_EQ(import_bytes("a.exr", bytes).heights, exr_ground);
    store<std::int32_t>(&bytes[bytes.find("second") - 4], INT32_MAX, std::endian::little);
    EXPECT_THAT(refusal("a.exr", bytes), HasSubstr("cut short"));
}

TEST(Exr, FindsTheHeightChannelByName) {
    for (const char* channel : {"R", "Z", "height", "terrain.height"}) {
        EXPECT_EQ(import_bytes("a.exr", exr_bytes({window, window}, channel, Imf::FLOAT)).heights, exr_ground)
            << channel;
    }
}

TEST(Exr, RangeScalesUnitFloatsOnly) {
    const ImportSettings settings{.range = Range{100, 500}};
    EXPECT_THAT(import_bytes("a.exr", converted_bytes(".exr", 2, {0.25, 1}), settings).heights,
                ElementsAre(200, 500));
    const Imported metres = import_bytes("a.exr", converted_bytes(".exr", 2, {0.25, 30}), settings);
    EXPECT_THAT(metres.heights, ElementsAre(0.25, 30));
    EXPECT_THAT(metres.log, HasSubstr("--range has no effect"));
}

}  // namespace
}  // namespace esker::test
