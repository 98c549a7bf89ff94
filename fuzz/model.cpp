#include "models/model.hpp"

#include "harness.hpp"

namespace esker::fuzz {
namespace {

/// What follows a form feed is the buffer.
bool parse_model(std::string_view bytes) {
    const std::string_view json = bytes.substr(0, bytes.find('\f'));
    // It names no file outside the scratch folder.
    if (json.find_first_of("/\\%") != std::string_view::npos) return false;
    std::string buffer{bytes.substr(std::min(json.size() + 1, bytes.size()))};
    buffer.resize(64);
    write_file("b", buffer);
    const Result<models::Model> model = models::load_model(write_file("a.gltf", json), 2);
    if (!accepted(model)) return false;
    for (const std::uint32_t index : model->indices)
        require(index < model->vertices.size(), "a vertex is missing");
    return true;
}

Seeds model_seeds() {
    write_file("i.png", converted(".png"));
    return {
        R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],)"
        R"("nodes":[{"children":[1],"scale":[1,2,3]},{"mesh":0,"rotation":[0,0,0,1]}],)"
        R"("meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":2},"indices":1,"material":0,"mode":5}]}],)"
        R"("materials":[{"alphaMode":"MASK","alphaCutoff":0.5,"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],)"
        R"("textures":[{"source":0}],"images":[{"uri":"i.png"}],"buffers":[{"uri":"b","byteLength":64}],)"
        R"("bufferViews":[{"buffer":0,"byteLength":3},{"buffer":0,"byteOffset":4,"byteLength":48,"byteStride":12}],)"
        R"("accessors":[{"bufferView":1,"componentType":5126,"count":3,"type":"VEC3"},)"
        R"({"bufferView":0,"componentType":5121,"count":3,"type":"SCALAR"},)"
        R"({"componentType":5120,"count":3,"type":"VEC3","sparse":{"count":1,)"
        R"("indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":1}}}]})"
        "\f\0\1\2 AAAABBBBCCCCCCCCAAAABBBB"s};
}

const Target model_target{"model", parse_model, model_seeds};

}  // namespace
}  // namespace esker::fuzz
