// Lights the surface buffers, adds the sea, the haze and the sky, and maps the result to sRGB.
#include "sea.glsl"
#include "shadows.glsl"

#ifdef VERTEX
flat out vec3 sun_color, sky_light;
void main() {
    cover_screen(gl_Position);
    sun_color = sunlight();
    vec3 side = vec3(sun.z, 0.0, -sun.x);
    sky_light = (clear_sky(vec3(0, 1, 0)) + 2.0 * clear_sky(normalize(side + vec3(0, 0.35, 0)))) / 3.0;
    sky_light = sky_light * vec3(0.85, 0.92, 0.8) + sun_color * (0.024 + 0.035 * cloud.x);
}
#else
flat in vec3 sun_color, sky_light;
uniform sampler2D albedos, normals, materials, occlusions, depths;
uniform int view; // As DebugView.
uniform int has_occlusion;
uniform float turn;
out vec4 color;

float openness_at(ivec2 pixel, float far) {
    if (has_occlusion == 0) return 1.0;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 9; ++i) {
        ivec2 other = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(screen) - 1);
        sum += vec2(texelFetch(occlusions, other, 0).x, 1.0) * step(abs(distance_at(other) - far), 0.06 * far);
    }
    return sum.x / sum.y;
}

// GGX, with Kelemen's visibility term and Schlick's Fresnel term.
vec3 glint(vec3 normal, vec3 ray, float roughness, vec3 head_on) {
    vec3 halfway = normalize(sun.xyz - ray);
    float facing = dot(normal, halfway), turned = dot(sun.xyz, halfway), spread = roughness * roughness;
    float lobe = facing * facing * (spread - 1.0) + 1.0;
    vec3 fresnel = mix(head_on, vec3(1.0 - 0.8 * roughness), pow(1.0 - turned, 5.0));
    return fresnel * spread / (pi * lobe * lobe * 4.0 * max(turned * turned, 0.1));
}

vec3 ambient_on(vec3 normal) {
    vec3 bounce = (sun_color * max(sun.y, 0.0) / pi + sky_light) * vec3(0.2, 0.19, 0.13);
    return mix(bounce, sky_light, 0.5 + 0.5 * normal.y) * (1.0 + 0.25 * dot(normal.xz, sun.xz));
}

vec3 lit_surface(ivec2 pixel, vec3 ray, float far, float sunny, float openness) {
    vec4 stored = texelFetch(albedos, pixel, 0), material = texelFetch(materials, pixel, 0);
    vec3 albedo = stored.rgb * stored.rgb, normal = normalize(texelFetch(normals, pixel, 0).xyz * 2.0 - 1.0);
    float wet = sea.y * (1.0 - smoothstep(0.1, 0.55, ray.y * far - sea.x));
    albedo *= 1.0 - 0.35 * wet;
    float roughness = max((1.0 - material.x) * (1.0 - material.x), 0.03);
    float facing = dot(normal, sun.xyz), open = stored.a * openness;
    // Leaves pass light on, most of all straight ahead.
    float through = material.z * (0.45 * max(0.4 - facing, 0.0) + 0.7 * pow(max(dot(ray, sun.xyz), 0.0), 4.0));
    vec3 diffuse = albedo * (1.0 - material.y) / pi, head_on = mix(vec3(0.03), albedo, material.y);
    vec3 direct = (diffuse + glint(normal, ray, roughness, head_on) * stored.a) * max(facing, 0.0) +
                  diffuse * through * vec3(1.1, 1.15, 0.6);
    return direct * sun_color * sunny * mix(open, 1.0, 0.6) + albedo * ambient_on(normal) * open * mix(openness, 1.3, material.z);
}

