// The reference for the property test. It draws a plain tree one node at a time and one pixel at a
// time, in doubles, and shares no code with the renderer: no caches, no atlases, no GL.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <memory>
#include <string>
#include <vector>

#include "scene/camera.h"
#include "support/naive_look.h"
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
    std::vector<double> tolerances;  // by texel, for a picture that was itself drawn
};

struct NaiveNode {
    NodeKind kind = NodeKind::Plain;
    Properties properties;
    std::vector<NaiveNode*> children;  // in the order added

    std::shared_ptr<Picture> picture;
    Look look;
    std::vector<const NaiveFilter*> filters;
    // A shape, a fill, a primitive or a custom draw is a convex outline of one colour.
    std::vector<glm::dvec2> outline;
    uint32_t color = 0xFFFF0000;
    Clip clip;
    const NaiveNode* stencil = nullptr;  // null also if clip.stencil has been destroyed
};

class NaiveImage {
public:
    struct Pixel {
        glm::dvec4 color{};  // premultiplied, 0 to 1
        // What GL's rounding may have added up to here, out of 255. It stays zero where every layer
        // was aligned and opaque, and is without limit where an edge passes through the centre.
        double tolerance = 0;
    };

    NaiveImage(glm::ivec2 size, Rgba background);

    void drawScene(const NaiveNode& root, const Camera& camera);
    void drawChildren(const NaiveNode& target);
    void copyTo(Picture& picture) const;

    // Empty if `actual` matches; otherwise the first pixel that does not.
    std::string mismatch(const Pixels& actual) const;
    // How many pixels were drawn on and have a tolerance of at most `limit`.
    int countDrawn(double limit) const;

private:
    enum class Cover : uint8_t { No, Unsure, Yes };
    using Mask = std::vector<Cover>;
    struct Item;
    struct Fragment;

    static std::vector<Item> collect(const NaiveNode& node, const Item& parent, bool inStencil);
    static void collectChildren(const Item& item, bool inStencil, std::vector<Item>& items);
    void drawItems(const std::vector<Item>& items, uint32_t cameraMask, const Mask& mask);
    void drawFiltered(const Item& item, uint32_t cameraMask, const Mask& mask);
    void applyFilter(const NaiveFilter& filter, const glm::dmat3& toPixels);
    void lay(const Fragment& fragment, BlendMode mode, const Mask& mask);
    Mask maskOf(const Item& clip, const Mask& outer) const;
    std::vector<Fragment> rasterize(const Item& item) const;
    std::vector<Fragment> rasterizeLook(const Item& item) const;

    glm::ivec2 size_;
    glm::dmat3 shift_{1};  // from the view's pixels to these, which in a filter reach further
    Box viewport_;
    glm::dvec4 background_;
    std::vector<Pixel> pixels_;
};

}  // namespace quadrille::test
