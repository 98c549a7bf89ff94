// Pebbles: three rings of seven vertices, of which the last repeats the first, and a top.
#include "grass_root.glsl"

#ifdef VERTEX
out vec3 position;
out vec3 normal;
out vec3 albedo;
out vec3 on_stone; // Within about 1 of its middle.

void main() {
    int corner = gl_VertexID % 22, piece = gl_VertexID / 22;
    Root root = find_root(piece);
    gl_Position = nowhere;
    if (root.growth <= 0.0) return;

    vec4 own = root.own;
    int ring = corner / 7, spoke = corner % 7 % 6;
    vec4 lump = hash4(ivec2(int(own.x * 1e6), ring * 7 + spoke)) - 0.5;
    vec2 profile = vec2(vec4(0.8, 1.0, 0.68, 0.0)[ring], vec4(-0.7, 0.15, 0.75, 0.95)[ring]);
    vec2 around = heading((float(spoke) + 0.5 * float(ring) + 0.5 * lump.w) / 6.0);
    on_stone = vec3(around.x * profile.x, profile.y, around.y * profile.x) + lump.xyz * 0.28;

    // A plant's first stone is its largest, and the last to go.
    float radius = size.x * (piece < plants ? 0.4 + 1.1 * own.y * own.y * own.y : 0.2 + 0.3 * own.y) * root.growth;
    vec3 stretch = vec3(1.0 + 0.35 * own.z, 0.55 + 0.4 * own.w, 1.0 - 0.25 * own.z);
    vec3 up = root.ground_normal;
    vec3 along = normalize(cross(up, vec3(heading(own.x), 0.0).xzy));
    mat3 lie = mat3(along, up, cross(along, up));
    position = root.position + lie * ((on_stone + vec3(0.0, 0.25, 0.0)) * stretch) * radius;
    gl_Position = to_clip * vec4(position, 1.0);
    normal = normalize(lie * (on_stone / stretch));

    vec4 tone = fract(own * 37.0);
    albedo = mix(color, vec3(dot(color, vec3(0.3, 0.6, 0.1))), 0.7 * tone.x) * (0.6 + 0.55 * tone.y) *
             mix(vec3(0.96, 1.0, 1.04), vec3(1.08, 0.98, 0.88), tone.z);
}
#endif

#ifdef FRAGMENT
in vec3 position;
in vec3 normal;
in vec3 albedo;
in vec3 on_stone;

void main() {
#ifndef SHADOW
    vec3 facet = cross(dFdx(position), dFdy(position));
    facet *= (dot(facet, normal) < 0.0 ? -1.0 : 1.0) / max(length(facet), 1e-20);
    vec2 place = on_stone.xz + on_stone.y * vec2(0.7, -0.6) + albedo.rg * 50.0;
    vec3 grain = noise4(place * 3.0, 256).xyz + noise4(place * 11.0, 256).xyz - 1.0;
    float open = smoothstep(-0.3, 0.6, on_stone.y);
    write_surface(Surface(albedo * (1.0 + 0.3 * grain.x) * (0.7 + 0.3 * open), normal + 0.7 * facet + 0.3 * grain.yzx,
                          0.5 + 0.5 * open, 0.25, 0.0, 0.0),
                  position);
#endif
}
#endif
