// One GL context: its resources, its known state and its draws. The context must be current
// whenever the device, or a resource of it, is called or destroyed.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/status.h"
#include "core/topology.h"
#include "gfx/data_texture.h"
#include "gfx/image_store.h"
#include "gfx/program.h"
#include "gfx/render_target.h"
#include "gfx/state_cache.h"
#include "gfx/texture.h"
#include "gfx/vertex_array.h"

namespace quadrille::gfx {

// Which pixels a draw may touch.
struct Coverage {
    glm::ivec4 scissor{};  // x, y from the top left, width, height
    StencilState stencil;

    bool operator==(const Coverage&) const = default;
};

struct NamedImage {
    std::string_view name;
    ImageId image;
};

// Everything that one draw depends on.
struct DrawCall {
    Program* program = nullptr;
    std::span<const UniformValue> uniforms;
    std::span<const ImageId> images;             // by texture unit
    std::span<const RenderTarget* const> drawn;  // in place of those
    std::span<const NamedImage> extraImages;
    DataTexture* table = nullptr;
    DataTexture* clips = nullptr;  // or tilts, or morph targets
    const RenderTarget* shadows = nullptr;
    BlendState blend;
    DepthState depth;
    Cull cull = Cull::None;
    Coverage coverage;
    Topology topology = Topology::Triangles;
    VertexArray* vertices = nullptr;  // null for vertices that have no attributes
    IndexBuffer* indices = nullptr;   // null to draw the vertices in order
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t instances = 0;  // above zero for meshes
};

struct DeviceCounts {
    uint32_t drawCalls = 0;
    uint32_t indices = 0;
    size_t uploadedBytes = 0;
};

class Device {
public:
    explicit Device(const ImageStore& images);

    // Where draws go: the canvas, or an image, which this device then holds for good.
    void useCanvas(glm::ivec2 size);
    void useTarget(ImageId image);
    // Sends draws to a target of the caller's for a while, and with null back to where they went.
    void divert(RenderTarget* scratch, glm::ivec2 size = {});
    // These two clear the whole target.
    void clearColor(glm::vec4 color);
    void clearDepth();
    void clearStencil(glm::ivec4 scissor);
    void draw(const DrawCall& call);

    // Until the next frame begins, only so many more draws are carried out.
    void limitDraws(uint32_t count) { drawsLeft_ = count; }

    // Around someone else's GL calls, which start from this coverage and normal blending, and may
    // leave any state behind.
    void lendContext(const Coverage& coverage);
    void reclaimContext();

    // Call it while the context is lost. Whatever is used after that makes itself again.
    void releaseAll();
    // Frees the texture in this slot of the image store, if its image has been destroyed.
    void collectTexture(Slot imageSlot);

    // Starts the counts and the list of problems afresh.
    void beginFrame();
    const DeviceCounts& counts() const { return counts_; }
    std::span<const Problem> problems() const { return problems_; }
    void report(const Problem& problem);
    // For a problem that would otherwise come again in every frame.
    void reportOnce(const Problem& problem);

    // For resources.
    StateCache& state() { return state_; }
    const ImageStore& images() const { return images_; }
    uint32_t maxTextureSize();
    void countUpload(size_t bytes) { counts_.uploadedBytes += bytes; }

private:
    friend class Resource;

    void setCoverage(const Coverage& coverage);
    void bindImage(uint32_t unit, ImageId image);
    void bindImages(const DrawCall& call);
    void bindTarget();

    const ImageStore& images_;
    StateCache state_;
    DeviceCounts counts_;
    std::vector<Problem> problems_;
    std::vector<Problem> reported_;
    std::vector<Resource*> resources_;
    std::vector<std::unique_ptr<Texture>> textures_;      // by image slot
    std::vector<std::unique_ptr<RenderTarget>> targets_;  // by image slot
    Texture blank_;
    RenderTarget* surface_ = nullptr;  // null for the canvas
    glm::ivec2 surfaceSize_{};
    RenderTarget* target_ = nullptr;  // the same, unless draws are diverted
    glm::ivec2 targetSize_{};
    uint32_t drawsLeft_ = UINT32_MAX;
    uint32_t maxTextureSize_ = 0;  // zero until this context has been asked
};

// GL takes offsets into the bound buffer in the guise of pointers.
inline const void* bufferOffset(uintptr_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace quadrille::gfx
