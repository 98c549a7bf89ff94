// For passes that cover the screen with one triangle, and read the surface buffers.
#include "frame.glsl"

uniform usampler2D distances;
uniform mat4 to_ray;   // From a pixel's x and y to a line of sight.
uniform vec2 screen;   // Pixels.

const float sky_distance = 1e30;

void cover_screen(out vec4 corner) {
#ifdef VERTEX
    corner = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
#endif
}

float distance_at(ivec2 pixel) {
    uint bits = texelFetch(distances, clamp(pixel, ivec2(0), ivec2(screen) - 1), 0).x;
    return bits == 0u ? sky_distance : uintBitsToFloat(bits);
}

vec3 ray_at(ivec2 pixel) { return normalize((to_ray * vec4(vec2(pixel) + 0.5, 1.0, 0.0)).xyz); }
