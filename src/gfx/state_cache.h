// What the GL context is known to be set to. Every setter compares first, and calls GL only for a
// difference.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec4.hpp>
#include <optional>

namespace quadrille::gfx {

// WebGL 2 guarantees 16 units to the fragment shader, for images, and more to the vertex shader.
inline constexpr uint32_t kTextureUnits = 16;
inline constexpr uint32_t kFirstTableUnit = kTextureUnits;
inline constexpr uint32_t kTableUnits = 7;
inline constexpr uint32_t kShadowUnit = kTextureUnits - 1;  // a mesh has few images
// For the textures of a material.
inline constexpr uint32_t kFirstExtraUnit = kFirstTableUnit + kTableUnits;
inline constexpr uint32_t kExtraUnits = 8;
inline constexpr uint32_t kAllUnits = kFirstExtraUnit + kExtraUnits + 1;
// No draw samples it, so an upload disturbs no binding.
inline constexpr uint32_t kUploadUnit = kAllUnits - 1;
static_assert(kAllUnits <= 32);

// After the first two, in the order of GL's own constants.
enum class BlendFactor : uint8_t {
    Zero,
    One,
    SourceColor,
    OneMinusSourceColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    TargetAlpha,
    OneMinusTargetAlpha,
    TargetColor,
    OneMinusTargetColor,
};

enum class BlendEquation : uint8_t { Add, Subtract, ReverseSubtract, Min, Max };

struct BlendState {
    BlendFactor sourceColor = BlendFactor::One;
    BlendFactor targetColor = BlendFactor::OneMinusSourceAlpha;
    BlendFactor sourceAlpha = BlendFactor::One;
    BlendFactor targetAlpha = BlendFactor::OneMinusSourceAlpha;
    BlendEquation equation = BlendEquation::Add;

    bool operator==(const BlendState&) const = default;
};

// In the order of GL's own constants.
enum class Comparison : uint8_t {
    Never,
    Less,
    Equal,
    LessOrEqual,
    Greater,
    NotEqual,
    GreaterOrEqual,
    Always,
};

struct DepthState {
    Comparison test = Comparison::Always;
    bool write = false;

    bool isOn() const { return write || test != Comparison::Always; }
    bool operator==(const DepthState&) const = default;
};

// Which triangles are dropped. A front runs clockwise as the picture is seen.
enum class Cull : uint8_t { None, Back, Front };

enum class StencilMode : uint8_t {
    Off,
    // The rest touch only pixels that have the given value. These two change it, and not the
    // colour.
    Raise,
    Lower,
    Test,
};

struct StencilState {
    StencilMode mode = StencilMode::Off;
    uint8_t value = 0;

    bool operator==(const StencilState&) const = default;
};

class StateCache {
public:
    void useProgram(uint32_t name);
    void bindVertexArray(uint32_t name);
    void bindVertexBuffer(uint32_t name);
    void bindTexture(uint32_t unit, uint32_t name);
    void selectUnit(uint32_t unit);
    void bindForUpload(uint32_t texture) {
        bindTexture(kUploadUnit, texture);
        selectUnit(kUploadUnit);
    }
    void setBlend(const BlendState& blend);
    void setDepth(DepthState depth);
    // `mirrored` is for a target that is drawn upside down.
    void setCull(Cull cull, bool mirrored);
    void bindFramebuffer(uint32_t name);
    void setStencil(StencilState stencil);
    void setScissor(glm::ivec4 scissor);
    void setViewport(glm::ivec4 viewport);
    void setClearColor(glm::vec4 color);

    // Forgets, and puts back the defaults of all the state that is relied on and never set.
    void reset();
    void forget() { known_ = {}; }
    // How many times a difference has reached GL.
    uint32_t changeCount() const { return changeCount_; }

private:
    struct Known {
        std::optional<uint32_t> program;
        std::optional<uint32_t> vertexArray;
        std::optional<uint32_t> vertexBuffer;
        std::optional<uint32_t> unit;
        std::array<std::optional<uint32_t>, kAllUnits> textures;
        std::optional<BlendState> blend;
        std::optional<DepthState> depth;
        std::optional<Cull> cull;
        std::optional<uint32_t> framebuffer;
        std::optional<StencilState> stencil;
        std::optional<glm::ivec4> scissor;
        std::optional<glm::ivec4> viewport;
        std::optional<glm::vec4> clearColor;
    };

    template <class T>
    bool change(std::optional<T>& current, const T& next) {
        if (current == next) return false;
        current = next;
        ++changeCount_;
        return true;
    }

    Known known_;
    uint32_t changeCount_ = 0;
};

}  // namespace quadrille::gfx
