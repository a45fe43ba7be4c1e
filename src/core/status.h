// The one table of things that can go wrong. Each name is the `code` that JavaScript users see.
#pragma once

#include <cstdint>
#include <string>

namespace quadrille {

enum class Status : uint8_t {
    Ok,
    NodeDestroyed,
    WouldCreateCycle,
    SceneRoot,
    TextureDestroyed,
    ImageTooLarge,
    UploadFailed,
    ShaderFailed,
    ClipsTooDeep,
    InvalidStencil,
    ClipInStencil,
    SamplesItself,
    WrongRenderer,
    FormatMismatch,
    IndexOutOfRange,
    FilterInStencil,
    FiltersTooDeep,
    MasksTooDeep,
    TooManyLights,
    TooManyMeshes,
    TooManyVertices,
};

constexpr const char* statusCode(Status status) {
    switch (status) {
        case Status::Ok:
            return "OK";
        case Status::NodeDestroyed:
            return "NODE_DESTROYED";
        case Status::WouldCreateCycle:
            return "CYCLE";
        case Status::SceneRoot:
            return "SCENE_ROOT";
        case Status::TextureDestroyed:
            return "TEXTURE_DESTROYED";
        case Status::ImageTooLarge:
            return "IMAGE_TOO_LARGE";
        case Status::UploadFailed:
            return "UPLOAD_FAILED";
        case Status::ShaderFailed:
            return "SHADER_FAILED";
        case Status::ClipsTooDeep:
            return "CLIPS_TOO_DEEP";
        case Status::InvalidStencil:
            return "INVALID_STENCIL";
        case Status::ClipInStencil:
            return "CLIP_IN_STENCIL";
        case Status::SamplesItself:
            return "SAMPLES_ITSELF";
        case Status::WrongRenderer:
            return "WRONG_RENDERER";
        case Status::FormatMismatch:
            return "FORMAT_MISMATCH";
        case Status::IndexOutOfRange:
            return "INDEX_OUT_OF_RANGE";
        case Status::FilterInStencil:
            return "FILTER_IN_STENCIL";
        case Status::FiltersTooDeep:
            return "FILTERS_TOO_DEEP";
        case Status::MasksTooDeep:
            return "MASKS_TOO_DEEP";
        case Status::TooManyLights:
            return "TOO_MANY_LIGHTS";
        case Status::TooManyMeshes:
            return "TOO_MANY_MESHES";
        case Status::TooManyVertices:
            return "TOO_MANY_VERTICES";
    }
    return "";
}

// Something that went wrong inside a frame, where there is no caller to refuse. The frame goes on.
struct Problem {
    Status status = Status::Ok;
    uint32_t subject = 0;  // the bits of the handle concerned
    std::string detail;    // such as a compiler's log

    bool operator==(const Problem&) const = default;
};

}  // namespace quadrille
