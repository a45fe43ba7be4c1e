uniform sampler2D u_images[UNITS];

in vec2 v_uv;
flat in vec4 v_limits;
flat in vec4 v_color;
#if UNITS > 1
flat in float v_unit;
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
}
