#include "batch/clip_table.h"

#include <cstring>

#include "forward/view.h"

namespace quadrille {

void ClipTable::reset() {
    entries_.assign(1, {});
}

ClipTable::Entry ClipTable::compute(Slot node, uint32_t outer) const {
    const Clip& clip = nodes_.data<Clip>(node);
    Entry entry = entries_[outer];
    entry.node = node;
    entry.outer = outer;
    entry.fits = !clip.stencil;
    if (!entry.fits || !clip.rect) return entry;

    const Affine toCells = nodes_.branch(nodes_.block(node).branch[node]).world;
    const std::optional<Affine> fromCells = invert(toCells);
    if (!fromCells || !clip.rect->hasArea()) {
        if (!clip.inverted) entry.bounds = {};
        return entry;
    }
    const glm::dvec2 half = clip.rect->size() / 2.0;
    const Shape shape{*fromCells, *clip.rect, std::min({clip.radius, half.x, half.y}),
                      clip.inverted};
    if (!clip.inverted) entry.bounds = entry.bounds & shape.rect.transformed(toCells);

    for (Shape& other : std::span(entry.shapes).first(entry.count)) {
        const Affine toOther = concatenate(other.fromCells, toCells);
        if (!shape.isPlain() || !other.isPlain() || !isUpright(toOther)) continue;
        other.rect = other.rect & shape.rect.transformed(toOther);
        return entry;
    }
    entry.fits = entry.count < entry.shapes.size();
    if (entry.fits) entry.shapes[entry.count++] = shape;
    return entry;
}

// One that does not fit is listed too, so that refresh() sees when it does.
std::optional<uint32_t> ClipTable::add(Slot node, uint32_t outer) {
    entries_.push_back(compute(node, outer));
    return entries_.back().fits ? std::optional<uint32_t>(entries_.size() - 1) : std::nullopt;
}

bool ClipTable::refresh() {
    for (size_t i = 1; i < entries_.size(); ++i) {
        const bool fitted = entries_[i].fits;
        entries_[i] = compute(entries_[i].node, entries_[i].outer);
        if (entries_[i].fits != fitted) return false;
    }
    return true;
}

// As shaders/clip.glsl reads it.
bool ClipTable::write() {
    using Record = std::array<glm::vec4, 5>;
    constexpr uint32_t kFloats = sizeof(Record) / sizeof(float);
    if (entries_.size() == 1) return false;
    const auto rows =
        static_cast<uint32_t>(entries_.size() * kFloats / gfx::DataTexture::kFloatsPerRow + 1);
    if (rows > rows_) texture_.resize(rows_ = 2 * rows);
    source_.boxes.resize(entries_.size());
    source_.shapeCount = 1;

    bool changed = false;
    for (uint32_t i = 0; i < entries_.size(); ++i) {
        const Entry& entry = entries_[i];
        Record record{};
        for (int k = 0; k < 2; ++k) {
            const auto& [fromCells, rect, radius, inverted] = entry.shapes[k];
            record[1 + 2 * k] = {fromCells[0], fromCells[1]};
            record[2 + 2 * k] = {rect.low - fromCells[2], rect.high - fromCells[2]};
            record[0][k] = static_cast<float>(radius);
            record[0][2 + k] = inverted ? -1 : 1;
        }
        source_.shapeCount = std::max(source_.shapeCount, entry.count);
        const glm::vec4 box(entry.bounds.low, -entry.bounds.high);
        changed |= std::exchange(source_.boxes[i], box) != box;
        const uint32_t at = i * kFloats;
        if (std::ranges::equal(floatsOf(record), std::span(texture_.floats() + at, kFloats)))
            continue;
        std::memcpy(texture_.edit(at, at + kFloats), &record, sizeof record);
    }
    return changed;
}

}  // namespace quadrille
