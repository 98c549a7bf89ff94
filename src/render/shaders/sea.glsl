// The sea: a plane that each line of sight is tested against, so it needs no triangles and has no edge.
#include "screen.glsl"
#include "sky.glsl"

uniform vec2 sea;        // Its metres above the eye; 1 if there is one.
uniform vec4 sea_bounds; // A finite world's edges, in metres from the eye.

const vec3 water_absorption = vec3(0.42, 0.085, 0.06); // Per metre.
const vec3 water_albedo = vec3(0.003, 0.027, 0.052);

// The slope of the waves along x and z; and in z, the mean square of the slopes too fine to be seen.
vec3 wave_slopes(vec2 map, float footprint) {
    vec3 sum = vec3(0.0);
    float metres = 32.0, steepness = 0.05 + 0.016 * min(length(wind.xy), 15.0);
    for (int octave = 0; octave < 7; ++octave) {
        float seen = 1.0 - smoothstep(0.25, 1.0, footprint / metres);
        vec2 p = octave % 2 == 0 ? vec2(2.0 * map.x + map.y, map.y) : vec2(map.x - map.y, map.x + 2.0 * map.y);
        vec2 moved = vec2(octave % 3 - 1, 1 - octave % 2 * 2) * wind.z * inversesqrt(metres) * 0.8;
        sum.xy += (noise4(p / metres + moved, 128).xy - 0.5) * steepness * seen * min(0.3 + 0.25 * float(octave), 1.2);
        sum.z += steepness * steepness * 0.16 * (1.0 - seen);
        metres *= 0.5;
    }
    return sum;
}

// From 0 to 1: breakers that run up the shallows, and lace at the water's edge.
float foam_at(vec2 map, float depth, float footprint) {
    if (depth > 1.6) return 0.0;
    vec4 broad = noise4(map / 16.0, 256);
    float lace = noise4(map + wind.z * 0.2, 4096).x * 0.6 + noise4(map * 4.0, 4096).y * 0.4;
    lace = mix(lace, 0.5, smoothstep(0.2, 1.0, footprint));
    float breaker = pow(0.5 + 0.5 * sin(depth * 8.0 + wind.z * 1.3 + broad.x * 7.0), 4.0) * (0.3 + broad.y);
    float amount = breaker * 0.6 * (1.0 - smoothstep(0.2, 1.6, depth)) + 0.75 * (1.0 - smoothstep(0.0, 0.16, depth));
    // From afar a band is thinner than a pixel, and would break into dashes.
    float blurred = 0.3 * (1.0 - smoothstep(0.0, 1.2, depth));
    return mix(smoothstep(0.0, 0.45, amount - lace * 0.75), blurred, smoothstep(0.4, 2.0, footprint)) *
           smoothstep(0.0, 0.02, depth);
}

// The pixel that shows what a ray from the water meets; x is -1 if none does.
ivec2 mirrored_pixel(vec3 position, vec3 ray, float dither) {
    float metres = (0.5 + length(position) * 0.012) * pow(1.45, dither);
    for (int step = 0; step < 18; ++step, metres *= 1.45) {
        vec3 point = position + ray * metres;
        vec4 clip = to_clip * vec4(point, 1.0);
        if (max(abs(clip.x), abs(clip.y)) >= clip.w) break;
        ivec2 pixel = ivec2((clip.xy / clip.w * 0.5 + 0.5) * screen);
        float behind = length(point) - distance_at(pixel);
        if (behind > 0.0 && behind < metres * 0.9) return pixel;
    }
    return ivec2(-1);
}
