// Lines of a fixed width on the screen, hidden by what is well in front of them.
#include "screen.glsl"

#ifdef VERTEX
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec3 line_color;
out vec3 position;
flat out vec3 tint;

void main() {
    // An end behind the camera is drawn in to just before it.
    const float least_w = 0.02;
    vec2 w = vec2((to_clip * vec4(from, 1.0)).w, (to_clip * vec4(to, 1.0)).w);
    vec3 crossing = mix(from, to, clamp((least_w - w.x) / (w.y - w.x), 0.0, 1.0));
    vec3 first = w.x < least_w ? crossing : from, last = w.y < least_w ? crossing : to;
    vec4 a = to_clip * vec4(first, 1.0), b = to_clip * vec4(last, 1.0);
    vec2 along = normalize((b.xy / b.w - a.xy / a.w) * screen + 1e-9);
    position = gl_VertexID < 2 ? first : last;
    tint = line_color;
    vec4 clip = gl_VertexID < 2 ? a : b;
    vec2 aside = vec2(-along.y, along.x) * float(gl_VertexID % 2 * 2 - 1) * max(1.2, screen.y / 500.0) / screen;
    gl_Position = vec4(clip.xy + aside * clip.w, 0.0, clip.w);
}
#else
in vec3 position;
flat in vec3 tint;
out vec4 color;

void main() {
    // The farthest of three rows, since ground seen at a low angle is much nearer one pixel down.
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float ground = max(distance_at(pixel), max(distance_at(pixel + ivec2(0, 1)), distance_at(pixel - ivec2(0, 1))));
    if (length(position) > ground * 1.02 + 0.5) discard;
    color = vec4(tint, 1.0);
}
#endif
