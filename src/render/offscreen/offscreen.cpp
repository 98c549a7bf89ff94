#include "base/errors.hpp"
#include "esker/picture.hpp"
#include "render/gl/api.hpp"
#include "render/offscreen/egl_context.hpp"

namespace esker {

struct Offscreen::State {
    render::EglContext context;  // First, so that it outlives its objects.
    gl::Texture color;
    gl::Texture depth;
    gl::Framebuffer framebuffer;
    int width = 0;
    int height = 0;
    std::string device;
};

Result<Offscreen> Offscreen::create(const OffscreenOptions& options) {
    auto state = std::make_unique<State>();
    ESKER_TRY(state->context.open(options));
    const int width = state->width = options.width;
    const int height = state->height = options.height;
    state->device = concat(reinterpret_cast<const char*>(glGetString(GL_RENDERER)), ", ",
                           reinterpret_cast<const char*>(glGetString(GL_VERSION)));
    const int most = gl::features().texture_size;
    if (std::min(width, height) < 1 || std::max(width, height) > most) {
        return bad_input("a picture of ", width, " x ", height,
                         " pixels cannot be drawn; this GL driver takes sides from 1 to ", most);
    }

    state->color = gl::make_texture({GL_RGBA8, width, height});
    state->depth = gl::make_texture({GL_DEPTH_COMPONENT24, width, height});
    glBindFramebuffer(GL_FRAMEBUFFER, state->framebuffer.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, state->color.name(), 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, state->depth.name(), 0);
    if (glGetError() != GL_NO_ERROR || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return io_error("the GL driver has no room for a picture of ", width, " x ", height, " pixels");
    return Offscreen{std::move(state)};
}

Offscreen::Offscreen(std::unique_ptr<State> state) : state_(std::move(state)) {}
Offscreen::Offscreen(Offscreen&&) noexcept = default;
Offscreen& Offscreen::operator=(Offscreen&&) noexcept = default;
Offscreen::~Offscreen() = default;

Frame Offscreen::frame(const Camera& camera) const {
    return {camera, state_->width, state_->height, state_->framebuffer.name()};
}

std::vector<std::uint8_t> Offscreen::read_pixels() const {
    const auto columns = static_cast<std::size_t>(state_->width);
    const auto rows = static_cast<std::size_t>(state_->height);
    std::vector<std::uint8_t> rgba(4 * columns * rows);
    glBindFramebuffer(GL_FRAMEBUFFER, state_->framebuffer.name());
    glReadPixels(0, 0, state_->width, state_->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    std::vector<std::uint8_t> pixels(3 * columns * rows);
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column)
            std::copy_n(&rgba[4 * ((rows - 1 - row) * columns + column)], 3,
                        &pixels[3 * (row * columns + column)]);
    }
    return pixels;
}

const std::string& Offscreen::device() const {
    return state_->device;
}

}  // namespace esker
