// Stands in for the browser. Each letter is a block half an em wide, "fi" is a ligature, Hebrew
// letters join and go from right to left, and a line may break after a hyphen.
#pragma once

#include <set>

#include "kinds/text/text_host.h"

namespace quadrille::test {

class BlockFont final : public TextHost {
public:
    void segment(Text word, std::span<uint8_t> flags) override;
    void findLevels(Text paragraph, std::span<uint8_t> levels) override;
    FontExtent measureFont(HostFont font) override;
    TextMetrics measure(HostFont font, Text text, bool isRightToLeft) override;
    bool drawsApart(uint32_t font, char16_t first, char16_t second) override;
    void paint(const PaintJob& job) override;
    void takePixels(glm::ivec2 size, uint32_t* pixels) override;
    void reportLoss(Slot /*label*/, bool /*isFont*/) override { ++losses; }

    uint32_t questions = 0;  // calls of any kind
    uint32_t painted = 0;
    uint32_t canvases = 0;
    uint32_t losses = 0;
    std::set<double> densities;
    double lastDensity = 0;

private:
    std::vector<uint32_t> canvas_;
};

}  // namespace quadrille::test
