// A record of one frame's draw calls, and of why each could not be a part of the one before it.
#pragma once

#include "forward/draw_item.h"

namespace quadrille {

// web/core/renderer/capture.ts explains each.
enum class BreakReason : uint8_t {
    First,
    Target,
    Camera,
    Background,
    Clip,
    Filter,
    Backdrop,
    Custom,
    Primitive,
    ViewFill,
    Format,
    Material,
    Passes,
    Additive,
    BlendMode,
    BatchNode,
    PageFull,
    Textures,
    Order,
    Shadows,
    Meshes,
};

struct LoggedDraw {
    BreakReason reason = BreakReason::First;
    uint32_t subject = UINT32_MAX;  // its model's
    uint32_t target = UINT32_MAX;   // whatever beginTarget was told
    uint32_t vertices = 0;
    uint32_t images = 0;
    std::optional<uint32_t> firstEntry;  // for an overflow, whose subject this tells
};

class DrawLog {
public:
    // The first of the device's draws must be yet to come.
    explicit DrawLog(const gfx::Device& device) : device_(device) {}

    void beginTarget(uint32_t target);
    // For what parts two draws without being one of the device's.
    void noteBreak(BreakReason reason) { pending_ = pending_.value_or(reason); }
    // Each accounts for the draws that the device has made since the last call, if any.
    void noteModel(const DrawItem& item, uint32_t vertices);
    // For the rest of an item that is too long for one draw.
    void noteOverflow(const DrawItem& item, uint32_t vertices, uint32_t firstEntry);
    void noteOther(BreakReason reason, const Model* model = nullptr);

    std::span<const LoggedDraw> draws() const { return draws_; }

private:
    BreakReason compare(const DrawItem& item) const;

    const gfx::Device& device_;
    std::vector<LoggedDraw> draws_;
    uint32_t target_ = UINT32_MAX;
    std::optional<BreakReason> pending_;  // what has come since the last model
    DrawItem last_;
};

}  // namespace quadrille
