// The steps of the built-in filters, by STEP: copy, blur, colour matrix, shadow and luminance mask.
uniform sampler2D qu_images[2];
uniform vec4 qu_settings[7];

in vec2 qv_point;  // in the first image

out vec4 qo_color;

void main() {
    vec4 color = texture(qu_images[0], qv_point);
#if STEP == 0
    // The second setting is how far in from each side the samples stop.
    vec2 point = clamp(qv_point, qu_settings[1].xy, 1.0 - qu_settings[1].zw);
    qo_color = texture(qu_images[0], point) * qu_settings[0].x;
#elif STEP == 1
    // Each setting is an offset and a weight. A tap lies between two texels, and so reads both.
    qo_color = color * qu_settings[0].z;
    for (int i = 1; i < 7; ++i) {
        vec4 tap = qu_settings[i];
        if (tap.z == 0.0) break;
        qo_color += tap.z * (textureLod(qu_images[0], qv_point + tap.xy, 0.0) +
                             textureLod(qu_images[0], qv_point - tap.xy, 0.0));
    }
#elif STEP == 2
    vec4 straight = vec4(color.rgb / max(color.a, 1e-6), color.a);
    mat4 matrix = mat4(qu_settings[0], qu_settings[1], qu_settings[2], qu_settings[3]);
    straight = clamp(matrix * straight + qu_settings[4], 0.0, 1.0);
    qo_color = vec4(straight.rgb * straight.a, straight.a);
#elif STEP == 3
    // The settings lead to the blurred image, and give the colour and the strength.
    float shade = texture(qu_images[1], qv_point * qu_settings[0].xy + qu_settings[0].zw).a;
    qo_color = color + (1.0 - color.a) * qu_settings[1] * min(1.0, shade * qu_settings[2].x);
#else
    // The setting leads to the mask. The weights are those of CSS, and the colours are
    // premultiplied, so alpha counts too.
    vec3 mask = texture(qu_images[1], qv_point * qu_settings[0].xy).rgb;
    qo_color = color * dot(mask, vec3(0.2125, 0.7154, 0.0721));
#endif
}
