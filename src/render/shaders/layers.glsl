// The layers' textures, projected from three sides at several scales, and blended by their heights.
#include "tile.glsl"

layout(std140) uniform Layers {
    vec4 repeats;       // For each scale, per metre. The fourth is only seen from afar.
    vec4 scale_weights;
    vec4 blending;      // How sharply the higher texture wins; metres of relief.
    vec4 means[32];
    vec4 stretches[32]; // A layer's own repeats along u and v, relative to the scales'.
    vec4 phases[128];   // For each layer and scale, where the eye is: x and z along u, z and y along v.
};
uniform sampler2DArray albedo_height;
uniform sampler2DArray normal_finish;
#ifdef METAL
uniform sampler2DArray metallic;
#endif

// A point of the ground, and how far it moves from one pixel to the next.
struct Spot {
    vec3 position;
    vec3 normal;
    vec3 across;
    vec3 up;
};

struct Blend {
    vec4 albedo_height;
    vec3 bump;   // In the world, to add to the normal.
    vec3 finish; // Occlusion, smoothness, metal.
};

// `sides` are the shares of the projections along x, y and z. `drift` bends the lattice of repeats.
Blend sample_layer(int layer, Spot spot, vec3 sides, vec4 weights, vec2 drift) {
    Blend sum = Blend(means[layer], vec3(0.0), vec3(0.0));
    float total = 0.0;
    while (sides != vec3(0.0)) {
        vec3 side = sides.y > 0.0 ? vec3(0, 1, 0) : sides.x > 0.0 ? vec3(1, 0, 0) : vec3(0, 0, 1);
        float share = dot(sides, side);
        sides *= 1.0 - side;
        vec3 u = vec3(1.0 - side.x, 0.0, side.x), v = vec3(0.0, 1.0 - side.y, -side.y);
        mat3x2 project = transpose(mat2x3(u * stretches[layer].x, v * stretches[layer].y));
        vec2 uv = project * spot.position, across = project * spot.across, up = project * spot.up;
        for (int scale = 0; scale < 4; ++scale) {
            if (weights[scale] == 0.0) continue;
            float repeat = repeats[scale], weight = weights[scale] * share;
            vec4 phase = phases[layer * 4 + scale];
            vec3 at = vec3(uv * repeat + drift + vec2(dot(phase.xy, u.xz), dot(phase.zw, v.zy)), layer);
            sum.albedo_height += (textureGrad(albedo_height, at, across * repeat, up * repeat) - means[layer]) * weight;
#ifdef FRAGMENT
            vec4 finish = textureGrad(normal_finish, at, across * repeat, up * repeat);
            sum.bump += (u * (finish.x - 0.502) + v * (finish.y - 0.502)) * (2.0 * weight);
            sum.finish.xy += finish.zw * weight;
#ifdef METAL
            sum.finish.z += textureGrad(metallic, at, across * repeat, up * repeat).x * weight;
#endif
#endif
            total += weight;
        }
    }
    sum.finish /= total;
    sum.albedo_height.rgb = max(sum.albedo_height.rgb, means[layer].rgb * 0.12);
    return sum;
}

Blend blend_layers(vec4 place, vec2 at, Spot spot) {
    // Only the layers that are there are sampled. Each entry is a layer's number, plus half its weight.
    const int most = LAYERS < 8 ? LAYERS : 8;
    float present[most];
    int count = 0;
    for (int plane = 2; plane < planes; ++plane) {
        vec4 weights = paint_at(place, at, plane) - 0.02;
        for (int i = 0; i < 4; ++i) {
            if (weights[i] > 0.0 && count < most) present[count++] = float(4 * plane - 8 + i) + weights[i] / 2.0;
        }
    }

    vec3 sides = spot.normal * spot.normal;
    sides *= sides * vec3(1.0, 1.3, 1.0);
    sides = max(sides / (sides.x + sides.y + sides.z) - 0.12, 0.0);
    sides /= sides.x + sides.y + sides.z;
    float footprint = length(spot.position) / eye_wrapped.w; // Metres in a pixel.
    vec4 weights = scale_weights * vec4(1.0, 1.0, 1.0, smoothstep(0.4, 2.5, footprint));
    // A scale that is magnified to a blur hands its strength to the finer ones.
    vec4 crisp = weights * mix(vec4(0.15), vec4(1.0), smoothstep(0.0, 0.9, footprint * repeats * 512.0));
    weights = crisp * length(weights) / max(length(crisp), 1e-6);
    vec2 drift = noise4((spot.position.xz + eye_wrapped.xz) / 256.0, 16).xy * 0.45;
    // Blurred heights would leave the outline of the weights' lattice as a hard edge.
    float sharpness = blending.x * mix(1.0, 0.3, smoothstep(0.2, 4.0, footprint));

    Blend sum = Blend(vec4(0.0), vec3(0.0), vec3(0.0));
    float total = 1e-20, top = -10.0;
    for (int i = 0; i < count; ++i) {
        float weight = 2.0 * fract(present[i]);
        Blend layer = sample_layer(int(present[i]), spot, sides, weights, drift);
        // A soft maximum, kept relative to the highest so far, takes any number of layers in one sweep.
        float score = layer.albedo_height.a + 0.7 * weight;
        float kept = exp(sharpness * min(top - score, 0.0));
        top = max(top, score);
        weight *= exp(sharpness * (score - top));
        sum.albedo_height = sum.albedo_height * kept + layer.albedo_height * weight;
        sum.bump = sum.bump * kept + layer.bump * weight;
        sum.finish = sum.finish * kept + layer.finish * weight;
        total = total * kept + weight;
    }
    return Blend(sum.albedo_height / total, sum.bump / total, sum.finish / total);
}
