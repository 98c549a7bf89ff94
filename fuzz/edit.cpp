#include "esker/codec.hpp"
#include "sealed.hpp"

namespace esker::fuzz {
namespace {

bool parse_edit(std::string_view body) {
    const Result<Edit> edit = decode_edit(sealed(body));
    if (!accepted(edit)) return false;
    const Bytes written = encode(*edit);
    const Result<Edit> again = decode_edit(written);
    require(again && encode(*again) == written, "an edit does not come back");
    return true;
}

Seeds edit_seeds() {
    Seeds seeds;
    for (const Edit& edit : std::vector<Edit>{Raise{{1, 2}, 3, 4, BrushBox{{3, 4}, 30}}, Paint{}, Erode{},
                                              Stamp{{1, 2}, {3, 4}, 5, 2, {0, 1, 256, 65535}},
                                              LayRoad{{{1, 2}, {3, 4}}}, AddObject{"oak"}, RemoveObjects{},
                                              Splat{{1, 2, 3, 4}, 2, {3, 0}, {0, 1, 128, 255}}})
        seeds.push_back(body_of(encode(edit)));
    return seeds;
}

const Target edit_target{"edit", parse_edit, edit_seeds};

}  // namespace
}  // namespace esker::fuzz
