// What a fragment leaves for the lighting pass. With SHADOW defined it leaves only its depth.
#include "frame.glsl"

struct Surface {
    vec3 albedo; // Linear.
    vec3 normal;
    float occlusion; // 1 in the open.
    float smoothness;
    float metallic;
    float translucency; // How much sun comes through from behind, as it does through leaves.
};

#if defined(FRAGMENT) && !defined(SHADOW)
layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_material;
layout(location = 3) out uint out_distance;

void write_surface(Surface surface, vec3 position) {
    out_albedo = vec4(sqrt(max(surface.albedo, 0.0)), surface.occlusion);
    out_normal = vec4(normalize(surface.normal) * 0.5 + 0.5, 1.0);
    out_material = vec4(surface.smoothness, surface.metallic, surface.translucency, 1.0);
    out_distance = floatBitsToUint(length(position));
}
#endif
