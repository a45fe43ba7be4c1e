// The reference for the property test. It draws a plain tree one node at a time and one pixel at a
// time, in doubles, and shares no code with the renderer: no caches, no atlases, no GL.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <memory>
#include <string>
#include <vector>

#include "support/pixels.h"
#include "support/properties.h"

namespace quadrille::test {

// A frame as its artist drew it, before any packing.
struct Picture {
    Pixels pixels;  // trimmed and upright
    glm::dvec2 sourceSize{};
    glm::dvec2 trimOffset{};
    glm::dvec2 pivot{};
    double scale = 1;
    std::vector<std::array<glm::dvec2, 3>> triangles;  // in `pixels`; none for a whole rectangle
    bool destroyed = false;
};

struct NaiveNode {
    Properties properties;
    std::shared_ptr<Picture> picture;
    std::vector<NaiveNode*> children;  // in the order added
};

class NaiveImage {
public:
    struct Pixel {
        glm::dvec4 color{};  // premultiplied, 0 to 1
        // What GL's rounding may have added up to here, out of 255. It stays zero where every layer
        // was aligned and opaque, and is without limit where an edge passes through the centre.
        double tolerance = 0;
    };

    NaiveImage(int size, Rgba background);

    void draw(const NaiveNode& root);
    // Empty if `actual` matches; otherwise the first pixel that does not.
    std::string mismatch(const Pixels& actual) const;
    // How many pixels were drawn on and have a tolerance of at most `limit`.
    int countDrawn(double limit) const;

private:
    struct Item;

    void drawItem(const Item& item);

    int size_;
    glm::dvec4 background_;
    std::vector<Pixel> pixels_;
};

}  // namespace quadrille::test
