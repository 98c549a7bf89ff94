// Blades of grass: `rows` pairs of vertices, and a tip.
#include "grass_root.glsl"

#ifdef VERTEX
uniform int rows;

out vec3 position;
out vec3 ground_normal;
out vec3 face;
out vec3 albedo;
out vec2 shade; // The way up the sward, and how much the blade counts as a thing of its own.

void main() {
    int corner = gl_VertexID % (2 * rows + 1);
    Root root = find_root(gl_VertexID / (2 * rows + 1));
    gl_Position = nowhere;
    if (root.growth <= 0.0) return;

    vec4 own = root.own;
    vec4 wide = patches_at(root.position, 8.0), close = patches_at(root.position, 1.0);
    bool stalk = own.w < habit.y * 2.0 * wide.z;
    // Near the eye some lie low and broad, and stand in for the shade on the soil.
    float thatch = habit.z > 0.0 && own.w > 0.75 ? 1.0 - smoothstep(0.1, 0.5, root.distance / reaches.z) : 0.0;
    // Far blades are single triangles, and the near ones become so on the way there.
    float curved = 1.0 - smoothstep(0.65, 1.0, root.distance / reaches.y);
    int row = corner == 2 * rows ? 3 : corner / 2;
    float t = (stalk ? vec4(0.0, 0.78, 0.86, 1.0) : vec4(0.0, 0.42, 0.75, 1.0))[row];
    float girth = mix(1.6 * (1.0 - t), (stalk ? vec4(0.4, 0.25, 0.7, 0.0) : vec4(0.75, 1.0, 0.68, 0.0))[row], curved);

    float vigour = (0.45 + 0.55 * wide.x + 0.55 * close.x) * (0.7 + 0.4 * root.plant.y + 0.5 * pow(root.plant.y, 8.0)) * (0.6 + 0.4 * root.cover);
    float stature = vigour * (stalk ? 1.0 + 0.25 * own.y : 0.45 + 0.65 * own.y) * root.growth;
    vec2 lean = (root.outward * 0.8 + heading(own.z) * own.x * 0.8 + (close.zw - 0.5) * 0.45) * size.w / size.x;
    vec2 facing = normalize(lean + heading(own.x * 7.0) * 0.2);
    lean = lean * (stalk ? 0.35 : 1.0) + sway(root) + root.ground_normal.xz * 0.3;
    vec3 tip = normalize(vec3(lean.x, 1.0 - 0.45 * min(dot(lean, lean), 1.4), lean.y)) * size.x * stature;
    vec3 lying = cross(vec3(facing.y, 0.0, -facing.x), root.ground_normal) + 0.45 * root.ground_normal;
    tip = mix(tip, lying * size.x * 0.65 * root.growth, thatch);
    vec3 knee = mix(tip * 0.5, vec3(tip.x * 0.15, mix(tip.y, length(tip), 0.4) * 0.8, tip.z * 0.15), curved);

    // A blade that is seen on edge turns a little, and a far one turns fully.
    vec3 across = vec3(-facing.y, 0.0, facing.x);
    vec3 square_on = normalize(vec3(-root.position.z, 0.0, root.position.x + 1e-5));
    vec3 drawn_across = normalize(across + square_on * (dot(across, square_on) < 0.0 ? -1.0 : 1.0) * (1.5 - 1.2 * curved) * (1.0 - thatch));
    float side = corner % 2 == 0 ? -0.5 : 0.5;
    float width = size.y * (0.6 + 0.7 * fract(own.y * 13.0)) * root.widening * sqrt(root.growth) * (1.0 + thatch * mix(2.2, 0.5, curved));

    position = root.position + 2.0 * t * (1.0 - t) * knee + t * t * tip + drawn_across * side * girth * width;
    // The ground's relief may lie below its triangles.
    if (row == 0) position.y -= 0.04 + 0.5 * width * length(root.ground_normal.xz);
    gl_Position = to_clip * vec4(position, 1.0);

    float distinct = 1.0 - 0.75 * smoothstep(0.05, 0.7, root.distance / reaches.z);
    ground_normal = root.ground_normal;
    face = normalize(cross(across, mix(knee, tip - knee, t) + vec3(0.0, 1e-5, 0.0)));
    face = face * (dot(face, position) > 0.0 ? -1.0 : 1.0) + drawn_across * side * 0.9;
    // Light comes through a blade, so its far side is not much darker than the ground.
    face -= sun.xyz * min(dot(face, sun.xyz), 0.0) * 0.7;
    shade = vec2(t * mix(1.0, min(stature / vigour * 1.2, 1.0), 0.6) * (1.0 - 0.6 * thatch), distinct);

    vec3 base = mix(color, root.ground_color, habit.z * (2.0 - distinct));
    vec3 straw = dot(base, vec3(0.3, 0.6, 0.1)) * vec3(1.7, 1.55, 0.62);
    float parched = smoothstep(0.35, 0.95, 0.6 * wide.y + 0.25 * close.y + 0.15 * root.plant.z);
    vec3 green = base * mix(vec3(0.72, 0.86, 0.8), vec3(1.2, 1.04, 1.0), parched) *
                 (0.6 + 0.35 * fract(own.z * 17.0) + 0.5 * root.plant.w);
    green *= mix(vec3(0.95, 1.05, 1.0), vec3(1.5, 1.42, 1.15), t * t);
    float dead = fract(own.w * 29.0) < habit.x * (0.5 + 2.0 * parched) ? 0.85 : 0.0;
    albedo = mix(green, straw, stalk ? 0.3 + 0.7 * t : dead);
    // The heads of reeds, which stand upright, are brown.
    if (stalk && row > 1 && size.w < 0.3 * size.x) albedo = straw * vec3(0.45, 0.28, 0.25);
    albedo = mix(base, albedo, 0.4 + 0.6 * distinct);
}
#endif

#ifdef FRAGMENT
in vec3 position;
in vec3 ground_normal;
in vec3 face;
in vec3 albedo;
in vec2 shade;

void main() {
    // Blades cast no shadows, so the depths of the sward are painted dark.
    float open = mix(1.0, smoothstep(-0.05, 0.7, shade.x), shade.y);
    vec3 normal = ground_normal + face * (0.7 * shade.y * shade.y);
    write_surface(Surface(albedo * (0.3 + 0.7 * open), normal, 0.45 + 0.55 * open, 0.04 + 0.14 * open * shade.y, 0.0,
                          0.6 * open * shade.y),
                  position);
}
#endif
