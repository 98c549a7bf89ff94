// Flowers: five vertices of stem, then a ring of seven around the middle of the head.
#include "grass_root.glsl"

#ifdef VERTEX
out vec3 position;
out vec3 normal;
out vec3 albedo;
out vec3 petal; // The place on the head, and 1 if its petals are large enough to cut out.

void main() {
    int corner = gl_VertexID % 13;
    Root root = find_root(gl_VertexID / 13);
    gl_Position = nowhere;
    if (root.growth <= 0.0) return;

    vec4 own = root.own;
    vec2 lean = (root.outward + heading(own.z) * 0.6) * size.w / size.x + 0.7 * sway(root);
    vec3 top = normalize(vec3(lean.x, 1.0, lean.y)) * size.x * (0.95 + 0.4 * own.y + 0.3 * root.plant.y);
    top *= sqrt(root.growth);
    float radius = 0.5 * size.y * (0.65 + 0.6 * own.w) * sqrt(root.widening) * root.growth;
    if (corner < 5) {
        float t = vec3(0.0, 0.6, 1.0)[corner / 2];
        vec3 across = normalize(vec3(-root.position.z, 0.0, root.position.x + 1e-5));
        position = root.position + top * vec3(t * t, t, t * t);
        if (corner < 4) position += across * (corner % 2 == 0 ? -0.1 : 0.1) * radius;
        if (corner < 2) position.y -= 0.04;
        normal = root.ground_normal;
        albedo = vec3(0.11, 0.2, 0.04) * (0.4 + 0.8 * t);
        petal = vec3(0.0);
    } else {
        vec2 nod = lean + heading(own.x) * 0.55 + sun.xz * 0.3;
        vec3 axis = normalize(vec3(nod.x, 1.0, nod.y));
        vec3 u = normalize(cross(axis, vec3(0.0, 0.0, 1.0)));
        vec2 spoke = corner == 12 ? vec2(0.0) : heading(float((corner - 5) % 6) / 6.0 + own.y) * 1.15;
        position = root.position + top + (u * spoke.x + cross(axis, u) * spoke.y + axis * 0.4 * length(spoke)) * radius;
        normal = axis + root.ground_normal;
        // Some plants are paler than the rest.
        albedo = mix(color, vec3(0.85), root.plant.z > 0.75 ? 0.75 : 0.0) * (0.8 + 0.2 * own.z);
        petal = vec3(spoke, radius * eye_wrapped.w > 2.5 * root.distance ? 1.0 : 0.0);
    }
    gl_Position = to_clip * vec4(position, 1.0);
}
#endif

#ifdef FRAGMENT
in vec3 position;
in vec3 normal;
in vec3 albedo;
in vec3 petal;

void main() {
    vec3 tint = albedo;
    if (petal.z > 0.5) {
        float from_middle = length(petal.xy);
        if (from_middle > 0.55 + 0.45 * sqrt(abs(cos(2.5 * atan(petal.y, petal.x + 1e-6))))) discard;
        tint = mix(vec3(0.55, 0.3, 0.02), albedo * (0.75 + 0.25 * from_middle), smoothstep(0.2, 0.28, from_middle));
    }
    write_surface(Surface(tint, normal, 1.0, 0.2, 0.0, 0.4), position);
}
#endif
