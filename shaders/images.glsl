// The images of a draw. Q_TEXEL reads the one at `unit`, at `point` and `level`.
// That is never plain texture(): Direct3D would run both sides of every branch that held one.
// A filter has two more: see effect_pictures.frag.
uniform sampler2D qu_images[Q_FILTER == 1 ? 3 : Q_UNITS];
#define Q_READ(image) textureLod(image, point, level)

// Samplers take constant indices only, so the unit is found by halving.
#define Q_PICK1(n) Q_READ(qu_images[n < Q_UNITS ? n : 0])
#define Q_PICK2(n) (unit < float(n) + 0.5 ? Q_PICK1(n) : Q_PICK1(n + 1))
#define Q_PICK4(n) (unit < float(n) + 1.5 ? Q_PICK2(n) : Q_PICK2(n + 2))
#define Q_PICK8(n) (unit < float(n) + 3.5 ? Q_PICK4(n) : Q_PICK4(n + 4))
#if Q_UNITS == 1
#define Q_TEXEL Q_PICK1(0)
#elif Q_UNITS == 2
#define Q_TEXEL Q_PICK2(0)
#elif Q_UNITS <= 4
#define Q_TEXEL Q_PICK4(0)
#elif Q_UNITS <= 8
#define Q_TEXEL Q_PICK8(0)
#else
#define Q_TEXEL (unit < 7.5 ? Q_PICK8(0) : Q_PICK8(8))
#endif

// The same, outside any branch of the shader's own. Software GL is quicker with plain texture().
// That would read mipmaps, which an image that is reduced may gain later in the same frame.
#if Q_UNITS == 1 && !Q_MIPMAPS && !Q_AREAS
#define Q_FIRST_TEXEL(at) texture(qu_images[0], at)
#else
#define Q_FIRST_TEXEL(at) Q_TEXEL
#endif

// From 0 to 1 across an untrimmed frame to its image. `source` is where the frame starts and how
// far it spans, backwards in x if it is stored rotated.
vec2 q_toImage(vec2 at, vec4 source) {
    return source.xy + (source.z < 0.0 ? at.yx : at) * source.zw;
}

// `wrap` is the w of q_point.
vec2 q_wrap(vec2 at, float wrap) {
    return wrap > -2.5 ? at : wrap > -3.5 ? fract(at) : 1.0 - abs(mod(at, 2.0) - 1.0);
}

// The slack keeps rounding from opening a gap at an edge.
float q_isWithin(vec2 point, vec4 rect) {
    return float(all(greaterThan(vec4(point - rect.xy, rect.zw - point), vec4(-1e-6))));
}
