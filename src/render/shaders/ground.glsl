// Tiles of ground; or with RELIEF single cells near the camera, divided and displaced by their textures.
#include "surface.glsl"
#include "layers.glsl"
#include "ground_debug.glsl"

#ifdef VERTEX
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 look;   // The morph; the vertices from one drawn to the next; edges to stretch.
layout(location = 2) in vec4 skirts; // Their depths; or for relief the cell, and its quads a side.
#endif

#if defined(EVALUATION) || (defined(VERTEX) && !defined(TESSELLATED))
#define PASSED out
#elif defined(FRAGMENT)
#define PASSED in
#endif
#ifdef PASSED
PASSED vec3 position; // On the world's own triangles.
PASSED vec4 within;   // In the tile's vertices; the metres of relief; above 0 on a finite world's side.
flat PASSED vec4 tile_place;
flat PASSED float tile_step;
#endif

#if defined(RELIEF) && (defined(EVALUATION) || (defined(VERTEX) && !defined(TESSELLATED)))
void emit_relief(vec4 cell_place, float morph, vec2 cell, vec2 t) {
    float first = height_at(cell_place, morph, cell), last = height_at(cell_place, morph, cell + 1.0);
    float corner = height_at(cell_place, morph, cell + (t.x > t.y ? vec2(1, 0) : vec2(0, 1)));
    float height = first + (corner - first) * max(t.x, t.y) + (last - corner) * min(t.x, t.y);
    position = position_of(cell_place.xy + cell + t, height);
    float far = length(position), blur = max(0.05, far * 7.0 / eye_wrapped.w);
    Spot spot = Spot(position, normal_at(cell_place, cell + t), vec3(blur, 0, 0), vec3(0, 0.7, 0.7) * blur);
    float rise = clamp(blend_layers(cell_place, cell + t, spot).albedo_height.a * 2.0 - 1.0, 0.0, 1.0) *
                 blending.y * (1.0 - smoothstep(0.5, 1.0, far / reaches.y));
    within = vec4(cell + t, rise, 0.0);
    tile_place = cell_place;
    tile_step = 1.0;
    gl_Position = to_clip * vec4(position + spot.normal * rise, 1.0);
}
#endif

#if defined(VERTEX) && defined(TESSELLATED)
out vec4 patch_place, patch_cell;
void main() {
    patch_place = place;
    patch_cell = vec4(skirts.xyz, look.x);
}
#elif defined(CONTROL)
layout(vertices = 1) out;
in vec4 patch_place[], patch_cell[];
out vec4 quad_place[], quad_cell[];
void main() {
    quad_place[gl_InvocationID] = patch_place[0];
    quad_cell[gl_InvocationID] = patch_cell[0];
    for (int i = 0; i < 4; ++i) gl_TessLevelOuter[i] = patch_cell[0].z;
    for (int i = 0; i < 2; ++i) gl_TessLevelInner[i] = patch_cell[0].z;
}
#elif defined(EVALUATION)
layout(quads) in;
in vec4 quad_place[], quad_cell[];
void main() { emit_relief(quad_place[0], quad_cell[0].w, quad_cell[0].xy, gl_TessCoord.xy); }
#elif defined(VERTEX) && defined(RELIEF)
void main() {
    int n = int(skirts.z) + 1;
    emit_relief(place, look.x, skirts.xy, vec2(gl_VertexID % n, gl_VertexID / n) / skirts.z);
}
#elif defined(VERTEX)
void main() {
    // Indices from n * n on are the feet of the skirts, along the edges -x, +x, -z, +z.
    int n = int(lattice.w / look.y + 1.5), foot = gl_VertexID - n * n, edge = max(foot, 0) / n, i = max(foot, 0) % n;
    vec2 vertex = look.y * (foot < 0   ? vec2(gl_VertexID % n, gl_VertexID / n)
                            : edge < 2 ? vec2(edge * (n - 1), i)
                                       : vec2(i, (edge - 2) * (n - 1)));
    // What lies outside a finite world is drawn in to its edge, and the skirts there become its sides.
    vec2 cells = clamp(place.xy + vertex * place.z, bounds.xy, bounds.zw);
    for (int side = 0; side < 4; ++side) {
        if ((int(look.z) >> side & 1) != 0 && vertex[side / 2] == float(side % 2) * lattice.w)
            cells[side / 2] = bounds[side / 2 + side % 2 * 2];
    }
    vertex = clamp(vertex, ceil((bounds.xy - place.xy) / place.z), floor((bounds.zw - place.xy) / place.z));
    vertex = clamp(vertex, 0.0, lattice.w);
    position = position_of(cells, height_at(place, look.x, vertex));
    within = vec4(vertex, 0.0, 0.0);
    vec3 drawn = position;
    if (foot >= 0) {
        vec2 outward = (edge < 2 ? vec2(1, 0) : vec2(0, 1)) * float(edge % 2 * 2 - 1);
        if (cells[edge / 2] == bounds[edge / 2 + edge % 2 * 2]) {
            drawn.y = min(drawn.y, reaches.x - eye_wrapped.y);
            within.w = 1.0;
        } else {
            // Flared a little, a skirt also closes the seam as seen from straight above.
            drawn += vec3(outward.x * 0.04, -1.0, outward.y * 0.04) * skirts[edge];
            drawn.y = max(drawn.y, min(position.y, reaches.x - eye_wrapped.y)); // None pokes out under a plinth.
        }
        position = drawn;
    }
    tile_place = place;
    tile_step = look.y;
    gl_Position = to_clip * vec4(drawn, 1.0);
}
#endif

