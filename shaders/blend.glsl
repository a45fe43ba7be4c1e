// The blend modes of the W3C's Compositing and Blending that GL's factors cannot give, numbered as in
// src/core/blend_mode.h. `b` is the backdrop's colour and `s` the source's, neither premultiplied.
#define Q_BLENDS

vec3 q_hardLight(vec3 b, vec3 s) {
    return mix(2.0 * s * b, 1.0 - 2.0 * (1.0 - s) * (1.0 - b), greaterThan(s, vec3(0.5)));
}

vec3 q_softLight(vec3 b, vec3 s) {
    vec3 lit = mix(((16.0 * b - 12.0) * b + 4.0) * b, sqrt(b), greaterThan(b, vec3(0.25)));
    return b + (2.0 * s - 1.0) * mix(b * (1.0 - b), lit - b, greaterThan(s, vec3(0.5)));
}

vec3 q_dodge(vec3 b, vec3 s) {
    return min(b / max(1.0 - s, 1e-6), 1.0) * step(1e-4, b);
}

float q_least(vec3 c) {
    return min(c.r, min(c.g, c.b));
}

float q_most(vec3 c) {
    return max(c.r, max(c.g, c.b));
}

float q_luminosity(vec3 c) {
    return dot(c, vec3(0.3, 0.59, 0.11));
}

vec3 q_withLuminosityOf(vec3 c, vec3 other) {
    float wanted = q_luminosity(other);
    vec3 tone = c - q_luminosity(c);
    // As much of the tone as stays between black and white.
    float room = min(wanted / max(-q_least(tone), 1e-6), (1.0 - wanted) / max(q_most(tone), 1e-6));
    return wanted + tone * min(room, 1.0);
}

vec3 q_withSaturationOf(vec3 c, vec3 other) {
    float range = q_most(c) - q_least(c);
    return range > 1e-4 ? (c - q_least(c)) * ((q_most(other) - q_least(other)) / range) : vec3(0.0);
}

vec3 q_mixed(int mode, vec3 b, vec3 s) {
    if (mode == 0) return q_hardLight(s, b);
    if (mode == 1) return min(b, s);
    if (mode == 2) return max(b, s);
    if (mode == 3) return q_dodge(b, s);
    if (mode == 4) return 1.0 - q_dodge(1.0 - b, 1.0 - s);
    if (mode == 5) return q_hardLight(b, s);
    if (mode == 6) return q_softLight(b, s);
    if (mode == 7) return abs(b - s);
    if (mode == 8) return b + s - 2.0 * b * s;
    if (mode == 9) return q_withLuminosityOf(q_withSaturationOf(s, b), b);
    if (mode == 10) return q_withLuminosityOf(q_withSaturationOf(b, s), b);
    return mode == 11 ? q_withLuminosityOf(s, b) : q_withLuminosityOf(b, s);
}

// The source that gives the mode's result when it is blended normally.
vec4 q_blend(int mode, vec4 source, vec4 backdrop) {
    vec3 s = min(source.rgb / max(source.a, 1e-6), 1.0);
    vec3 b = min(backdrop.rgb / max(backdrop.a, 1e-6), 1.0);
    return vec4(mix(s, q_mixed(mode, b, s), backdrop.a) * source.a, source.a);
}
