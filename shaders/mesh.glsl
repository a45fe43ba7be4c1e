// For both shaders of a mesh. Q_MESH has the bits that src/kinds/mesh/mesh_renderer.cpp names.
#define Q_SKIN (Q_MESH & 1) > 0
#define Q_MORPH (Q_MESH & 2) > 0
#define Q_LIGHTS (Q_MESH & 4) > 0
#define Q_SHADOWS (Q_MESH & 8) > 0
#define Q_CASTS (Q_MESH & 16) > 0
#define Q_TEXTURE (Q_MESH & 32) > 0
#define Q_COLOR_MAP (Q_MESH & 64) > 0
#define Q_MASK (Q_MESH & 128) > 0
#define Q_ONE_LAMP (Q_MESH & 256) > 0
#define Q_FACES_EYE (Q_MESH & 512) > 0

Q_PASSED vec4 qv_position;  // w is its depth in a shadow map
Q_PASSED vec3 qv_normal;
#if Q_TEXTURE || Q_COLOR_MAP || Q_UNITS > 1
Q_PASSED vec4 qv_uv;
#else
const vec4 qv_uv = vec4(0.0);
#endif
Q_PASSED vec4 qv_color;
flat Q_PASSED vec4 qv_tint;
#if Q_TEXTURE
flat Q_PASSED vec4 qv_source;
flat Q_PASSED vec4 qv_frame;
#endif