#ifdef FRAGMENT
#ifndef SHADOW
// Beyond the last single trees, a forest is a dark, grainy cover on the ground.
void cover_with_forest(inout Surface surface, float far) {
    vec4 forest = paint_at(tile_place, within.xy, 1);
    float shown = smoothstep(0.35, 0.9, far / max(reaches.z, 1.0));
    if (forest.a == 0.0 || shown == 0.0) return;
    // Trees stand up, and so hide more ground the lower the line of sight.
    float crowns = forest.a / max(1.0 - forest.a, 0.01) * (2.0 + 1.3 / (abs(dot(position, surface.normal)) / far + 0.15));
    vec4 grain = noise4((position.xz + eye_wrapped.xz) / 16.0, 256);
    float cover = (1.0 - exp(-crowns * (0.5 + grain.w))) * shown;
    vec3 color = forest.rgb / forest.a;
    surface.albedo = mix(surface.albedo, color * color * (0.3 + 0.4 * grain.z), cover);
    surface.normal.xz += (grain.xy - 0.5) * 0.7 * cover;
    surface.smoothness *= 1.0 - cover;
}

Surface ground_surface(Spot spot) {
    Blend blend = blend_layers(tile_place, within.xy, spot);
    vec3 bump = blend.bump - spot.normal * dot(blend.bump, spot.normal);
    // Broad, faint patches, as no real ground is one colour for miles.
    vec2 map = position.xz + eye_wrapped.xz;
    vec4 patches = noise4(map / 128.0, 32) + noise4(map / 512.0, 8) - 1.0;
    float pale = smoothstep(0.35, 0.7, blend.albedo_height.b);
    vec3 tint = 1.0 + (patches.w * 0.16 + patches.x * vec3(0.1, 0.02, -0.06)) * (1.0 - pale);
    Surface surface = Surface(blend.albedo_height.rgb * tint, spot.normal + bump, blend.finish.x, blend.finish.y,
                              blend.finish.z, 0.0);
    cover_with_forest(surface, length(position));
    return surface;
}
#endif

void main() {
#ifndef SHADOW
    Spot spot = Spot(position, normal_at(tile_place, within.xy), dFdx(position), dFdy(position));
#ifdef DEBUG_VIEW
    vec3 color = debug_color(tile_place, within.xy, spot.normal, tile_step);
    Surface surface = Surface(color * color, spot.normal, 1.0, 0.0, 0.0, 0.0);
#else
    Surface surface = ground_surface(spot);
#endif
    if (within.w > 0.0) {
        vec3 side = normalize(cross(spot.across, spot.up));
        surface = Surface(vec3(0.11, 0.09, 0.075), faceforward(side, position, side), 1.0, 0.0, 0.0, 0.0);
    }
    write_surface(surface, position + spot.normal * within.z);
#endif
#ifdef HOLES
    // The last cells inside a finite world stretch to its edge.
    vec2 last = min(floor((bounds.zw - tile_place.xy) / tile_place.z), lattice.w) - 1.0;
    vec2 first = max(ceil((bounds.xy - tile_place.xy) / tile_place.z), 0.0);
    if (paint_of_vertex(tile_place, max(min(floor(within.xy), last), first)).b > 0.5) discard;
#endif
}
#endif
