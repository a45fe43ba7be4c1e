// One GL context: its resources, its known state and its draws. Clears and draws are recorded, and
// reach GL in submit(), after every upload. The context must be current whenever the device, or a
// resource of it, is called or destroyed.
#pragma once

#include <memory>

#include "core/status.h"
#include "gfx/command_buffer.h"
#include "gfx/image_store.h"
#include "gfx/table_uploader.h"
#include "gfx/texture.h"

namespace quadrille::gfx {

struct DeviceCounts {
    uint32_t drawCalls = 0;
    uint32_t indices = 0;
    uint32_t uploadCalls = 0;
    size_t uploadedBytes = 0;
};

class Device {
public:
    explicit Device(const ImageStore& images);

    // Where draws go: the canvas, or an image, which this device then holds for good.
    void useCanvas(glm::ivec2 size);
    void useTarget(ImageId image);
    // Sends draws to a target of the caller's for a while, and with null back to where they went.
    // With `samples`, which is at least as large, they wait there to be resolved.
    void divert(RenderTarget* scratch, glm::ivec2 size = {}, RenderTarget* samples = nullptr);
    // Both take x and y from the top left, a width and a height. Copying resolves first. From the
    // canvas, the rows arrive bottom first.
    void resolve(glm::ivec4 area);
    void copy(glm::ivec4 area, RenderTarget& to, glm::ivec2 corner = {});
    // By default, the whole target.
    void clearColor(glm::vec4 color, std::optional<glm::ivec4> scissor = {});
    void clearDepth();
    void clearStencil(glm::ivec4 scissor);
    void draw(const DrawCall& call);

    // Until the next frame begins, only so many more draws are carried out.
    void limitDraws(uint32_t count) { drawsLeft_ = count; }

    // Until the next frame begins, draws on the canvas only start their programs and upload their
    // images. The canvas keeps its picture.
    void rehearse() { isRehearsing_ = true; }
    // Whether the context has KHR_parallel_shader_compile.
    bool linksInParallel = false;
    // Whether the canvas is multisampled, and so other pictures should be.
    bool antialiases = false;
    // For a context that other devices use too. It is called before anything is drawn on the
    // canvas.
    void (*beforeCanvas)() = nullptr;
    // Whether all that is recorded now will be carried out.
    bool drawsAll() const { return !isRehearsing_ && drawsLeft_ > kFarLimit; }

    // Gives an image mipmaps from now on, unless it is one that is drawn or added to all the time.
    void requestMipmaps(ImageId image);
    bool hasMipmaps(ImageId image) const;

    // Records someone else's GL calls, which start from this coverage and normal blending, and may
    // leave any state behind.
    void lendContext(const Coverage& coverage, Borrower& borrower, uint32_t ticket);

    // Carries out what has been recorded, and leaves the present target bound.
    void submit();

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
    void countUpload(size_t bytes) {
        ++counts_.uploadCalls;
        counts_.uploadedBytes += bytes;
    }

private:
    friend class Resource;
    static constexpr uint32_t kFarLimit = UINT32_MAX / 2;

    // In submission.cpp.
    bool isSkipped(const Command& command) const;
    void uploadFor(const Command& command);
    void execute(const Command& command);
    void executeDraw(const Command& command);
    void lend(const Command& command);
    void transfer(const Command& command, glm::ivec4 area);
    void bind(const Destination& destination);
    void bindImages(const Command& command);
    uint32_t textureOf(ImageId image, const RenderTarget* surface);

    template <class T>
    T& objectFor(std::vector<std::unique_ptr<T>>& table, ImageId image);

    const ImageStore& images_;
    StateCache state_;
    DeviceCounts counts_;
    std::vector<Problem> problems_;
    std::vector<Problem> reported_;
    std::vector<Resource*> resources_;
    std::vector<std::unique_ptr<Texture>> textures_;      // by image slot
    std::vector<std::unique_ptr<RenderTarget>> targets_;  // by image slot
    Texture blank_;
    CommandBuffer commands_;
    TableUploader uploader_;
    Destination destination_;
    glm::ivec2 surfaceSize_{};
    uint32_t drawsLeft_ = UINT32_MAX;
    bool isRehearsing_ = false;
    uint32_t maxTextureSize_ = 0;  // zero until this context has been asked
};

// The object for an image in a table by slot, made afresh if the slot has passed to another image.
template <class T>
T& Device::objectFor(std::vector<std::unique_ptr<T>>& table, ImageId image) {
    if (image.slot() >= table.size()) table.resize(images_.slotCount());
    std::unique_ptr<T>& object = table[image.slot()];
    if (!object || object->image() != image) object = std::make_unique<T>(*this, image);
    return *object;
}

// GL takes offsets into the bound buffer in the guise of pointers.
inline const void* bufferOffset(uintptr_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace quadrille::gfx
