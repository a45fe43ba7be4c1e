// For an effect that calls either of these. They take a uv, as sampleTexture does.
#if Q_FILTER
// For each: a scale and an offset from uv to its target, and then the part of that which it fills.
uniform vec4 qu_pictures[4];

// The picture as it was before the filter's first pass.
vec4 sampleOriginal(vec2 at) {
    vec2 point = at * qu_pictures[0].xy + qu_pictures[0].zw;
    return textureLod(qu_images[1], point, 0.0) * q_isWithin(point, qu_pictures[1]);
}

// What has been drawn behind the node. Its edge pixels repeat.
vec4 sampleBackdrop(vec2 at) {
    vec2 point = at * qu_pictures[2].xy + qu_pictures[2].zw;
    return textureLod(qu_images[2], clamp(point, qu_pictures[3].xy, qu_pictures[3].zw), 0.0);
}
#else
vec4 sampleOriginal(vec2 at) {
    return sampleTexture(at);
}

vec4 sampleBackdrop(vec2 at) {
    return vec4(0.0);
}
#endif
