// Reading the sun's shadow maps.
#include "frame.glsl"

uniform sampler2DArrayShadow shadow_maps;
uniform mat4 to_shadow[4];   // Into each map, from 0 to 1.
uniform vec4 shadow_texels;  // Metres in a texel of each.
uniform float shadow_size;   // Texels a side; 0 without shadows.

// From 0 in shadow to 1. `dither`, from 0 to 1, scatters the change from one map to the next.
float sun_reaching(vec3 position, vec3 normal, float dither) {
    if (shadow_size == 0.0) return 1.0;
    int map = 4;
    for (int i = 3; i >= 0; --i) {
        vec3 off_centre = abs((to_shadow[i] * vec4(position, 1.0)).xyz - 0.5);
        if (max(off_centre.x, off_centre.y) < 0.49 - 0.03 * dither && off_centre.z < 0.5) map = i;
    }
    if (map == 4) return 1.0;
    // The maps and the camera see ground that is thinned by up to a texel, and about a pixel.
    float slack = shadow_texels[map] * 1.6 + length(position) / eye_wrapped.w;
    vec3 at = (to_shadow[map] * vec4(position + (normal + sun.xyz) * slack, 1.0)).xyz;
    vec2 arm = vec2(cos(dither * pi), sin(dither * pi)) * 0.9 / shadow_size;
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) {
        arm = vec2(-arm.y, arm.x);
        sum += textureGrad(shadow_maps, vec4(at.xy + arm, map, at.z), vec2(0.0), vec2(0.0));
    }
    return sum / 4.0;
}
