// Objects as meshes.
#include "object.glsl"

#ifdef VERTEX
#define varies out
#else
#define varies in
#endif
varies vec3 place;
varies vec3 uv; // And the image.
flat varies float dissolved;
#ifndef SHADOW
varies vec3 normal;
varies vec4 color;       // And the occlusion.
flat varies vec3 finish; // Leaf, smoothness and bump.
#endif

#ifdef VERTEX
layout(location = 1) in vec3 in_position;
layout(location = 2) in vec3 in_normal;
layout(location = 3) in vec3 in_uv_occlusion;
layout(location = 4) in vec4 in_color_image;
layout(location = 5) in vec3 in_finish;

void main() {
    Placed one = placed(int(listed.w));
    one.scale *= sqrt(one.presence);
    place = posed(one, in_position);
    // Leaves flutter, the more the farther they are from the stem.
    float phase = dot(in_position, vec3(11.0, 17.0, 13.0)) / traits.x + 40.0 * one.luck;
    float flutter = in_finish.x * length(one.bend) * min(length(in_position.xz) / traits.x, 0.4);
    place += flutter * sin(wind.z * pi * vec3(0.9, 1.3, 1.1) + phase * vec3(1.0, 1.7, 2.3));
    uv = vec3(in_uv_occlusion.xy, in_color_image.w);
    dissolved = one.dissolved;
#ifndef SHADOW
    normal = turned(one.rotation, in_normal);
    color = vec4(in_color_image.rgb * one.tint, in_uv_occlusion.z);
    finish = in_finish;
#endif
    gl_Position = to_clip * vec4(place, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2DArray images;

void main() {
    // The level goes by a pixel's area and errs toward sharp, or slanting leaves would melt into blobs.
    vec2 uv_x = dFdx(uv.xy), uv_y = dFdy(uv.xy);
    float side = float(textureSize(images, 0).x);
    float texels = max(0.7 * side * sqrt(abs(uv_x.x * uv_y.y - uv_x.y * uv_y.x)), 1.0), level = log2(texels);
    vec4 texel = textureLod(images, uv, level);
#ifdef SHADOW
    if (texel.a < 0.5 || dither() < dissolved) discard;
#else
    vec3 along_x = dFdx(place), along_y = dFdy(place);
    vec3 face = cross(along_x, along_y);
    vec3 facing = normalize(normal);
    if (finish.x == 0.0 && dot(face, facing) * dot(face, place) > 0.0) facing = -facing;

    // The image's brightness is taken for a height.
    vec3 step_uv = vec3(texels / side, 0.0, 0.0);
    vec2 slope = vec2(textureLod(images, uv + step_uv, level).g,
                      textureLod(images, uv + step_uv.yxz, level).g) - texel.g;
    vec3 across_x = cross(along_y, face), across_y = cross(face, along_x);
    vec3 toward_u = across_x * uv_x.x + across_y * uv_y.x, toward_v = across_x * uv_x.y + across_y * uv_y.y;
    float longest = max(length(toward_u), length(toward_v));
    if (longest > 0.0) facing -= (toward_u * slope.x + toward_v * slope.y) * (4.0 * finish.z / longest);

    // A card seen edge on would show as a streak.
    float edge_on = finish.x * (1.0 - smoothstep(0.05, 0.25, abs(dot(normalize(face), normalize(place)))));
    if (texel.a < 0.5 + 0.5 * edge_on || dither() < dissolved) discard;
    write_surface(object_surface(texel.rgb * color.rgb, facing, color.a, finish.x, finish.y), place);
#endif
}
#endif