// `bed` is the lit ground at `bed_far`, and the water's surface is at `far`.
vec3 lit_sea(vec3 bed, vec3 ray, float far, float bed_far, float dither) {
    vec3 position = ray * far;
    vec2 map = position.xz + eye_wrapped.xz, inside = min(position.xz - sea_bounds.xy, sea_bounds.zw - position.xz);
    float footprint = far / eye_wrapped.w * inversesqrt(max(-ray.y, 0.02));
    // The bed falls away toward a finite world's edge, which would otherwise show as a line. From afar it
    // takes more room to do so.
    float fall = min(0.08 * (sea_bounds.z - sea_bounds.x), max(400.0, 0.08 * far));
    float rim = 1.0 - smoothstep(0.0, fall, min(inside.x, inside.y));
    float depth = min((bed_far - far) * -ray.y * (1.0 + 12.0 * rim * rim), 500.0);
    vec3 slopes = wave_slopes(map, footprint);
    vec3 normal = normalize(vec3(slopes.x, 1.0, slopes.y));
    float sunny = sun_reaching(position, vec3(0, 1, 0), dither) * sun_between_clouds(position);
    vec3 daylight = sun_color * max(sun.y, 0.0) * mix(sunny, 1.0, 0.3) / pi + sky_light;

    vec3 shallows = vec3(0.004, 0.075, 0.07) * exp(-depth / 14.0);
    vec3 body = mix((water_albedo + shallows) * daylight, bed, exp(-water_absorption * depth * 2.2));
    vec3 onward = reflect(ray, normal);
    onward.y = abs(onward.y);
    // Waves too fine to be seen show the sky higher up, and blur the clouds away.
    vec3 skyward = normalize(onward + vec3(0.0, sqrt(slopes.z) * 1.1, 0.0));
    vec3 mirrored = mix(sky(skyward, 2), clear_sky(skyward), smoothstep(-0.02, 0.04, sqrt(slopes.z)));
    ivec2 pixel = mirrored_pixel(position, onward, dither);
    if (pixel.x >= 0) {
        float metres = distance_at(pixel);
        vec3 land = hazed(lit_surface(pixel, ray_at(pixel), metres, 0.6, 0.9), onward, max(metres - far, 0.0));
        mirrored = mix(mirrored, land, 0.75 * smoothstep(0.0, 0.15, 1.0 - float(pixel.y) / screen.y));
    }
    float fresnel = 0.02 + 0.9 * pow(1.0 - clamp(-dot(ray, normal) + sqrt(slopes.z) * 1.1, 0.0, 1.0), 5.0);
    vec3 sparkle = glint(normal, ray, sqrt(0.0006 + 0.7 * slopes.z), vec3(0.02)) * sun_color * sunny * sun.y;
    vec3 water = mix(body, mirrored, fresnel) + min(sparkle, 12.0);
    return mix(mix(bed, water, smoothstep(0.0, 0.06, depth)), daylight * 0.8, foam_at(map, depth, footprint));
}

vec3 scene(ivec2 pixel, vec3 ray, float far, float dither) {
    vec3 light = vec3(0.0);
    if (far < sky_distance) {
        vec3 position = ray * far, normal = texelFetch(normals, pixel, 0).xyz * 2.0 - 1.0;
        float sunny = sun_reaching(position, normal, dither) * sun_between_clouds(position);
        light = lit_surface(pixel, ray, far, sunny, openness_at(pixel, far));
    }
    float water_far = sea.y > 0.0 && sea.x * ray.y > 0.0 ? sea.x / ray.y : sky_distance;
    if (sea.y > 0.0 && sea.x > 0.0) {
        vec3 daylight = (sun_color * max(sun.y, 0.0) / pi + sky_light) * exp(-water_absorption * sea.x);
        if (water_far < far) light = daylight * smoothstep(0.4, 0.8, ray.y);
        return mix(daylight * vec3(0.02, 0.13, 0.17), light, exp(-(water_absorption + 0.02) * min(min(far, water_far), 1e4)));
    }
    // The last of the ground fades into the sea or the sky behind it, so the view has no edge.
    float gone = far == sky_distance ? 1.0 : smoothstep(0.7, 1.0, far * length(ray.xz) / air.z);
    vec3 ground = hazed(light, ray, min(far, 1e10));
    if (water_far < far || (gone > 0.0 && water_far < sky_distance)) {
        float bed_far = water_far < far ? far * (1.0 + 0.2 * gone) : sky_distance;
        vec3 water = hazed(lit_sea(light, ray, min(water_far, 1e6), bed_far, dither), ray, min(water_far, 1e10));
        return water_far < far ? water : mix(ground, water, gone);
    }
    if (gone == 0.0) return ground;
    vec3 disc = sun_color * 12.0 * smoothstep(0.99994, 0.99997, dot(ray, sun.xyz)) * step(sky_distance, far);
    return mix(ground, sky(ray, 7) + disc * sun_between_clouds(vec3(0.0)), gone);
}

// A film's curve: a short toe, a straight middle, and a shoulder on which bright colours pale.
vec3 tone_mapped(vec3 light) {
    light *= air.w * 0.63 * pow(max(sun.y, 0.12), -0.4); // The eye opens as the sun sinks.
    light = mix(light, vec3(dot(light, vec3(0.3, 0.55, 0.15))), 0.04);
    return clamp(light * (2.3 * light + 0.24) / (light * (2.15 * light + 1.1) + 0.22), 0.0, 1.0);
}

vec3 srgb(vec3 light) {
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, light * 12.92, lessThan(light, vec3(0.0031308)));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float far = distance_at(pixel);
    // Jimenez's interleaved gradient noise.
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))) + turn);
    if (view == 0) {
        color = vec4(srgb(tone_mapped(scene(pixel, ray_at(pixel), far, dither))) + (dither - 0.5) / 255.0, 1.0);
    } else {
        float shade = view == 1 ? 1.0 : 0.75 + 0.3 * dot(texelFetch(normals, pixel, 0).xyz * 2.0 - 1.0, sun.xyz);
        color = vec4(far < sky_distance ? texelFetch(albedos, pixel, 0).rgb * shade : vec3(0.1, 0.11, 0.13), 1.0);
    }
    gl_FragDepth = texelFetch(depths, pixel, 0).x;
}
#endif
