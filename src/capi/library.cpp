// What this build is and has. The texts are string literals, and so end in a zero.
#include "esker/esker.h"
#include "esker/host.hpp"
#include "esker/recipe.hpp"

const char* esker_version() {
    return esker::version().data();
}

uint32_t esker_features() {
    uint32_t features = 0;
#ifdef ESKER_WITH_FORMATS
    features |= ESKER_HAS_FILES;
#endif
#ifdef ESKER_WITH_STORE
    features |= ESKER_HAS_SAVES;
#endif
#ifdef ESKER_WITH_SYNC
    features |= ESKER_HAS_SYNC;
#endif
#ifdef ESKER_WITH_NET
    features |= ESKER_HAS_WEBSOCKET;
#endif
#if !defined(__EMSCRIPTEN__) || defined(__EMSCRIPTEN_PTHREADS__)
    features |= ESKER_HAS_THREADS;
#endif
    return features;
}

const char* esker_preset_name(int32_t index) {
    const auto all = esker::presets();
    return index >= 0 && static_cast<size_t>(index) < all.size() ? all[index].name.data() : nullptr;
}

const char* esker_preset(const char* name) {
    for (const esker::Preset& preset : esker::presets()) {
        if (name != nullptr && preset.name == name) return preset.text.data();
    }
    return nullptr;
}
