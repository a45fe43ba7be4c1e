// One GL context: its resources, its known state and its draws. The context must be current
// whenever the device, or a resource of it, is called or destroyed.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/status.h"
#include "gfx/data_texture.h"
#include "gfx/image_store.h"
#include "gfx/program.h"
#include "gfx/state_cache.h"
#include "gfx/texture.h"
#include "gfx/vertex_array.h"

namespace quadrille::gfx {

// Everything that one draw depends on.
struct DrawCall {
    Program* program = nullptr;
    std::span<const UniformValue> uniforms;
    std::span<const ImageId> images;  // by texture unit
    std::span<DataTexture* const> tables;
    BlendState blend;
    VertexArray* vertices = nullptr;  // null draws `count` vertices that have no attributes
    uint32_t first = 0;               // in indices
    uint32_t count = 0;
};

struct DeviceCounts {
    uint32_t drawCalls = 0;
    uint32_t indices = 0;
    size_t uploadedBytes = 0;
};

class Device {
public:
    explicit Device(const ImageStore& images);

    // Sets the viewport (x, y from the bottom, width, height) and clears the whole target.
    void beginPass(glm::ivec4 viewport, glm::vec4 clearColor);
    void draw(const DrawCall& call);

    // Call it while the context is lost. Whatever is used after that makes itself again.
    void releaseAll();
    // Frees the textures of destroyed images.
    void collectTextures();

    // Starts the counts and the list of problems afresh.
    void beginFrame();
    const DeviceCounts& counts() const { return counts_; }
    std::span<const Problem> problems() const { return problems_; }
    void report(Problem problem);

    // For resources.
    StateCache& state() { return state_; }
    const ImageStore& images() const { return images_; }
    uint32_t maxTextureSize();
    void countUpload(size_t bytes) { counts_.uploadedBytes += bytes; }

private:
    friend class Resource;

    Texture& textureOf(ImageId image);

    const ImageStore& images_;
    StateCache state_;
    DeviceCounts counts_;
    std::vector<Problem> problems_;
    std::vector<Resource*> resources_;
    std::vector<std::unique_ptr<Texture>> textures_;  // by image slot
    uint32_t maxTextureSize_ = 0;                     // zero until this context has been asked
};

// GL takes offsets into the bound buffer in the guise of pointers.
inline const void* bufferOffset(uintptr_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace quadrille::gfx
