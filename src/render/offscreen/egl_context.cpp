#include "render/offscreen/egl_context.hpp"

#define EGL_NO_X11
#include <dlfcn.h>
#include <epoxy/egl.h>

#include "base/errors.hpp"

namespace esker::render {
namespace {

constexpr std::string_view driver_advice =
    "; on Debian or Ubuntu, install libegl1, libgl1, libgles2 and libgl1-mesa-dri, which need no GPU";

/// libepoxy ends the program when a library is missing, so each is looked for first. It stays loaded.
bool has_library(const char* name) {
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL) != nullptr;
}

bool lists_extension(const char* list, std::string_view name) {
    return list != nullptr && concat(" ", list, " ").find(concat(" ", name, " ")) != std::string::npos;
}

/// Not through libepoxy, which would look for the extension on whichever display is current.
template <class Function>
Function egl_function(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// The best first. They are shared with the rest of the program, and so are never terminated.
std::vector<EGLDisplay> windowless_displays(bool software_only) {
    const char* extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    if (!lists_extension(extensions, "EGL_EXT_platform_base")) return {};
    const auto display_of = egl_function<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    const auto list_devices = egl_function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto describe = egl_function<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");

    std::vector<EGLDisplay> displays;
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint count = 0;
    if (lists_extension(extensions, "EGL_EXT_platform_device") && list_devices && describe)
        list_devices(static_cast<EGLint>(devices.size()), devices.data(), &count);
    for (const bool software : {false, true}) {
        if (software_only && !software) continue;
        for (EGLDeviceEXT device : std::span{devices}.first(count)) {
            if (lists_extension(describe(device, EGL_EXTENSIONS), "EGL_MESA_device_software") == software)
                displays.push_back(display_of(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
        }
    }
    if (lists_extension(extensions, "EGL_MESA_platform_surfaceless"))
        displays.push_back(display_of(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

}  // namespace

EglContext::~EglContext() {
    if (own_.context == nullptr) return;
    if (eglGetCurrentContext() == own_.context) {
        eglMakeCurrent(own_.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglBindAPI(before_.api);
        if (before_.context != nullptr)
            eglMakeCurrent(before_.display, before_.draw, before_.read, before_.context);
    }
    eglDestroyContext(own_.display, own_.context);
}

Status EglContext::open(const OffscreenOptions& options) {
    if (!has_library("libEGL.so.1")) return io_error("cannot draw without libEGL.so.1", driver_advice);
    const bool desktop = !options.gles && (has_library("libGL.so.1") || has_library("libOpenGL.so.0"));
    const bool embedded = has_library("libGLESv2.so.2");
    if (!desktop && !embedded)
        return io_error("cannot draw without ", options.gles ? "libGLESv2.so.2" : "libGL.so.1",
                        driver_advice);

    before_ = {eglQueryAPI(), eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW),
               eglGetCurrentSurface(EGL_READ), eglGetCurrentContext()};
    for (EGLDisplay display : windowless_displays(options.software)) {
        if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr)) continue;
        if ((desktop && open_on(display, false)) || (embedded && open_on(display, true))) return {};
    }
    eglBindAPI(before_.api);
    return io_error("found no GL driver that offers ", options.gles ? "" : "OpenGL 4.1 or ",
                    "OpenGL ES 3.0 without a window", driver_advice);
}

bool EglContext::open_on(void* display, bool gles) {
    const EGLenum api = gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
    const EGLint needs[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                            gles ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint found = 0;
    if (!eglBindAPI(api) || !eglChooseConfig(display, needs, &config, 1, &found) || found == 0) return false;

    const EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    const EGLint desktop[] = {EGL_CONTEXT_MAJOR_VERSION,
                              4,
                              EGL_CONTEXT_MINOR_VERSION,
                              1,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                              EGL_NONE};
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, gles ? embedded : desktop);
    if (context == EGL_NO_CONTEXT) return false;
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglDestroyContext(display, context);
        return false;
    }
    own_ = {.api = api, .display = display, .context = context};
    return true;
}

}  // namespace esker::render
