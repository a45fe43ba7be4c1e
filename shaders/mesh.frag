// Follows images.glsl and mesh.glsl. Light is summed in linear colour, and the result is sRGB.
uniform vec4 qu_look[15];  // a MeshLook
uniform vec4 qu_eye;       // a point, or with a w of 0, the way to it
uniform vec4 qu_ambient;   // these three are a Lighting
uniform vec4 qu_lamps[32];
uniform mat4 qu_toShadows[4];
uniform highp sampler2D qu_shadows;

out vec4 qo_color;

// A depth is kept in three channels.
const vec3 kPlaces = vec3(1.0, 255.0, 65025.0);

float largestOf(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

vec2 uvOf(int map) {
    vec4 rest = qu_look[6 + 2 * map];
    return mat2(qu_look[5 + 2 * map]) * (rest.z > 0.0 ? qv_uv.zw : qv_uv.xy) + rest.xy;
}

#define Q_MAP(map) mix(vec4(1.0), texture(qu_images[map], uvOf(map)), qu_look[6 + 2 * map].w)

vec4 readColor() {
#if Q_TEXTURE
    // A frame that spans its image follows the texture's wrap mode.
    vec2 uv = q_toImage(qv_uv.xy, qv_source);
    vec2 spans = step(0.99999, qv_frame.zw - qv_frame.xy);
    vec2 inset = 0.5 / vec2(textureSize(qu_images[0], 0)) - 1e9 * spans;
    vec4 texel = texture(qu_images[0], clamp(uv, qv_frame.xy + inset, qv_frame.zw - inset));
    // For any other, the GPU's own mipmapping would mix in its neighbours. A render texture has none.
    vec2 footprint = q_footprint(uv, 0.0);
    bool isOwn = spans.x * spans.y == 0.0 || (qu_mipmappedUnits == 0.0 && uv == clamp(uv, 0.0, 1.0));
    bool averages = isOwn && max(footprint.x, footprint.y) > 1.0;
    vec4 mean = q_average(uv, footprint, qv_frame, qv_frame, qv_frame, 0.0, 0.0, averages);
    if (averages) texel = mean;
    vec2 within = q_toImage(clamp(qv_uv.xy, 0.0, 1.0), qv_source);
    vec3 c = texel.rgb / max(texel.a, 1e-6);
    return vec4(mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)), texel.a * q_isWithin(within, qv_frame));
#elif Q_COLOR_MAP
    return Q_MAP(0);
#else
    return vec4(1.0);
#endif
}

// The share of a lamp that reaches a point: four by four texels, weighted so that it varies smoothly.
float lightAt(vec3 position, vec3 normal, vec4 rest) {
    mat4 toMap = qu_toShadows[int(rest.y)];
    vec4 at = toMap * vec4(position, 1.0);
    at = toMap * vec4(position + normal * (3.0 * rest.z * at.w), 1.0);
    vec2 texel = (at.xy / at.w + 1.0) * 512.0 - 0.5;
    if (at.w <= 0.0 || any(greaterThan(abs(texel - 511.5), vec2(510.0)))) return 1.0;
    float sum = 0.0;
    for (int i = 0; i < 16; ++i) {
        vec2 tap = floor(texel) + vec2(i & 3, i >> 2) - 1.0;
        vec2 weight = min(2.0 - abs(tap - texel), 1.0);
        vec3 places = texelFetch(qu_shadows, ivec2(tap.x + 1024.0 * rest.y, tap.y), 0).rgb;
        sum += weight.x * weight.y * step(min(at.z, 1.0) - 2e-4, dot(places, 1.0 / kPlaces));
    }
    return sum / 9.0;
}

