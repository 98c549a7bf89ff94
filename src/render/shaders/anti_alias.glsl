// Blurs along edges and not across them, after Lottes' FXAA.
#include "screen.glsl"

#ifdef VERTEX
void main() { cover_screen(gl_Position); }
#else
uniform sampler2D picture, depths;
out vec4 color;

vec3 tap(vec2 pixels) { return textureLod(picture, (gl_FragCoord.xy + pixels) / screen, 0.0).rgb; }
float brightness(vec3 rgb) { return dot(rgb, vec3(0.3, 0.59, 0.11)); }

void main() {
    vec3 here = tap(vec2(0.0));
    vec4 corners = vec4(brightness(tap(vec2(-0.5, -0.5))), brightness(tap(vec2(0.5, -0.5))),
                        brightness(tap(vec2(-0.5, 0.5))), brightness(tap(vec2(0.5, 0.5))));
    float least = min(min(min(corners.x, corners.y), min(corners.z, corners.w)), brightness(here));
    float most = max(max(max(corners.x, corners.y), max(corners.z, corners.w)), brightness(here));
    vec2 along = vec2(dot(corners, vec4(-1, -1, 1, 1)), dot(corners, vec4(1, -1, 1, -1)));
    along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.02), -5.0, 5.0);
    vec3 near = (tap(along / 6.0) + tap(-along / 6.0)) / 2.0;
    vec3 wide = near / 2.0 + (tap(along / 2.0) + tap(-along / 2.0)) / 4.0;
    bool strayed = brightness(wide) < least || brightness(wide) > most;
    color = vec4(most - least < max(0.04, 0.14 * most) ? here : strayed ? near : wide, 1.0);
    gl_FragDepth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).x;
}
#endif
