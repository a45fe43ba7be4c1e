// Reads a gfx::Table, which is 4,096 texels wide.
precision highp usampler2D;

ivec2 q_texelAt(int index) {
    return ivec2(index & 4095, index >> 12);
}

#define Q_WORDS(table, index) texelFetch(table, q_texelAt(index), 0)
#define Q_FLOATS(table, index) uintBitsToFloat(Q_WORDS(table, index))
