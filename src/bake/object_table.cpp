#include "bake/object_table.hpp"

#include "base/errors.hpp"
#include "world/places.hpp"

namespace esker {
namespace {

constexpr std::string_view header = "kind,x,y,z,id,qx,qy,qz,qw,scale,trunk_radius,trunk_height";

/// As RFC 4180 has it. An apostrophe in front keeps a spreadsheet from running a name as a formula.
std::string field_of(std::string_view name) {
    std::string text = concat(name.find_first_of("=+-@'\t\r") == 0 ? "'" : "", name);
    if (text.find_first_of(",\"\r\n") == std::string::npos && !text.starts_with(' ') && !text.ends_with(' '))
        return text;
    std::string field = "\"";
    for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
    return field + '"';
}

}  // namespace

Status ObjectTable::open(const std::filesystem::path& folder, const std::string& file_name) {
    Result<OutputFile> file = OutputFile::create(folder / file_name);
    ESKER_TRY(file);
    file_ = std::move(*file);
    const std::string line = concat(header, place_ ? ",yaw\n" : "\n");
    return file_->append(std::as_bytes(std::span{line}));
}

Status ObjectTable::add(const Strip& strip, const Rect& rect, std::span<const Object> objects) {
    std::string text;
    std::map<int, std::string> fields;  // By kind.
    for (Object object : objects) {
        const Position& at = object.position;
        const Rotation& turn = object.rotation;
        if (!owns(world_.info(), rect, at)) continue;
        if (place_) place_(object);
        std::string& kind = fields[object.kind];
        if (kind.empty()) kind = field_of(world_.kind_name(object.kind));
        text += concat(kind, ',', at.x, ',', static_cast<float>(at.y), ',', at.z, ',', hex_text(object.id));
        for (const float number :
             {turn.x, turn.y, turn.z, turn.w, object.scale, object.trunk.radius, object.trunk.height})
            (text += ',') += to_text(number);
        if (place_) (text += ',') += to_text(object.yaw);
        text += '\n';
    }
    const std::lock_guard lock{mutex_};
    for (const auto& [kind, field] : fields) {
        if (kind >= std::ssize(world_.info().object_kinds)) assets_.emplace(world_.kind_name(kind));
    }
    waiting_[strip.first_row].text += text;
    return write_what_is_due();
}

Status ObjectTable::finish(const Strip& strip) {
    const std::lock_guard lock{mutex_};
    waiting_[strip.first_row].rows = strip.rows();
    return write_what_is_due();
}

Status ObjectTable::write_what_is_due() {
    for (auto due = waiting_.begin(); due != waiting_.end() && due->first == next_row_;) {
        const std::string text = std::exchange(due->second.text, {});
        ESKER_TRY(file_->append(std::as_bytes(std::span{text})));
        if (due->second.rows == 0) break;
        next_row_ += due->second.rows;
        due = waiting_.erase(due);
    }
    return {};
}

}  // namespace esker
