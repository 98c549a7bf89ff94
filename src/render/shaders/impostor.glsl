// Objects as cards. One instance of the draw is a group of them, four vertices each.
#include "object.glsl"

#ifdef VERTEX
#define varies out
#else
#define varies in
#endif
varies vec2 uv;
#ifdef SHADOW
flat varies vec2 fade_depth; // How far it has replaced the mesh; and its ball's radius, in the map's depth.
#else
varies vec3 place;           // On the plane through its centre.
flat varies vec2 fade_depth; // Likewise, in metres.
flat varies vec4 rotation;
flat varies vec3 tint;
#endif

const vec2 views = vec2(8.0, 4.0);

#ifdef VERTEX
uniform vec2 forest; // As `ForestRange`: full and reach.
uniform vec4 ball;
uniform vec4 edges[4];

void main() {
    Placed one = placed(int(listed.w) + (gl_VertexID >> 2));
    if (one.stands_in) {
        float away = length(one.base), thinned = min(forest.x / away, 1.0);
        float kept = thinned * min((1.0 - away / forest.y) / 0.4, 1.0);
        one.presence *= clamp((kept * 1.03 - one.luck) / 0.03, 0.0, 1.0) * step(one.luck, kept);
        float growth = min(inversesqrt(thinned), 1.8);
        one.scale *= vec3(growth, sqrt(growth), growth);
    }
    if (one.presence * one.dissolved * one.scale.x <= 0.0) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    one.scale *= sqrt(one.presence);

    vec3 centre = posed(one, ball.xyz);
#ifdef SHADOW
    vec3 to_viewer = sun.xyz;
#else
    vec3 to_viewer = -normalize(centre);
#endif
    vec3 toward = turned(vec4(-one.rotation.xyz, one.rotation.w), to_viewer);
    // Neighbours change views at different angles, so that no line shows across a forest.
    float row = asin(clamp(toward.y, 0.0, 1.0)) / (0.5 * pi) * (views.y - 1.0) + 0.4 * (fract(one.luck * 256.0) - 0.5);
    vec2 view = floor(vec2(atan(toward.x, toward.z + 1e-6) / (2.0 * pi) * views.x, row) + 0.5);
    view.x = mod(view.x, views.x);
    // The card faces the viewer's own azimuth, but keeps the view's elevation and so the model's footing.
    vec2 level = normalize(toward.xz + vec2(0.0, 1e-6));
    float azimuth = view.x / views.x * 2.0 * pi, elevation = view.y / (views.y - 1.0) * 0.5 * pi;
    if (view.y == views.y - 1.0) level = vec2(sin(azimuth), cos(azimuth));
    vec3 right = vec3(level.y, 0.0, -level.x);
    vec3 up = vec3(-level.x * sin(elevation), cos(elevation), -level.y * sin(elevation));

    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 offset = mix(edges[int(view.y)].xy, edges[int(view.y)].zw, corner);
    vec3 point = posed(one, ball.xyz + right * offset.x + up * offset.y);
    float radius = ball.w * mix(one.scale.x, one.scale.y, toward.y * toward.y);
    uv = (view + corner) / views;
#ifdef SHADOW
    fade_depth = vec2(one.dissolved, 0.5 * radius * (to_clip * vec4(sun.xyz, 0.0)).z);
    gl_Position = to_clip * vec4(point, 1.0);
#else
    fade_depth = vec2(one.dissolved, radius);
    place = point;
    rotation = one.rotation;
    tint = one.tint;
    // Moved along the line of sight, so that a slope does not cut into it.
    gl_Position = to_clip * vec4(point * max(1.0 - 0.7 * radius / length(centre), 0.5), 1.0);
#endif
}
#endif

#ifdef FRAGMENT
uniform sampler2DArray images;
const float sharpness = -1.0; // Levels, so that crowns keep a ragged outline.

void main() {
    vec4 form = texture(images, vec3(uv, 2.0), sharpness); // Occlusion, leaf, depth and alpha.
    float depth = (2.0 * form.z - 1.0) * fade_depth.y;
#ifdef SHADOW
    if (form.a < 0.5 || dither() >= fade_depth.x) discard;
    // A little deeper than it is, as the sun and the eye see different views, which must not shade each other.
    gl_FragDepth = clamp(gl_FragCoord.z + depth - 0.08 * fade_depth.y, 0.0, 1.0);
#else
    vec3 root = texture(images, vec3(uv, 0.0), sharpness).rgb;
    vec3 normal = texture(images, vec3(uv, 1.0), sharpness).xyz * 2.0 - 1.0;
    if (form.a < 0.5 || dither() >= fade_depth.x) discard;
    // Far shadow maps are too coarse for a crown to shade itself, and the sun would shine right through it.
    float leaf = form.y * mix(1.0, 0.25, smoothstep(80.0, 400.0, length(place)));
    write_surface(object_surface(root * root * tint, turned(rotation, normal), form.x, leaf, 0.1),
                  place - normalize(place) * depth);
#endif
}
#endif
