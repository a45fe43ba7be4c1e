uniform sampler2D u_images[UNITS];

in vec2 v_uv;
flat in vec4 v_limits;
flat in vec4 v_color;
#if UNITS > 1
flat in float v_unit;
#endif
#if SHAPES
in vec4 v_paint;
#endif
#if ALPHA_TEST
uniform vec4 u_settings;  // z is the least alpha that marks a stencil
#endif

out vec4 o_color;

// Samplers take constant indices only, so the unit is found by halving.
#define PICK1(n) texture(u_images[n], uv)
#define PICK2(n) (v_unit < float(n) + 0.5 ? PICK1(n) : PICK1(n + 1))
#define PICK4(n) (v_unit < float(n) + 1.5 ? PICK2(n) : PICK2(n + 2))
#define PICK8(n) (v_unit < float(n) + 3.5 ? PICK4(n) : PICK4(n + 4))
#define PICK16(n) (v_unit < float(n) + 7.5 ? PICK8(n) : PICK8(n + 8))

void main() {
    vec2 uv = clamp(v_uv, v_limits.xy, v_limits.zw);
#if SHAPES
    // A gradient runs from the middle of its ramp's first texel to that of its last.
    uv.x += clamp(v_paint.x + length(v_paint.yz), 0.0, 1.0) * (1.0 - 2.0 * v_uv.x);
#endif
#if UNITS == 1
    vec4 texel = PICK1(0);
#elif UNITS == 2
    vec4 texel = PICK2(0);
#elif UNITS == 4
    vec4 texel = PICK4(0);
#elif UNITS == 8
    vec4 texel = PICK8(0);
#else
    vec4 texel = PICK16(0);
#endif
    o_color = texel * v_color;
#if SHAPES
    o_color *= clamp(v_paint.w, 0.0, 1.0);
#endif
#if ALPHA_TEST
    if (o_color.a < u_settings.z) discard;
#endif
}
