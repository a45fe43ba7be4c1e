// How a vertex shader lines pictures up with the target's pixels.
uniform vec4 qu_settings;  // xy is half the target's size in pixels, and w is 1 if its y runs down

// From a record's unit square to pixels. `slope` is what the view does to small steps.
mat2 q_toPixels(mat2 slope, mat2 axes) {
    return mat2(qu_settings.x, 0.0, 0.0, qu_settings.y) * slope * axes;
}

bool q_isUpright(mat2 toPixels) {
    vec4 sides = abs(vec4(toPixels[0], toPixels[1]));
    return min(sides.x + sides.w, sides.y + sides.z) < 1e-3;
}

// A pixel whose centre lies on an edge belongs to what is right of that edge or below it, on any
// target. This is the offset, in pixels, that settles such ties.
vec2 q_tieBreak() {
    return vec2(1.0, qu_settings.w) * 0.0071;
}

// With its edges on the centres of pixels, a picture that is not filtered has every sample between
// two texels. The rasteriser settles the edges and the sampler the texels, each in its own way, and
// a row is lost. So such a corner moves off the centre, by the least that every rasteriser notices.
vec4 q_avoidPixelCentres(vec4 position) {
    const float STEP = 1.0 / 16.0;
    vec2 past = fract((position.xy / position.w + 1.0) * qu_settings.xy) - 0.5;
    vec2 move = (sign(past - q_tieBreak()) * STEP - past) * step(abs(past), vec2(0.9 * STEP));
    return position.w > 0.0 ? position + vec4(move / qu_settings.xy * position.w, 0.0, 0.0) : position;
}
