// What draws a model that the ForwardRenderer cannot draw by itself. Kinds provide them, so a build
// that lacks a kind lacks its drawing code too.
#pragma once

#include <memory>
#include <span>

#include "core/space.h"
#include "gfx/device.h"
#include "material/mesh_data.h"

namespace quadrille {

class Backdrop;
class MaterialStore;
class ProgramCache;
struct View;

// What a custom draw is told. JavaScript reads it as floats.
struct CustomFrame {
    glm::mat4 matrix;  // from the node's space to clip space
    glm::mat4 world;
    glm::mat4 viewProjection;
    glm::vec4 color;     // premultiplied
    glm::vec4 viewport;  // x, y from the top left, width, height in pixels
};

class CustomDrawer {
public:
    virtual ~CustomDrawer() = default;
    virtual void drawCustom(uint32_t subject, int32_t camera, const CustomFrame& frame) = 0;
};

struct MeshRun {
    MeshSpan meshes;
    glm::mat4 space{1.0F};
};

// Draws the two 3D buckets of one queue. A renderer makes one when it first meets a mesh.
class MeshDrawer {
public:
    using Make = std::unique_ptr<MeshDrawer> (*)(gfx::Device&, const MaterialStore&, ProgramCache&,
                                                 Backdrop&);

    virtual ~MeshDrawer() = default;
    virtual void beginFrame() = 0;
    // In this order. The first says whether it has diverted the device's draws.
    virtual bool prepare(std::span<const MeshRun> runs, const View& view) = 0;
    virtual void draw(const gfx::Coverage& coverage) = 0;
    // Frees what it holds for geometries that have been destroyed.
    virtual void collect() = 0;
};

}  // namespace quadrille
