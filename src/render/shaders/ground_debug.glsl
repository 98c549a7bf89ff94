// The ground's colour in the debug views.
#include "tile.glsl"

#if defined(FRAGMENT) && defined(DEBUG_VIEW)
uniform int view; // As DebugView.

// Neighbouring numbers get hues far apart.
vec3 color_of_number(float number) {
    return 0.55 + 0.4 * cos(2.0 * pi * (number * 0.382 + vec3(0.0, 0.33, 0.67)));
}

// As sRGB. `step` is the vertices from one drawn vertex to the next.
vec3 debug_color(vec4 place, vec2 at, vec3 normal, float step) {
    vec2 drawn = at / step;
    vec3 lines = vec3(drawn, drawn.x - drawn.y), width = max(fwidth(lines), 1e-6);
    if (view == 1) return normal * 0.5 + 0.5;
    if (view == 2) {
        float slope = degrees(acos(normal.y));
        vec3 gentle = mix(vec3(0.25, 0.6, 0.35), vec3(0.95, 0.85, 0.3), min(slope / 30.0, 1.0));
        return mix(gentle, vec3(0.75, 0.1, 0.15), clamp(slope / 30.0 - 1.0, 0.0, 1.0));
    }
    if (view == 3) {
        vec3 sum = vec3(0.0);
        for (int layer = 0; layer < LAYERS; ++layer)
            sum += color_of_number(float(layer)) * paint_at(place, at, 2 + layer / 4)[layer % 4];
        return sum;
    }
    if (view == 4) return mix(vec3(0.85, 0.82, 0.75), vec3(0.0, 0.25, 0.85), smoothstep(0.15, 0.8, paint_at(place, at, 0).a));
    if (view == 5) return color_of_number(round(paint_of_vertex(place, round(at)).a * 255.0));
    if (view == 6) {
        vec2 to_edge = min(at, lattice.w - at) / step / width.xy;
        return color_of_number(log2(place.z)) * smoothstep(0.0, 1.5, min(to_edge.x, to_edge.y));
    }
    vec3 pixels = abs(lines - round(lines)) / width;
    return mix(vec3(0.1), vec3(0.85), min(min(min(pixels.x, pixels.y), pixels.z) + 0.25, 1.0));
}
#endif
