// OpenEXR with one float channel, Y, or with three alike, under lossless ZIP.
#include <ImfChannelList.h>
#include <ImfDoubleAttribute.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>
#include <ImfVecAttribute.h>

#include <vector>

#include "base/errors.hpp"
#include "formats/exr_writer.hpp"
#include "formats/height_formats.hpp"
#include "formats/output_file.hpp"

namespace esker {
namespace {

/// Keeps the first failure and does not throw, since OpenEXR's last writes come from a destructor.
class ExrSink final : public Imf::OStream {
public:
    explicit ExrSink(OutputFile& file) : Imf::OStream("EXR"), file_(file) {}

    const Status& status() const { return status_; }

    void write(const char* bytes, int count) override {
        if (status_) status_ = file_.write_at(position_, std::as_bytes(std::span(bytes, count)));
        position_ += count;
    }
    std::uint64_t tellp() override { return position_; }
    void seekp(std::uint64_t position) override { position_ = position; }

private:
    OutputFile& file_;
    std::uint64_t position_ = 0;
    Status status_;
};

Status write_or_throw(const Output& output, std::initializer_list<const char*> channels, ExrSink& sink) {
    Imf::Header header{output.columns, output.rows};
    if (output.spacing) header.insert(exr_spacing_attribute, Imf::DoubleAttribute{*output.spacing});
    if (output.centre)
        header.insert(exr_centre_attribute, Imf::V2dAttribute{{output.centre->x, output.centre->z}});
    std::vector<float> values(output.columns);
    Imf::FrameBuffer buffer;
    for (const char* channel : channels) {
        header.channels().insert(channel, Imf::Channel{Imf::FLOAT});
        // With no step between rows, every row comes from the same place.
        buffer.insert(channel,
                      Imf::Slice{Imf::FLOAT, reinterpret_cast<char*>(values.data()), sizeof(float), 0});
    }
    Imf::OutputFile exr{sink, header, 0};
    exr.setFrameBuffer(buffer);
    for (int row = 0; row < output.rows && sink.status(); ++row) {
        ESKER_TRY(output.read_row(row, values));
        exr.writePixels(1);
    }
    return {};
}

}  // namespace

Status write_exr(const Output& output) {
    Result<OutputFile> file = OutputFile::create(output.path);
    ESKER_TRY(file);
    ExrSink sink{*file};
    try {
        ESKER_TRY(write_or_throw(output, {"Y"}, sink));
    } catch (const std::exception& failure) {
        return io_error(path_text(output.path), ": cannot write an EXR: ", failure.what());
    }
    ESKER_TRY(sink.status());
    return file->commit();
}

Status write_rgb_exr(OutputFile& file, int columns, int rows,
                     const std::function<Status(int row, std::span<float> values)>& read_row) {
    ExrSink sink{file};
    try {
        ESKER_TRY(
            write_or_throw({.columns = columns, .rows = rows, .read_row = read_row}, {"R", "G", "B"}, sink));
    } catch (const std::exception& failure) {
        return io_error("cannot write an EXR: ", failure.what());
    }
    return sink.status();
}

}  // namespace esker
