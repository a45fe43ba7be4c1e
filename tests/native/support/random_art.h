// Seeded randomness, and random pictures packed into sheets as a packer would: side by side with no
// padding, some turned, trimmed, scaled or cut to polygons.
#pragma once

#include <initializer_list>
#include <random>

#include "support/naive_renderer.h"
#include "support/test_scene.h"

namespace quadrille::test {

// The same numbers with every standard library, which <random>'s distributions do not promise.
class Random {
public:
    explicit Random(uint32_t seed) : engine_(seed) {}

    double real(double low, double high) {
        return low + (high - low) * (static_cast<double>(engine_()) / 0x1p32);
    }
    int whole(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
    bool chance(double probability) { return real(0, 1) < probability; }
    template <class T>
    T oneOf(std::initializer_list<T> values) {
        return values.begin()[engine_() % values.size()];
    }
    template <class T>
    T& among(std::vector<T>& values) {
        return values[engine_() % values.size()];
    }

private:
    std::mt19937 engine_;
};

struct Art {
    FrameId frame;
    std::shared_ptr<Picture> picture;
};

struct Sheet {
    gfx::ImageId image;
    std::vector<Art> art;
    int spare = 1;  // columns to the right of the pictures
};

// `aligned` pictures are opaque, and have whole-texel sizes and offsets.
Sheet makeSheet(TestPage& page, Random& random, bool aligned);
// Two sheets of tiles, some taller than a cell, and if `animates`, two animated tiles.
NaiveTileSet makeTileSet(TestPage& page, Random& random, bool aligned, bool animates);
// Gives every picture of the sheet new colours.
void repaint(TestPage& page, Random& random, const Sheet& sheet, bool aligned);

}  // namespace quadrille::test
