#include "scene/node_list.h"

namespace quadrille {
namespace {

using Store = NodeField::Store;

// Calls visit(first, step, across): the first node's first number, and the distances to the next
// node's and to its own next.
template <class Visit>
void visitNumbers(NodeColumns& nodes, const NodeField& field, Slot slot, Visit visit) {
    NodeBlock& b = nodes.block(slot);
    switch (field.store) {
        case Store::Pairs:
            return visit(
                reinterpret_cast<double*>(&b) + field.offset + size_t{2} * (slot % kBlockSize), 2,
                1);
        case Store::Depths:
            return visit(&nodes.editDepth(slot).z + field.offset, sizeof(Depth) / sizeof(double),
                         1);
        case Store::ScaleZ:
            return visit(&b.scaleZ[slot], 1, 0);
        case Store::Values:
            return visit(&b.extras->values[field.offset][slot], 1,
                         sizeof(Column<float>) / sizeof(float));
        case Store::Tints:
            return visit(&b.tint[slot], 1, 0);
    }
}

// Only tints are whole numbers. Their alpha is neither read nor changed.
template <class To, class From>
To convert(From number, To old = {}) {
    if constexpr (std::is_integral_v<To>) return static_cast<To>(number) | (old & 0xFF000000U);
    if constexpr (std::is_integral_v<From>) return number & 0xFFFFFFU;
    return static_cast<To>(number);
}

}  // namespace

template <class Number>
size_t firstNotFinite(std::span<const Number> numbers) {
    using Bits = std::conditional_t<sizeof(Number) == 4, uint32_t, uint64_t>;
    // Adding one to an exponent that is all ones carries into the sign. With no branch, the
    // compiler takes a vector at a time.
    constexpr auto kExponent = std::bit_cast<Bits>(std::numeric_limits<Number>::infinity());
    constexpr auto kOne = std::bit_cast<Bits>(std::numeric_limits<Number>::min());
    Bits carries = 0;
    for (const Number number : numbers) carries |= (std::bit_cast<Bits>(number) & kExponent) + kOne;
    if (!std::signbit(std::bit_cast<Number>(carries))) return numbers.size();
    return std::ranges::find_if(numbers, [](Number each) { return !std::isfinite(each); }) -
           numbers.begin();
}

void NodeList::assign(const NodeColumns& nodes, std::span<const NodeId> ids) {
    runs_.reserve(ids.size());
    ids_.assign(ids.begin(), ids.end());
    findRuns(nodes);
}

bool NodeList::refresh(const NodeColumns& nodes) {
    const uint32_t freed = nodes.freedCount() - freedBefore_;
    if (freed >= kNodeGenerations) return false;
    if (freed > 0) findRuns(nodes);
    return true;
}

void NodeList::findRuns(const NodeColumns& nodes) {
    freedBefore_ = nodes.freedCount();
    runs_.clear();
    bool goesOn = false;
    for (uint32_t i = 0; i < ids_.size(); ++i) {
        const Slot slot = ids_[i].slot();
        if (!nodes.alive(ids_[i])) {
            ids_[i] = {};
        } else if (goesOn && slot == ids_[i - 1].slot() + 1 && slot % kBlockSize != 0) {
            ++runs_.back().count;
        } else {
            runs_.push_back({i, slot, 1});
        }
        goesOn = static_cast<bool>(ids_[i]);
    }
}

template <class Visit>
void NodeList::forEachRun(uint32_t first, uint32_t end, Visit visit) const {
    const auto endOf = [](const Run& run) { return run.index + run.count; };
    for (auto run = std::ranges::upper_bound(runs_, first, {}, endOf);
         run != runs_.end() && run->index < end; ++run) {
        const uint32_t from = std::max(first, run->index);
        visit(Run{from, run->slot + from - run->index, std::min(end, endOf(*run)) - from});
    }
}

template <class Number>
void NodeList::write(NodeColumns& nodes, const NodeField& field, std::span<const Number> numbers,
                     uint32_t first, uint32_t end) const {
    const size_t width = field.width;
    forEachRun(first, end, [&](const Run run) {
        const Number* from = &numbers[run.index * width];
        visitNumbers(nodes, field, run.slot, [&]<class To>(To* to, size_t step, size_t across) {
            if constexpr (std::is_same_v<To, double>) {
                for (size_t i = 0; width == 2 && i < size_t{2} * run.count; i += 2) {
                    if constexpr (std::is_same_v<Number, float>) {
                        simd::store(to + i, simd::widen(from + i));
                    } else {
                        simd::store(to + i, simd::load<simd::F64x2>(from + i));
                    }
                }
                if (width == 2) return;
            }
            for (size_t part = 0; part < width; ++part) {
                for (size_t i = 0; i < run.count; ++i) {
                    To& kept = to[i * step + part * across];
                    kept = convert<To>(from[i * width + part], kept);
                }
            }
        });
        const DirtyFlags flags = field.flags;
        for (DirtyFlags& dirty : std::span(&nodes.block(run.slot).dirty[run.slot], run.count))
            dirty |= flags;
    });
    nodes.noteWrites();
}

void NodeList::read(NodeColumns& nodes, const NodeField& field, std::span<double> numbers,
                    uint32_t first, uint32_t end) const {
    const size_t width = field.width;
    forEachRun(first, end, [&](const Run run) {
        if (field.store == Store::Depths && !nodes.block(run.slot).depths) return;
        double* to = &numbers[run.index * width];
        visitNumbers(nodes, field, run.slot, [&](const auto* from, size_t step, size_t across) {
            for (size_t i = 0; i < run.count; ++i) {
                for (size_t part = 0; part < width; ++part)
                    to[i * width + part] = convert<double>(from[i * step + part * across]);
            }
        });
    });
}

glm::uvec2 NodeList::nextWithOneMaterial(const NodeColumns& nodes, uint32_t index) const {
    const auto materialAt = [&](uint32_t i) {
        return nodes.block(ids_[i].slot()).material(ids_[i].slot());
    };
    while (index < ids_.size() && !ids_[index]) ++index;
    uint32_t end = index;
    while (end < ids_.size() && (!ids_[end] || materialAt(end) == materialAt(index))) ++end;
    return {index, end};
}

template size_t firstNotFinite(std::span<const float>);
template size_t firstNotFinite(std::span<const double>);
template void NodeList::write(NodeColumns&, const NodeField&, std::span<const float>, uint32_t,
                              uint32_t) const;
template void NodeList::write(NodeColumns&, const NodeField&, std::span<const double>, uint32_t,
                              uint32_t) const;

}  // namespace quadrille
