// Air and clouds. One formula gives the sky and the haze, so that far ground meets the horizon in its colour.
#include "frame.glsl"

uniform vec4 air;   // The eye's metres above the lowest ground; the haze; where the view ends; the exposure.
uniform vec4 cloud; // Their share of the sky; their metres above the eye; the eye's x and z in their cells.

const vec3 rayleigh = vec3(5.8e-6, 13.5e-6, 33.1e-6); // Per metre, at the ground.
const float mie = 1.7e-5;
const vec2 scale_heights = vec2(8000.0, 1500.0);
const float sun_power = 5.2;
const float cloud_cell = 2800.0; // Metres.

vec3 sunlight_through(float air_share) {
    float air_mass = 1.0 / (max(sun.y, 0.0) + 0.035);
    vec3 depth = rayleigh * vec3(1.0, 0.8, 1.0) * scale_heights.x + mie * scale_heights.y;
    return sun_power * exp(-depth * air_mass * air_share) * smoothstep(-0.12, 0.02, sun.y);
}

vec3 sunlight() { return sunlight_through(0.55) * smoothstep(-0.01, 0.02, sun.y); }

// `metres` of air and of haze, each as dense as at the ground, in front of a colour.
vec3 scatter(vec3 color, vec3 ray, vec2 metres) {
    float toward = dot(ray, sun.xyz), g = 0.68;
    vec3 by_air = rayleigh * metres.x, depth = by_air + mie * metres.y + 1e-9;
    float air_phase = 0.0597 * (1.0 + toward * toward);
    float haze_phase = 0.0796 * (1.0 - g * g) / pow(1.0 + g * g - 2.0 * g * toward, 1.5);
    vec3 single = (by_air * air_phase + mie * metres.y * haze_phase) / depth * sunlight_through(0.2 + 0.3 * exp(-6.0 * abs(ray.y)));
    vec3 multiple = vec3(0.062, 0.092, 0.135) * sun_power * (0.02 + smoothstep(-0.15, 0.45, sun.y));
    return mix(single + multiple, color, exp(-depth));
}

vec3 hazed(vec3 color, vec3 ray, float far) {
    vec2 climb = max(ray.y * far, -air.x) / scale_heights;
    climb = mix(climb, vec2(1e-3), lessThan(abs(climb), vec2(1e-3))); // Level rays would divide by 0.
    // The mean of the air's density along the ray. Neither power overflows, however high the eye.
    vec2 start = air.x / scale_heights, density = (exp(-start) - exp(-start - climb)) / climb;
    return scatter(color, ray, far * air.y * vec2(0.62, 0.8) * density);
}

vec3 clear_sky(vec3 ray) {
    // It also lights the ground, and so does not blacken when a wide world is seen from space.
    vec2 column = scale_heights * exp(-min(air.x, 12000.0) * 0.5 / scale_heights) * vec2(1.0, air.y);
    return scatter(vec3(0.0), ray, column / (max(ray.y, 0.0) + vec2(0.045, 0.012)));
}

// Above 0 within a cloud. `metres` are from the eye.
float cloud_density(vec2 metres, int octaves) {
    vec2 p = metres / cloud_cell + cloud.zw;
    float sum = 0.0, amplitude = 0.5;
    for (int octave = 0; octave < octaves; ++octave) {
        vec4 noise = noise4(p, 256);
        sum += (noise.x - 0.5) * amplitude;
        p = vec2(2.0 * p.x + p.y, 2.0 * p.y - p.x) + noise.yz * 0.25;
        amplitude *= 0.52;
    }
    return sum + (cloud.x - 0.58) * 0.5;
}

float sun_between_clouds(vec3 position) {
    if (cloud.x == 0.0) return 1.0;
    vec2 overhead = position.xz + sun.xz * (cloud.y - position.y) / max(sun.y, 0.15);
    // From far away the clouds are not drawn, and their shadows would look like stains.
    float strength = 0.7 * (1.0 - smoothstep(25000.0, 50000.0, length(position)));
    return 1.0 - strength * smoothstep(0.03, 0.17, cloud_density(overhead, 3));
}

vec3 sky(vec3 ray, int octaves) {
    vec3 color = clear_sky(ray);
    if (ray.y <= 0.0 || cloud.x == 0.0) return color;
    // The layer curves down with the earth.
    float far = cloud.y / (ray.y + 0.05 * (1.0 - ray.y));
    float density = cloud_density(ray.xz * far, octaves);
    float sunward = cloud_density(ray.xz * far + sun.xz * 260.0, min(octaves, 4));
    float lit = clamp(0.72 + 3.0 * (density - sunward) - 1.7 * max(density, 0.0), 0.12, 1.0);
    float lining = pow(max(dot(ray, sun.xyz), 0.0), 10.0) * exp(-12.0 * max(density, 0.0));
    vec3 body = sunlight_through(0.45) * (0.36 * lit + 0.5 * lining) + clear_sky(vec3(0, 0.3, 0)) * 0.55;
    return mix(color, body, smoothstep(0.0, 0.13, density) * exp(-far / 45000.0) * smoothstep(0.0, 0.06, ray.y));
}
