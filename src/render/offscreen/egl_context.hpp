// A GL context without a window.
#pragma once

#include "esker/picture.hpp"

namespace esker::render {

class EglContext {
public:
    EglContext() = default;
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext();

    /// Makes it, and makes it current. GPUs are tried before software.
    Status open(const OffscreenOptions& options);

private:
    bool open_on(void* display, bool gles);

    /// EGL's handles, which are all pointers.
    struct Binding {
        unsigned api = 0;
        void* display = nullptr;
        void* draw = nullptr;
        void* read = nullptr;
        void* context = nullptr;
    };
    Binding own_;
    Binding before_;
};

}  // namespace esker::render
