// The layout of one vertex stream. Offsets and the stride are derived, and every type is a multiple
// of four bytes, so a format cannot break WebGL's rules on alignment or its stride limit of 255.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace quadrille::gfx {

enum class AttributeType : uint8_t {
    Float2,
    Float4,
    UnitU16x2,  // read as 0 to 1
    U16x4,      // read as whole floats
    UnitU8x4,
};

struct Attribute {
    AttributeType type{};
    uint8_t offset = 0;
};

class VertexFormat {
public:
    template <class... Types>
    constexpr explicit VertexFormat(Types... types) {
        static_assert(sizeof...(types) <= kMaxAttributes);
        (append(types), ...);
    }

    constexpr std::span<const Attribute> attributes() const { return {attributes_.data(), count_}; }
    constexpr uint8_t stride() const { return stride_; }

private:
    static constexpr size_t kMaxAttributes = 8;

    constexpr void append(AttributeType type) {
        attributes_[count_++] = {type, stride_};
        constexpr std::array<uint8_t, 5> kSizes{8, 16, 4, 8, 4};
        stride_ += kSizes[static_cast<size_t>(type)];
    }

    std::array<Attribute, kMaxAttributes> attributes_{};
    uint8_t count_ = 0;
    uint8_t stride_ = 0;
};

}  // namespace quadrille::gfx
