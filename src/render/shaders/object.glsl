// What models and their impostors share, so that one can take the other's place.
#include "surface.glsl"

uniform vec3 traits; // The model's height, sway and variety.
// Where the mesh ends at scale 1, and at any scale; and, along the map, where the streamer's objects end.
uniform vec3 distances;

// From 0 to 1, evenly spread over any few pixels.
#ifdef FRAGMENT
float dither() {
    return fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029)));
}
#endif

vec3 turned(vec4 quaternion, vec3 vector) {
    return vector + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, vector) + quaternion.w * vector);
}

#ifdef VERTEX
layout(location = 0) in vec4 listed; // An origin, and a place in `instances`.
uniform sampler2D instances;

struct Placed {
    vec3 base;
    vec4 rotation;
    vec3 scale;
    vec3 tint;
    vec2 bend; // Metres that the wind moves its top.
    float luck;
    float dissolved; // From 0, a mesh, to 1, an impostor.
    float presence;  // Falls to 0 as it hands over to a stand-in, or a stand-in to it.
    bool stands_in;
};

Placed placed(int place) {
    ivec2 texel = ivec2((place & 1023) * 2, place >> 10);
    vec4 first = texelFetch(instances, texel, 0), second = texelFetch(instances, texel + ivec2(1, 0), 0);
    Placed one;
    one.base = listed.xyz + first.xyz;
    one.rotation = vec4(second.xyz, sqrt(max(1.0 - dot(second.xyz, second.xyz), 0.0)));
    one.luck = second.w;
    one.stands_in = first.w < 0.0;
    float scale = abs(first.w), away = length(one.base);

    vec4 chance = hash4(ivec2(int(second.w * 65536.0), 7));
    vec4 change = (chance - 0.5) * traits.z;
    float wider = 0.2 * change.x + 0.12 * change.y;
    one.scale = scale * (1.0 + vec3(wider, 0.44 * change.y, wider));
    one.tint = vec3(1.0);
#ifndef SHADOW
    // Plants differ from their neighbours, and from one grove to the next.
    vec2 grove = (noise4((one.base.xz + eye_wrapped.xz) / 128.0, 32).xy - 0.5) * traits.z;
    float warmth = (0.4 * change.z + 0.4 * grove.x + 0.06 * traits.z) * (traits.y > 0.0 ? 1.0 : 0.1);
    one.tint = (1.0 + 0.45 * change.w + 0.3 * grove.y) * (1.0 + warmth * vec3(1.0, 0.15, -0.3));
#endif

    one.bend = vec2(0.0);
    if (traits.y > 0.0 && away < 400.0) {
        float swing = 0.8 + 0.35 * sin(wind.z * pi * 0.5 + 40.0 * one.luck);
        vec2 air = gust(one.base);
        one.bend = air / (1.0 + 0.04 * length(air)) * (traits.y * scale * swing * min(4.0 - away / 100.0, 1.0));
    }

    float last = min(distances.x * scale, distances.y);
    one.dissolved = one.stands_in || last <= 0.0 ? 1.0 : clamp((away / last - 0.94) / 0.06, 0.0, 1.0);
    // Each hands over at a distance of its own, so that no ring shows.
    float beyond = clamp((length(one.base.xz) / distances.z - 0.8 - 0.17 * fract(chance.x * 64.0)) / 0.03, 0.0, 1.0);
    one.presence = one.stands_in ? beyond : 1.0 - beyond;
    return one;
}

// From metres in the model to metres from the eye.
vec3 posed(Placed one, vec3 point) {
    float up = max(point.y / traits.x, 0.0);
    return one.base + turned(one.rotation, point * one.scale) + vec3(one.bend.x, 0.0, one.bend.y) * up * up;
}
#endif

Surface object_surface(vec3 albedo, vec3 normal, float occlusion, float leaf, float smoothness) {
    return Surface(albedo, normal, occlusion, smoothness, 0.0, 0.8 * leaf);
}
