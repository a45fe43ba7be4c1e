// A frame's clears and draws, kept until all of its uploads are known. Uploading to a texture that
// a draw has sampled would end Metal's render pass.
#pragma once

#include <algorithm>
#include <vector>

#include "gfx/draw_call.h"

namespace quadrille::gfx {

// Makes GL calls of its own in the middle of a frame.
class Borrower {
public:
    virtual ~Borrower() = default;
    virtual void useContext(uint32_t ticket) = 0;
};

// Where draws go. Null is the canvas.
struct Destination {
    RenderTarget* target = nullptr;
    glm::ivec2 size{};
    RenderTarget* surface = nullptr;  // the same, unless draws are diverted to a scratch target
    // If it is not null, draws go here, and reach the target when they are resolved.
    RenderTarget* samples = nullptr;

    RenderTarget* drawn() const { return samples ? samples : target; }
};

struct Command {
    enum class Type : uint8_t {
        Draw,
        ClearColor,
        ClearDepth,
        ClearStencil,
        Lend,
        Resolve,
        Copy,
        UnveilMipmaps
    };

    Type type = Type::Draw;
    Destination destination;
    DrawCall call;  // the other types use only its coverage, or its first image
    glm::vec4 clearColor{};
    Borrower* borrower = nullptr;
    uint32_t ticket = 0;
    RenderTarget* copyTo = nullptr;
    glm::ivec2 copyAt{};
};

class CommandBuffer {
public:
    void clear();
    void add(const Command& command);
    bool samples(ImageId image) const { return std::ranges::find(images_, image) != images_.end(); }
    // After the last add.
    std::span<const Command> finish();

private:
    std::vector<Command> commands_;
    // What their spans hold, in order.
    std::vector<UniformValue> uniforms_;
    std::vector<float> floats_;
    std::vector<ImageId> images_;
    std::vector<const RenderTarget*> drawn_;
    std::vector<NamedImage> extraImages_;
};

}  // namespace quadrille::gfx
