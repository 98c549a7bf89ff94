#include "codec/page_codec.hpp"

#include <cmath>

#include "base/float_mode.hpp"
#include "codec/message.hpp"

namespace esker {

static auto wire_fields(ObjectChange& c) {
    return std::tie(c.kind, c.id, c.position, c.asset, c.rotation, c.yaw, c.scale, c.trunk, c.lean, c.group,
                    c.grounded, c.ground);
}
static ObjectChange::Kind wire_last(ObjectChange::Kind /*any*/) {
    return ObjectChange::Kind::baked;
}

namespace {

constexpr std::uint8_t page_version = 1;
constexpr std::size_t most_object_ratio = 64;
constexpr std::size_t most_asset_bytes = 255;
constexpr float farthest_height = 1000 * max_height;  // No edit gets there, and sums of such stay finite.

struct PaintMessage {
    int layer = 0;
    Bytes shares;
};

struct PageMessage {
    int level = 0;
    std::int64_t x = 0;
    std::int64_t z = 0;
    std::optional<Bytes> heights;
    std::optional<Bytes> holes;
    std::vector<PaintMessage> paint;
    std::optional<Bytes> objects;
};

struct ObjectsMessage {
    std::vector<ObjectChange> changes;
};

auto wire_fields(PaintMessage& m) {
    return std::tie(m.layer, m.shares);
}
auto wire_fields(PageMessage& m) {
    return std::tie(m.level, m.x, m.z, m.heights, m.holes, m.paint, m.objects);
}
auto wire_fields(ObjectsMessage& m) {
    return std::tie(m.changes);
}

/// Runs of places, each as its length and the gap before it; a length of 0; and then the values.
template <class T>
Bytes pack_sparse(const Sparse<T>& sparse) {
    std::string runs;
    std::uint32_t next = 0;
    for (std::size_t first = 0, end = 0; first < sparse.places.size(); first = end) {
        const std::uint32_t start = sparse.places[first];
        while (end < sparse.places.size() && sparse.places[end] == start + (end - first)) ++end;
        protozero::add_varint_to_buffer(&runs, end - first);
        protozero::add_varint_to_buffer(&runs, start - next);
        next = sparse.places[end - 1] + 1;
    }
    runs.push_back(0);
    Bytes plain(runs.begin(), runs.end());
    append_planes(std::span{sparse.values}, plain);
    return pack(plain);
}

template <class T>
Status unpack_sparse(ByteView packed, const Area& area, Sparse<T>& sparse) {
    const auto samples = static_cast<std::size_t>(area.empty() ? 0 : area.count());
    // A run's two numbers take at most two bytes for each place that it covers or skips.
    const Result<Bytes> plain = unpack(packed, samples * (2 + sizeof(T)) + 1);
    ESKER_TRY(plain);
    return wire::parse(*plain, [&](const protozero::pbf_reader& in) -> Status {
        const char* at = in.data().data();
        const char* const end = at + plain->size();
        std::uint64_t next = 0;
        while (const std::uint64_t length = protozero::decode_varint(&at, end)) {
            const std::uint64_t gap = protozero::decode_varint(&at, end);
            if (gap > samples - next || length > samples - next - gap)
                return bad_input("a sample lies outside the page");
            next += gap;
            for (std::uint64_t i = 0; i < length; ++i)
                sparse.places.push_back(static_cast<std::uint32_t>(next++));
        }
        const auto left = static_cast<std::size_t>(end - at);
        if (sparse.empty() || left != sparse.places.size() * sizeof(T))
            return bad_input(left, " bytes of values do not fit ", sparse.places.size(), " places");
        sparse.values.resize(sparse.places.size());
        read_planes(ByteView{*plain}.last(left), std::span{sparse.values});
        return {};
    });
}

Status unpack_heights(ByteView packed, Page& page) {
    auto heights = std::make_shared<Sparse<float>>();
    ESKER_TRY(unpack_sparse(packed, page.key.area(), *heights));
    for (const float height : heights->values) {
        if (!(std::abs(height) <= farthest_height)) return bad_input("a height is ", height, " m");
    }
    page.heights = std::move(heights);
    return {};
}

Status unpack_holes(ByteView packed, Page& page) {
    auto holes = std::make_shared<Sparse<Opening>>();
    ESKER_TRY(unpack_sparse(packed, page.key.area(), *holes));
    for (const Opening opening : holes->values) {
        if (opening != Opening::hole && opening != Opening::filled)
            return bad_input("a hole is neither open nor filled");
    }
    page.holes = std::move(holes);
    return {};
}

Status unpack_paint(const std::vector<PaintMessage>& layers, const PageRules& rules, Page& page) {
    const Area area = paint_area_of(page.key, rules.spacing / rules.paint_spacing);
    auto paint = std::make_shared<std::vector<HandPaint>>();
    std::vector<std::uint16_t> sums(static_cast<std::size_t>(area.empty() ? 0 : area.count()));
    for (const PaintMessage& layer : layers) {
        if (layer.layer < 0 || layer.layer >= rules.layers)
            return bad_input("it has paint of layer ", layer.layer, ", but the world has ", rules.layers);
        if (!paint->empty() && layer.layer <= paint->back().layer)
            return bad_input("its layers are out of order");
        paint->push_back({.layer = layer.layer});
        Sparse<std::uint16_t>& shares = paint->back().shares;
        ESKER_TRY(unpack_sparse(layer.shares, area, shares));
        for (std::size_t i = 0; i < shares.places.size(); ++i) {
            std::uint16_t& sum = sums[shares.places[i]];
            if (shares.values[i] == 0) return bad_input("a share of paint is 0");
            if (shares.values[i] > UINT16_MAX - sum)
                return bad_input("a sample's paint sums to more than all");
            sum += shares.values[i];
        }
    }
    page.paint = std::move(paint);
    return {};
}

Status check_change(const ObjectChange& change, const PageKey& key, double spacing) {
    const Rotation& turn = change.rotation;
    for (const float number : {turn.x, turn.y, turn.z, turn.w, change.yaw, change.scale, change.trunk.radius,
                               change.trunk.height, change.lean, change.ground}) {
        if (!std::isfinite(number)) return bad_input("an object has the value ", number);
    }
    const Position& at = change.position;
    const double reach = 2 * static_cast<double>(max_index) * spacing;
    if (!std::isfinite(at.y) || !(std::abs(at.x) <= reach && std::abs(at.z) <= reach) ||
        page_at(at, spacing) != key) {
        return bad_input("an object at (", at.x, ", ", at.y, ", ", at.z, ") lies outside the page");
    }
    if (change.kind == ObjectChange::Kind::added && change.asset.size() > most_asset_bytes)
        return bad_input("an object's asset is longer than ", most_asset_bytes, " bytes");
    return {};
}

Status unpack_objects(ByteView packed, const PageRules& rules, Page& page) {
    const Result<Bytes> plain =
        unpack(packed, std::min(packed.size(), SIZE_MAX / most_object_ratio) * most_object_ratio);
    ESKER_TRY(plain);
    ObjectsMessage objects;
    ESKER_TRY(wire::from_bytes(*plain, objects));
    for (const ObjectChange& change : objects.changes) {
        ESKER_TRY(check_change(change, page.key, rules.spacing));
        page.objects.put(change, rules.spacing);
    }
    if (page.objects.count() != objects.changes.size()) return bad_input("an object is listed twice");
    return {};
}

}  // namespace

bool in_reach(const PageKey& key) {
    if (key.level < 0 || key.level > max_level) return false;
    const std::int64_t reach = (max_index >> key.level) / page_side + 2;
    return key.x >= -reach && key.x <= reach && key.z >= -reach && key.z <= reach;
}

Bytes encode_page(const Page& page) {
    PageMessage message{page.key.level, page.key.x, page.key.z};
    if (page.heights) message.heights = pack_sparse(*page.heights);
    if (page.holes) message.holes = pack_sparse(*page.holes);
    if (page.paint) {
        for (const HandPaint& layer : *page.paint)
            message.paint.push_back({layer.layer, pack_sparse(layer.shares)});
    }
    if (page.objects.count() != 0) {
        ObjectsMessage objects;
        page.objects.for_each_in(page.key, page.key.area(),
                                 [&](const ObjectChange& change) { objects.changes.push_back(change); });
        message.objects = pack(wire::view_of(wire::to_bytes(objects)), most_object_ratio);
    }
    return seal(page_version, wire::view_of(wire::to_bytes(message)));
}

Result<Page> decode_page(ByteView bytes, const PageRules& rules) {
    const StandardFloatMode float_mode;
    const Result<ByteView> body = unseal(page_version, bytes);
    ESKER_TRY(body);
    PageMessage message;
    ESKER_TRY(wire::from_bytes(*body, message));
    Page page{.key = {message.level, message.x, message.z}};
    if (!in_reach(page.key)) return bad_input("it lies outside any world");
    if (message.heights) ESKER_TRY(unpack_heights(*message.heights, page));
    if (message.holes) ESKER_TRY(unpack_holes(*message.holes, page));
    if (!message.paint.empty()) ESKER_TRY(unpack_paint(message.paint, rules, page));
    if (message.objects) ESKER_TRY(unpack_objects(*message.objects, rules, page));
    return page;
}

}  // namespace esker
