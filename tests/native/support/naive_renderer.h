// The reference for the property test. It draws a plain tree one node at a time and one pixel at a
// time, in doubles, and shares no code with the renderer: no caches, no atlases, no GL.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scene/camera.h"
#include "support/naive_crowds.h"
#include "support/naive_look.h"
#include "support/naive_scan.h"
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

// From the texels of the trimmed picture to the node's space.
glm::dmat3 pictureToNode(const Properties& p, const Picture& picture);

struct NaiveNode {
    Slot slot = kNoSlot;  // by which a pick names it
    NodeKind kind = NodeKind::Plain;
    Properties properties;
    glm::dvec2 drift{};  // what parallax adds to its position
    NaiveNode* parent = nullptr;
    std::vector<NaiveNode*> children;  // in the order added

    std::shared_ptr<Picture> picture;
    Look look;
    std::vector<const NaiveFilter*> filters;
    bool isolates = false;
    bool hasMask = false;
    bool masksByLuminance = false;
    const NaiveNode* mask = nullptr;  // null also if it has been destroyed
    // A shape, a fill, a primitive or a custom draw is a convex outline of one colour.
    std::vector<glm::dvec2> outline;
    uint32_t color = 0xFFFF0000;
    Clip clip;
    const NaiveNode* stencil = nullptr;  // null also if clip.stencil has been destroyed
    Crowd crowd;
    const SolidSettings* solid = nullptr;
    LightSettings light;

    bool isIsolated() const {
        return isolates || hasMask || !filters.empty() || readsBackdrop(properties.blend);
    }
    bool isSolid() const { return kind == NodeKind::Mesh || kind == NodeKind::Billboard; }
    Properties placed() const {
        Properties p = properties;
        p.position += drift;
        return p;
    }
};

class NaiveImage {
public:
    struct Pixel {
        glm::dvec4 color{};  // premultiplied, 0 to 1
        // What GL's rounding may have added up to here, out of 255. It stays zero where every layer
        // was aligned and opaque, and is without limit where an edge passes through the centre.
        double tolerance = 0;
        bool isOnEdge = false;  // something has been drawn here through the edge of a clip
    };

    struct Found {
        Slot slot = kNoSlot;
        bool isSure = false;  // false at an edge, where a pick may find it or not
        double distance = 1;
    };
    // For each pixel, topmost first.
    using Picks = std::vector<std::vector<Found>>;

    NaiveImage(glm::ivec2 size, Rgba background);

    void drawScene(const NaiveNode& root, const Camera& camera);
    void drawChildren(const NaiveNode& target);
    void copyTo(Picture& picture) const;
    Picks pickScene(const NaiveNode& root, const Camera& camera);

    // Empty if `actual` matches; otherwise the first pixel that does not.
    std::string mismatch(const Pixels& actual) const;
    // How many pixels were drawn on and have a tolerance of at most `limit`.
    int countDrawn(double limit) const;

private:
    // How much of a pixel the clips keep, and by how much that may be off, out of 255.
    struct Cover {
        double share;
        double error;
    };
    static constexpr Cover kKept{1, 0};
    static constexpr Cover kUnsure{0.5, 1e6};
    using Mask = std::vector<Cover>;

    struct Item {
        const NaiveNode* node = nullptr;
        glm::dmat4 world{1};
        glm::dmat4 parentWorld{1};
        glm::dvec4 color{1};
        double globalZ = 0;
        uint32_t mask = 1;
        std::vector<Item> clipped;
        std::vector<Item> filtered;  // if it stands for its node's picture

        // The blend mode of an isolated node is for its picture.
        BlendMode blend() const {
            return node->isIsolated() ? BlendMode::Normal : node->properties.blend;
        }
        bool isSolid() const { return node->isSolid() && filtered.empty(); }
    };

    struct Fragment {
        size_t pixel;
        bool atEdge;
        glm::dvec4 color;
        double error;
        double distance = 1;
    };

    struct Viewpoint {
        Box viewport;
        glm::dmat4 toPixels{1};
        double rotation = 0;
        std::vector<std::pair<LightSettings, glm::dmat4>> lights;
    };

    void lookThrough(const Camera& camera);
    // From the plane z = 0 of a space to the pixels of this image.
    glm::dmat3 toPixels(const glm::dmat4& world) const {
        return shift_ * planeOf(view_.toPixels * world);
    }
    // Each step is one item, or all the meshes and billboards that the camera sees.
    static std::vector<std::vector<const Item*>> inDrawOrder(const std::vector<Item>& items,
                                                             uint32_t cameraMask);
    static std::vector<Item> collect(const NaiveNode& node, const Item& parent, bool inStencil);
    static void collectChildren(const Item& item, bool inStencil, std::vector<Item>& items);
    void drawItems(const std::vector<Item>& items, uint32_t cameraMask, const Mask& mask);
    void drawFiltered(const Item& item, uint32_t cameraMask, const Mask& mask);
    void applyFilter(const NaiveFilter& filter, const glm::dmat3& toScreen);
    void applyMask(const Item& item);
    static Cover coverOf(const Clip& clip, const glm::dmat3& toLocal, glm::dvec2 centre);
    void lay(const Fragment& fragment, BlendMode mode, const Mask& mask);
    Mask maskOf(const Item& clip, const Mask& outer) const;
    // Without `displaces`, a material moves nothing.
    std::vector<Fragment> rasterize(const Item& item, bool displaces = true) const;
    std::vector<Fragment> rasterizeOutline(const Item& item) const;
    std::vector<Fragment> rasterizeLook(const Item& item, bool displaces) const;
    std::vector<Fragment> rasterizeCrowd(const Item& item) const;
    std::vector<Fragment> rasterizePicture(const Picture& picture, const glm::dmat3& toScreen,
                                           glm::dvec4 color) const;

    // In naive_solids.cpp.
    // Whether two distances are too close for a depth buffer to tell apart.
    static bool areLevel(double distance, double other);
    void gatherLights(const std::vector<Item>& items, uint32_t cameraMask);
    glm::dvec3 lightAt(glm::dvec3 point, glm::dvec3 normal) const;
    std::vector<Fragment> rasterizeMesh(const Item& item) const;
    glm::dmat3 billboardToPixels(const Item& item) const;
    void drawSolids(const std::vector<const Item*>& solids, const Mask& mask);

    // In naive_picks.cpp.
    void pickItems(const std::vector<Item>& items, uint32_t cameraMask, Picks& picks) const;
    std::map<size_t, Found> pickItem(const Item& item) const;

    glm::ivec2 size_;
    glm::dmat3 shift_{1};  // from the view's pixels to these, which in a filter reach further
    Viewpoint view_;
    glm::dvec4 background_;
    std::vector<Pixel> pixels_;
};

}  // namespace quadrille::test
