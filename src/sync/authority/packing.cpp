#include "sync/authority/packing.hpp"

#include "base/utf8.hpp"

namespace esker::sync::serving {

void put_number(Bytes& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) out.push_back(static_cast<std::uint8_t>(number | 0x80));
    out.push_back(static_cast<std::uint8_t>(number));
}

void put_sized(Bytes& out, ByteView bytes) {
    put_number(out, bytes.size());
    out.insert(out.end(), bytes.begin(), bytes.end());
}

void put_text(Bytes& out, std::string_view text) {
    put_sized(out, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

std::uint64_t Unpacker::number() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64 && !rest.empty(); shift += 7) {
        const std::uint8_t byte = rest[0];
        rest = rest.subspan(1);
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return value;
    }
    sound = false;
    return 0;
}

ByteView Unpacker::sized() {
    const std::uint64_t size = number();
    sound = sound && size <= rest.size();
    if (!sound) return {};
    const ByteView bytes = rest.first(static_cast<std::size_t>(size));
    rest = rest.subspan(bytes.size());
    return bytes;
}

std::string wire_text(std::string_view text, std::size_t most) {
    std::string clean = as_utf8(text);
    if (clean.size() <= most) return clean;
    while (most > 0 && (static_cast<unsigned char>(clean[most]) & 0xC0) == 0x80) --most;
    clean.resize(most);
    return clean;
}

}  // namespace esker::sync::serving
