// Ambient occlusion, from how high the horizon stands in four directions on the screen (Bavoil and others,
// "Image-space horizon-based ambient occlusion"). Its reach is in pixels, so it shades a valley as it does a root.
#include "screen.glsl"

#ifdef VERTEX
void main() { cover_screen(gl_Position); }
#else
uniform sampler2D normals;
uniform float turn; // From 0 to 1. It differs between frames that are averaged.
out vec4 openness;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float far = distance_at(pixel);
    vec3 position = ray_at(pixel) * far, normal = texelFetch(normals, pixel, 0).xyz * 2.0 - 1.0;
    // Nine turns, which the lighting pass averages over 3 x 3 pixels.
    int pattern = pixel.x % 3 + pixel.y % 3 * 3;
    float angle = (float(pattern) + turn) / 9.0 * pi / 2.0, offset = fract(float(pattern * 4 % 9) / 9.0 + turn);
    vec2 direction = vec2(cos(angle), sin(angle));
    float hidden = 0.0;
    for (int i = 0; i < 4 && far < sky_distance; ++i) {
        direction = vec2(-direction.y, direction.x);
        float horizon = 0.0;
        for (int step = 0; step < 4; ++step) {
            float pixels = 1.5 + eye_wrapped.w * 0.003 * pow(2.7, float(step) + offset);
            ivec2 other = clamp(pixel + ivec2(round(direction * pixels)), ivec2(0), ivec2(screen) - 1);
            vec3 toward = ray_at(other) * min(distance_at(other), 2.0 * far) - position;
            float metres = length(toward) + 1e-4;
            // What stands far in front of a point does not shade it.
            float near = 1.0 - smoothstep(2.5, 7.0, metres * eye_wrapped.w / (pixels * far));
            horizon = max(horizon, (dot(toward, normal) / metres - 0.12) * near);
        }
        hidden += horizon;
    }
    openness = vec4(1.0 - hidden * 0.28);
}
#endif
