// OpenEXR in scan lines or tiles, with any compression. Of several parts or levels, the first is read.
#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfDoubleAttribute.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfVecAttribute.h>
#include <ImfVersion.h>

#include <memory>
#include <vector>

#include "formats/bytes.hpp"
#include "formats/file_stream.hpp"
#include "formats/height_formats.hpp"
#include "formats/read/samples.hpp"

namespace esker {
namespace {

constexpr int band_rows = 32;
constexpr std::int64_t most_block_bytes = std::int64_t{512} << 20;
constexpr std::int64_t tallest_scan_line_block = 256;

class ExrStream final : public Imf::IStream {
public:
    explicit ExrStream(const File& file) : Imf::IStream("EXR"), stream_(file) {}

    bool read(char* bytes, int count) override {
        if (const Status status = stream_.read(bytes, count); !status)
            throw Iex::InputExc{status.error().message};
        return stream_.remaining() > 0;
    }
    std::uint64_t tellg() override { return stream_.position(); }
    void seekg(std::uint64_t position) override { stream_.seek(position); }

private:
    FileStream stream_;
};

Error invalid(const std::exception& failure) {
    const std::string_view reason = failure.what();
    // OpenEXR passes some exceptions on as text.
    if (reason.ends_with(std::bad_alloc{}.what()))
        return Error{Error::Kind::memory, "no memory is left to read an EXR"};
    if (reason.ends_with("the file is cut short")) return bad_input("the file is cut short");
    const std::size_t preamble = reason.rfind("\"EXR\". ");
    return bad_input("is not a valid EXR: ",
                     reason.substr(preamble == std::string_view::npos ? 0 : preamble + 7));
}

/// The length of the text that was skipped.
Result<std::size_t> skip_text(FileStream& stream) {
    for (std::size_t length = 0;; ++length) {
        char letter = 0;
        ESKER_TRY(stream.read(&letter, 1));
        if (letter == 0) return length;
    }
}

/// OpenEXR allocates what an attribute says it needs before it reads it. An empty name ends a header, and an
/// empty header ends those of several parts.
Status check_attribute_sizes(const File& file, bool in_parts) {
    FileStream stream{file};
    stream.seek(8);
    for (bool header_is_empty = true;;) {
        const Result<std::size_t> name = skip_text(stream);
        ESKER_TRY(name);
        if (*name == 0 && (header_is_empty || !in_parts)) return {};
        header_is_empty = *name == 0;
        if (header_is_empty) continue;
        ESKER_TRY(skip_text(stream));
        char size[4];
        ESKER_TRY(stream.read(size, sizeof size));
        stream.seek(stream.position() + load<std::uint32_t>(size, std::endian::little));
    }
}

/// The channel that holds the heights: by its name, with or without a layer's in front, or else the first.
Imf::ChannelList::ConstIterator height_channel(const Imf::ChannelList& channels) {
    for (const bool in_layer : {false, true}) {
        for (const std::string_view wanted : {"height", "r", "y", "z", "v", "g"}) {
            for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
                const std::string name = lower_case(channel.name());
                if (in_layer ? name.ends_with(concat('.', wanted)) : name == wanted) return channel;
            }
        }
    }
    return channels.begin();
}

/// OpenEXR holds a whole row of tiles, or a block of scan lines, with every channel.
Status check_block_size(const Imf::Header& header, const Raster& raster) {
    double channels = 0;
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) ++channels;
    double pixels =
        static_cast<double>(raster.columns) * std::min<double>(raster.rows, tallest_scan_line_block);
    if (header.hasTileDescription()) {
        const Imf::TileDescription& tile = header.tileDescription();
        pixels = std::max<double>(raster.columns, tile.xSize) * tile.ySize;
    }
    if (pixels * channels * sizeof(float) <= most_block_bytes) return {};
    return bad_input("a row of its tiles or blocks needs more than the limit of ", most_block_bytes >> 20,
                     " MB");
}

class ExrRows {
public:
    ExrRows(const File& file, std::string channel)
        : stream_(file),
          exr_(stream_, 0),
          window_(exr_.header().dataWindow()),
          channel_(std::move(channel)) {}

    bool complete() const { return exr_.isComplete(); }

    Status read(int row, std::span<float> values) {
        if (row % band_rows == 0) {
            band_.resize(band_rows * values.size());
            const int first = window_.min.y + row;
            const Imath::Box2i band{{window_.min.x, first},
                                    {window_.max.x, std::min(first + band_rows - 1, window_.max.y)}};
            try {
                Imf::FrameBuffer buffer;
                buffer.insert(channel_, Imf::Slice::Make(Imf::FLOAT, band_.data(), band));
                exr_.setFrameBuffer(buffer);
                exr_.readPixels(band.min.y, band.max.y);
            } catch (const std::exception& failure) {
                return invalid(failure);
            }
        }
        std::copy_n(&band_[row % band_rows * values.size()], values.size(), values.begin());
        return {};
    }

private:
    ExrStream stream_;
    Imf::InputFile exr_;
    Imath::Box2i window_;
    std::string channel_;
    std::vector<float> band_;
};

Result<Raster> open_or_throw(const Input& input) {
    ExrStream stream{input.file};
    char start[8];
    stream.read(start, sizeof start);
    if (std::string_view{start, 4} != "v/1\x01") return bad_input("is not an EXR file");
    int version = load<std::int32_t>(start + 4, std::endian::little);
    ESKER_TRY(check_attribute_sizes(input.file, Imf::isMultiPart(version)));
    Imf::Header header;
    header.readFrom(stream, version);

    const auto channel = height_channel(header.channels());
    if (channel == header.channels().end()) return bad_input("is not a valid EXR: it has no channel");
    const Imf::PixelType type = channel.channel().type;
    const PixelLayout layout{
        .kind = type == Imf::UINT ? PixelLayout::Kind::unsigned_integer : PixelLayout::Kind::real,
        .bits = type == Imf::HALF ? 16 : 32};
    const Imath::Box2i window = header.dataWindow();
    Result<Raster> raster = make_raster("EXR", input.file, std::int64_t{window.max.x} - window.min.x + 1,
                                        std::int64_t{window.max.y} - window.min.y + 1, layout);
    ESKER_TRY(raster);
    ESKER_TRY(check_block_size(header, *raster));
    if (const auto* spacing = header.findTypedAttribute<Imf::DoubleAttribute>(exr_spacing_attribute)) {
        raster->placement = Placement::square(spacing->value());
    }
    if (const auto* centre = header.findTypedAttribute<Imf::V2dAttribute>(exr_centre_attribute)) {
        raster->centre = Point{centre->value().x, centre->value().y};
    }
    const auto rows = std::make_shared<ExrRows>(input.file, channel.name());
    if (!rows->complete()) return bad_input("the file is cut short");
    // A truncated file may still list all of its blocks. Its end holds the bottom rows, or else the top ones.
    std::vector<float> values(raster->columns);
    ESKER_TRY(rows->read((raster->rows - 1) / band_rows * band_rows, values));
    raster->read_row = std::bind_front(&ExrRows::read, rows);
    return raster;
}

}  // namespace

Result<Raster> open_exr(const Input& input) {
    try {
        return open_or_throw(input);
    } catch (const std::exception& failure) {
        return invalid(failure);
    }
}

}  // namespace esker
