// How much of a pixel lies in a rounded rectangle. `steps` are those to the next pixels, in the
// rectangle's space. An upright one with sharp corners takes whole pixels, as a scissor would.
float q_coverRoundedRect(vec2 at, mat2 steps, vec4 edges, float radius, float downwards) {
    vec2 pixel = max(sqrt(steps[0] * steps[0] + steps[1] * steps[1]), 1e-18);
    vec2 slant = abs(steps[0] * steps[1]) / (pixel * pixel);
    if (radius == 0.0 && slant.x + slant.y < 1e-5) {
        // It sends a pixel's centre that lies on an edge the way that a scissor would.
        at += steps * vec2(1.0, downwards) / 64.0;
        return float(all(greaterThanEqual(vec4(at - edges.xy, edges.zw - at), vec4(0.0))));
    }
    vec2 sides = clamp((edges.zw - at) / pixel + 0.5, 0.0, 1.0) - clamp((edges.xy - at) / pixel + 0.5, 0.0, 1.0);
    float cover = max(sides.x, 0.0) * max(sides.y, 0.0);
    vec2 outwards = at - clamp(at, edges.xy + radius, max(edges.zw - radius, edges.xy + radius));
    if (radius > 0.0 && outwards.x != 0.0 && outwards.y != 0.0) {
        float away = length(outwards);
        cover = min(cover, (radius - away) / length(outwards / away * steps) + 0.5);
    }
    // A little steeper, so that an edge on whole pixels is exact whatever the rounding.
    return clamp(1.02 * cover - 0.01, 0.0, 1.0);
}
