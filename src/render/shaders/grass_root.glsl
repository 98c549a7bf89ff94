// Where each piece of ground detail stands. An instance is a square block of a chunk; see grass/sward.hpp.
#include "surface.glsl"

uniform vec3 color;

#ifdef VERTEX
layout(location = 0) in vec4 block_corner; // Its x and z from the eye, then in cells of its chunk.
layout(location = 1) in vec4 block_texel;  // The chunk's first in `ground`, then the block's seed.
layout(location = 2) in float block_morph;

// For each sample: its height; its morph; its normal's x and z, its cover and its cell's; the ground's colour.
uniform usampler2D ground;
uniform vec3 block; // Its width, a cell's width, and the cells along a chunk.
uniform int plants;
uniform float plant_share;
uniform float pieces;
uniform vec3 reaches; // Where the thinning starts, where blades are straight, and where all ends.
uniform vec4 size;    // Metres: height, width, spread and lean.
uniform vec3 habit;   // Dryness, stalks and blending.

struct Root {
    vec3 position;
    vec3 ground_normal;
    vec3 ground_color;
    vec2 outward;   // From the plant's middle, up to 1 long.
    vec4 plant;     // Random numbers that a plant's pieces share.
    vec4 own;       // And the piece's own.
    float distance;
    float cover;
    float growth;   // Falls to 0 as the piece goes.
    float widening; // Makes up for those that have gone.
};

vec4 bytes_of(uint word) {
    return vec4(uvec4(word, word >> 8u, word >> 16u, word >> 24u) & 255u) / 255.0;
}

vec2 heading(float turns) {
    return vec2(cos(2.0 * pi * turns), sin(2.0 * pi * turns));
}

Root find_root(int piece) {
    Root root;
    int seed = int(block_texel.z);
    int plant = piece % plants;
    root.plant = hash4(ivec2(seed, -1 - plant));
    root.own = hash4(ivec2(seed, piece));
    vec4 chance = fract(root.plant * 251.0);
    vec4 own_chance = fract(root.own * 251.0);

    // Any first part of the R2 sequence is spread evenly.
    vec2 middle = fract(vec2(0.7548777, 0.5698403) * float(plant) + fract(block_texel.z / vec2(977.0, 613.0)) +
                        chance.xy * 0.45 * inversesqrt(float(plants)));
    root.outward = heading(own_chance.x) * mix(own_chance.y, sqrt(own_chance.y), 0.5);
    // Wrapping keeps a piece on its own block's ground. A tight bunch moves in instead, to stay whole.
    float margin = size.z / block.x;
    if (margin < 0.04) middle = clamp(middle, margin, 1.0 - margin);
    vec2 local = block.x * fract(middle + root.outward * margin);

    vec2 cells = block_corner.zw + local / block.y;
    vec2 cell = min(floor(cells), block.z - 1.0), t = cells - cell;
    ivec2 texel = ivec2(block_texel.xy + cell);
    uvec4 a = texelFetch(ground, texel, 0);
    uvec4 b = texelFetch(ground, texel + (t.x > t.y ? ivec2(1, 0) : ivec2(0, 1)), 0);
    uvec4 c = texelFetch(ground, texel + 1, 0);
    vec3 share = vec3(1.0 - max(t.x, t.y), abs(t.x - t.y), min(t.x, t.y));
    vec3 heights = uintBitsToFloat(uvec3(a.x, b.x, c.x)) - eye_wrapped.y +
                   block_morph * uintBitsToFloat(uvec3(a.y, b.y, c.y));
    root.position = vec3(block_corner.x + local.x, dot(heights, share), block_corner.y + local.y);
    vec3 facts = mat3(bytes_of(a.z).xyz, bytes_of(b.z).xyz, bytes_of(c.z).xyz) * share;
    vec2 tilt = facts.xy * 2.0 - 1.0;
    root.ground_normal = vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.01)), tilt.y);
    root.ground_color = pow(bytes_of(a.w).rgb * share.x + bytes_of(b.w).rgb * share.y + bytes_of(c.w).rgb * share.z,
                            vec3(2.2));
    root.cover = facts.z;
    root.distance = length(root.position);

    root.widening = max(root.distance / reaches.x, 1.0);
    float last_distance = reaches.x * sqrt(pieces / (float(piece) + 0.5));
    root.growth = (1.0 - smoothstep(0.75, 1.0, root.distance / last_distance)) *
                  (1.0 - smoothstep(0.45, 1.0, root.distance / (reaches.z * (0.8 + 0.2 * chance.w))));
    if (a.z >> 24u == 0u || chance.z >= root.cover * plant_share) root.growth = 0.0;
    return root;
}

// Four noises that change over about `metres`, a power of two.
vec4 patches_at(vec3 position, float metres) {
    return noise4((position.xz + eye_wrapped.xz) / metres, int(4096.0 / metres));
}

// How far the wind moves the tip of a stem, for each metre of its length.
vec2 sway(Root root) {
    vec2 air = gust(root.position);
    float speed = length(air);
    float wave = dot(root.position.xz + eye_wrapped.xz, vec2(1024.0, 640.0) * pi / 2048.0);
    float flutter = sin(wind.z * pi + root.plant.x * 3.0 - wave) + 0.6 * sin(wind.z * 2.5 * pi + root.own.x * 40.0);
    return (air * (0.85 + 0.2 * flutter) + vec2(-air.y, air.x) * 0.12 * flutter) / (speed + 9.0);
}

const vec4 nowhere = vec4(2.0, 2.0, 2.0, 1.0);
#endif
