#include "render/objects/model_library.hpp"

#include <filesystem>

#include "base/errors.hpp"
#include "recipe/recipe_data.hpp"
#include "world/state.hpp"

namespace esker::render {
namespace {

Result<models::Model> model_for(std::string_view name, const ScatterRule* rule, const std::string& path) {
    if constexpr (models::has_files) {
        if (!path.empty()) return models::load_model(path, rule ? rule->height : 0);
    }
    return models::built_in_model(name, rule);
}

std::filesystem::path model_path(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
}

/// It differs whenever the model would.
std::string model_key(std::string_view name, const ScatterRule* rule, const std::string& path) {
    if (models::has_files && !path.empty()) {
        std::error_code ignored;
        const auto written =
            std::filesystem::last_write_time(model_path(path), ignored).time_since_epoch().count();
        return concat("file ", rule ? rule->height : 0, ' ', static_cast<std::int64_t>(written), ' ', path);
    }
    if (!rule) return concat("added ", name);
    return concat("rule ", rule->size, ' ', rule->color.r << 16 | rule->color.g << 8 | rule->color.b,
                  rule->landmark ? " far " : " near ", name);
}

}  // namespace

Result<ModelLibrary> ModelLibrary::create(const World& world, const ModelLibrary* earlier) {
    ModelLibrary library{world};
    // Of a kind's rules, the first with a model of its own decides, or else the first.
    for (const bool with_file : {true, false}) {
        for (const ScatterRule& rule : world.info().scatter) {
            if (rule.model.empty() == with_file || library.kinds_.contains(rule.kind)) continue;
            const Status made = library.make(rule.kind, &rule, rule.model, earlier);
            if (!made) return at_place(concat("scatter ", in_quotes(rule.name)), made.error());
        }
    }
    return library;
}

Status ModelLibrary::make(int kind, const ScatterRule* rule, const std::string& path,
                          const ModelLibrary* earlier) {
    const std::string_view name = world_.kind_name(kind);
    const std::string key = model_key(name, rule, path);
    if (earlier && earlier->made_.contains(key)) made_.emplace(key, earlier->made_.at(key));
    if (!made_.contains(key)) {
        const Result<models::Model> model = model_for(name, rule, path);
        ESKER_TRY(model);
        made_.emplace(key, std::make_shared<GpuModel>(*model));
    }
    kinds_[kind] = made_.at(key).get();
    return {};
}

const GpuModel& ModelLibrary::of(int kind) {
    if (const auto found = kinds_.find(kind); found != kinds_.end()) return *found->second;
    const std::string_view name = world_.kind_name(kind);
    std::string path;
    if (models::has_files && models::is_model_file(name)) {
        std::error_code ignored;
        const std::string beside = world_.recipe().data().resolve(std::string{name});
        path = std::filesystem::exists(model_path(beside), ignored) ? beside : name;
    }
    if (const Status made = make(kind, nullptr, path, nullptr); !made) {
        log(world_.state().host, LogLevel::warning, made.error().message,
            "; a built-in model takes its place");
        static_cast<void>(make(kind, nullptr, "", nullptr));  // A built-in one cannot fail.
    }
    return *kinds_.at(kind);
}

}  // namespace esker::render
