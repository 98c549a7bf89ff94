// What every program knows. Positions are metres from the camera's eye, along the world's axes.

layout(std140) uniform Frame {
    mat4 to_clip;     // Of this pass: the camera's, or a shadow map's.
    vec4 eye_wrapped; // The eye in the world, x and z modulo 4096 m; w is the camera's focal length in pixels.
    vec4 sun;         // Toward the sun; w is 1 in a shadow pass.
    vec4 wind;        // Its velocity along x and z; the seconds, modulo 3600; unused.
};

const float pi = 3.14159265;

// From 0 to 1, without a pattern.
vec4 hash4(ivec2 cell) {
    uvec4 v = uvec4(uvec2(cell), uint(cell.x ^ cell.y), uint(cell.x + cell.y)) * 1664525u + 1013904223u;
    v += v.yzxy * v.wxyz;
    v ^= v >> 16u;
    v += v.yzxy * v.wxyz;
    return vec4(v >> 8u) / 16777216.0;
}

// Four smooth noises from 0 to 1, which repeat after `period` cells, a power of two.
vec4 noise4(vec2 p, int period) {
    ivec2 low = ivec2(floor(p)) & (period - 1), high = (low + 1) & (period - 1);
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(hash4(low), hash4(ivec2(high.x, low.y)), t.x),
               mix(hash4(ivec2(low.x, high.y)), hash4(high), t.x), t.y);
}

// The wind's velocity at a point, with gusts that travel over the land.
vec2 gust(vec3 position) {
    vec2 p = position.xz + eye_wrapped.xz - wind.xy * wind.z * 1.5;
    return wind.xy * (0.25 + 1.5 * noise4(p / 16.0, 256).x);
}
