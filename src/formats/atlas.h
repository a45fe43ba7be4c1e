// What one atlas file says, whichever tool wrote it. Images are named here and loaded elsewhere.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "material/frame_layout.h"

namespace quadrille {

inline constexpr size_t kMaxAtlasFrames = 100'000;
inline constexpr size_t kMaxAtlasSlices = 10'000;
inline constexpr size_t kMaxAnimationSteps = 1'000'000;  // over all of a file's animations

struct AtlasPage {
    std::string image;  // relative to the file; empty if the file does not say
    bool premultiplied = false;
};

struct AtlasFrame {
    std::string name;
    std::vector<std::string> aliases;
    uint32_t page = 0;
    FrameLayout layout;
    double duration = 0;  // seconds; zero if the file does not say
};

struct AtlasAnimation {
    std::string name;
    // In playing order: a position in this file, or a name that may be in a related file.
    std::vector<std::variant<uint32_t, std::string>> steps;
};

struct Atlas {
    std::vector<AtlasPage> pages;
    std::vector<AtlasFrame> frames;  // in file order
    std::vector<AtlasFrame> slices;  // named parts of those
    std::vector<AtlasAnimation> animations;
    std::vector<std::string> relatedFiles;
    std::string error;  // why the file was refused; if there is one, the rest is empty
};

// Reads TexturePacker JSON, Aseprite JSON, or a Cocos property list that has been turned into JSON.
Atlas readAtlas(std::string_view json);

}  // namespace quadrille
