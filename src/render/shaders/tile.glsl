// Reading a tile's textures.
#include "frame.glsl"

uniform sampler2DArray heights;
uniform sampler2DArray paint;
// Cells of level 0 are counted from a base sample near the eye.
uniform vec4 lattice; // The eye in metres from that sample; metres in a cell; cells in a tile.
uniform vec4 bounds;  // A finite world's first and last samples.
uniform vec4 reaches; // The height of its plinth's foot; how far the relief reaches; where single trees end.

const int planes = 2 + (LAYERS + 3) / 4;

// A tile's `place` is its corner in cells, the cells between its vertices, and its slice of `heights`.

float height_at(vec4 place, float morph, vec2 vertex) {
    vec2 height = texelFetch(heights, ivec3(vertex, place.w), 0).xy;
    return height.x + morph * height.y;
}

vec3 position_of(vec2 cells, float height) {
    vec2 metres = cells * lattice.z - lattice.xy;
    return vec3(metres.x, height - eye_wrapped.y, metres.y);
}

vec4 paint_at(vec4 place, vec2 at, int plane) {
    return textureLod(paint, vec3((at + 0.5) / (lattice.w + 1.0), place.w * float(planes) + float(plane)), 0.0);
}

vec4 paint_of_vertex(vec4 place, vec2 vertex) {
    return texelFetch(paint, ivec3(vertex, place.w * float(planes)), 0);
}

vec3 normal_at(vec4 place, vec2 at) {
    vec2 p = (paint_at(place, at, 0).xy * 255.0 - 128.0) / 254.0;
    vec2 xz = vec2(p.x + p.y, p.x - p.y);
    return normalize(vec3(xz.x, 1.0 - abs(xz.x) - abs(xz.y), xz.y));
}
