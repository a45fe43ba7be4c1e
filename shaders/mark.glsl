// What the two stages share of marks; see src/material/marks.h. Q_MARKS has the bits of mark_feature.
#if Q_MARKS
#define Q_BOXES ((Q_MARKS & 1) != 0)
#define Q_LINES ((Q_MARKS & 2) != 0)
#define Q_CELLS ((Q_MARKS & 4) != 0)
#define Q_SHADOWS ((Q_MARKS & 8) != 0)
#define Q_SERIES ((Q_MARKS & 16) != 0)

// The bits of a style, as in src/kinds/shape/mark_writer.h. What is not a mark has none.
const uint Q_BOX = 1u, Q_LINE = 2u, Q_CELL = 3u, Q_SHADOW = 4u, Q_POINT = 5u, Q_KIND = 7u;
const uint Q_ON_SCREEN = 8u, Q_HARD = 16u;
const uint Q_LINEAR = 32u, Q_RADIAL = 64u, Q_PAINT = 96u;
const uint Q_ROUND_CAP = 128u, Q_SQUARE_CAP = 256u, Q_ROUND_JOIN = 512u, Q_BEVEL_JOIN = 1024u;
const uint Q_HAS_ARRAYS = 2048u, Q_HAS_STRIDES = 4096u, Q_OUTLINE = 8192u;
const uint Q_STYLE = 16383u;
// The vertex stage adds these for a line.
const uint Q_STARTS = 16384u, Q_ENDS = 32768u;
// And these for a gradient, with its focus in the highest 14 bits.
const uint Q_REPEATS = 65536u, Q_REFLECTS = 131072u;
// In place of a cell's number of edges.
const uint Q_GRID = 255u;

//          qv_mark.xy                 qv_markSizes                    qv_markWords.yzw
// box      from its centre            half its size, outset, inset    radii, radii, the stroke's colour
// shadow   from its centre            half its size, the deviation    radii, radii
// line     along it and across it     length, half width, next way    the next one's length
// cell     from its margin's corner   its size                        the address and number of its edges
Q_PASSED vec4 qv_mark;  // zw is the place in its paint
flat Q_PASSED vec4 qv_markSizes;
flat Q_PASSED uvec4 qv_markWords;  // x is its style

bool q_has(uint style, uint bits) {
    return (style & bits) != 0u;
}
#endif