void main() {
    vec4 base = readColor() * qv_color * qu_look[0];
#if Q_MASK
    bool isCutOut = base.a < qu_look[2].z;
#endif
    if (qu_look[3].y < 2.0) base.a = 1.0;
#if Q_CASTS
    if (base.a * qv_tint.a < 0.5) discard;
    gl_FragDepth = clamp(qv_position.w, 0.0, 0.9999);
    vec3 places = fract(gl_FragDepth * kPlaces);
    qo_color = vec4(places - vec3(places.yz / 255.0, 0.0), 1.0);
#else
    vec3 emissive = qu_look[1].rgb;
    vec3 specular = qu_look[4].rgb;
    vec2 finish = qu_look[2].xy;  // metallic and roughness
    bool isSpecularGlossiness = qu_look[3].w > 0.0;
#if Q_UNITS > 1
    emissive *= Q_MAP(3).rgb;
    vec4 finishTexel = Q_MAP(1);
    if (isSpecularGlossiness) {
        specular *= finishTexel.rgb;
        finish.y = 1.0 - (1.0 - finish.y) * finishTexel.a;
    } else {
        finish *= finishTexel.bg;
    }
#endif
    // Its colour in even light. A specular-glossiness metal is black, with a strong specular colour.
    // The black texels of a colour map are not metal unless a specular map says so.
    vec3 color = base.rgb;
    if (isSpecularGlossiness && qu_look[8].w >= qu_look[6].w) {
        float darkness = 1.0 - smoothstep(0.02, 0.1, largestOf(base.rgb));
        color = mix(color, specular, darkness * smoothstep(0.2, 0.4, largestOf(specular)));
    }
#if Q_LIGHTS
    vec3 position = qv_position.xyz;
    vec3 toEye = normalize(qu_eye.xyz - position * qu_eye.w);
    vec3 across = dFdx(position), down = dFdy(position);
    vec3 face = cross(across, down);
    // Lines and points have no face.
    face = dot(face, face) > 0.0 ? normalize(faceforward(face, -toEye, face)) : toEye;
    vec3 smoothed = dot(qv_normal, qv_normal) > 0.0 ? normalize(faceforward(qv_normal, -face, qv_normal)) : face;
    vec3 normal = smoothed;
    float open = 1.0;
#if Q_UNITS > 1
    open = mix(1.0, Q_MAP(4).r, qu_look[2].w);
    // The directions in which the map's coordinates grow. Its green is up.
    vec3 bump = (Q_MAP(2).xyz * 2.0 - 1.0) * vec3(qu_look[1].w, -qu_look[1].w, 1.0);
    mat2x3 sides = mat2x3(cross(down, normal), cross(normal, across)) * transpose(mat2(dFdx(uvOf(2)), dFdy(uvOf(2))));
    float size = max(length(sides[0]), length(sides[1])) * sign(dot(cross(across, down), normal));
    if (qu_look[10].w > 0.0 && size != 0.0) normal = normalize(sides * bump.xy / size + normal * bump.z);
#endif
    float roughness = max(finish.y * finish.y, 0.003);
    float square = roughness * roughness;
    vec3 mirror = mix(specular, base.rgb, finish.x);
    vec3 edge = vec3(mix(qu_look[4].w, 1.0, finish.x));
    float facing = max(dot(normal, toEye), 1e-4);
    float shaded = 0.0;
    color *= qu_ambient.rgb * open;
#if Q_ONE_LAMP
    // On software GL, a loop of one turn would add a sixth or more to the frame.
    const int i = 0;
#else
    for (int i = 0; i < 4 * int(qu_ambient.w); i += 4)
#endif
    {
        vec4 lamp = qu_lamps[i], aim = qu_lamps[i + 1], tone = qu_lamps[i + 2], rest = qu_lamps[i + 3];
        vec3 toLamp = lamp.w == 1.0 ? -aim.xyz : lamp.xyz - position;
        float reach = lamp.w == 1.0 ? 1.0 : max(1.0 - dot(toLamp, toLamp) * rest.x * rest.x, 0.0);
        toLamp = normalize(toLamp);
        float strength = reach * reach * (lamp.w == 3.0 ? smoothstep(aim.w, tone.w, -dot(toLamp, aim.xyz)) : 1.0);
        float slant = max(dot(normal, toLamp), 0.0);
#if Q_SHADOWS
        if (rest.y >= 0.0 && slant * strength > 0.0) {
            float lit = lightAt(position, smoothed, rest);
            shaded = max(shaded, strength * (1.0 - lit));
            strength *= lit;
        }
#endif
        // GGX, with Smith's masking and Schlick's Fresnel term, all times pi.
        vec3 middle = normalize(toLamp + toEye);
        float peak = dot(normal, middle) * dot(normal, middle) * (square - 1.0) + 1.0;
        float masking = 0.5 / mix(2.0 * slant * facing, slant + facing, roughness);
        float grazing = 1.0 - dot(middle, toEye);
        vec3 fresnel = mix(mirror, edge, grazing * grazing * grazing * grazing * grazing);
        color += tone.rgb * strength * slant * (base.rgb * (1.0 - finish.x) + fresnel * masking * square / (peak * peak));
    }
    if (qu_look[3].x == 2.0) {
        color = base.rgb;
        base.a *= shaded;
    }
#endif
    color = clamp(color + emissive, 0.0, 1.0);
    color = mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
    qo_color = vec4(color, 1.0) * base.a * qv_tint;
#endif
#if Q_MASK
    // Last, since derivatives are undefined once a neighbouring pixel has been discarded.
    if (isCutOut) discard;
#endif
}
