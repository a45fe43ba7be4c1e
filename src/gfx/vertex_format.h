// The layout of one vertex stream. Offsets and the stride are derived, and every attribute is
// padded to four bytes, so a format cannot break WebGL's rules on alignment or its stride limit.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <span>

namespace quadrille::gfx {

// In the order of GL's own constants.
enum class Scalar : uint8_t { I8, U8, I16, U16, I32, U32, F32 };
// What a shader sees: the number as a float, the same scaled to 0 to 1 or -1 to 1, or an integer.
enum class Reading : uint8_t { Float, Normalized, Integer };

struct AttributeType {
    Scalar scalar = Scalar::F32;
    uint8_t count = 1;
    Reading reading = Reading::Float;

    constexpr uint32_t paddedSize() const {
        const uint32_t bytes = scalar <= Scalar::U8 ? 1 : scalar <= Scalar::U16 ? 2 : 4;
        return (bytes * count + 3) & ~3U;
    }
    bool operator==(const AttributeType&) const = default;
};

inline constexpr AttributeType kFloat2{Scalar::F32, 2};
inline constexpr AttributeType kFloat4{Scalar::F32, 4};
inline constexpr AttributeType kUnitBytes4{Scalar::U8, 4, Reading::Normalized};

struct Attribute {
    AttributeType type;
    uint8_t offset = 0;

    bool operator==(const Attribute&) const = default;
};

class VertexFormat {
public:
    // WebGL has 16. The renderer takes one, and some drivers count gl_VertexID as another.
    static constexpr size_t kMaxAttributes = 13;

    template <class... Types>
    constexpr explicit VertexFormat(Types... types) {
        (append(types), ...);
    }

    constexpr void append(AttributeType type) {
        assert(count_ < kMaxAttributes);
        attributes_[count_++] = {type, stride_};
        stride_ += type.paddedSize();
    }

    constexpr std::span<const Attribute> attributes() const { return {attributes_.data(), count_}; }
    constexpr uint8_t stride() const { return stride_; }
    bool operator==(const VertexFormat&) const = default;

private:
    std::array<Attribute, kMaxAttributes> attributes_{};
    uint8_t count_ = 0;
    uint8_t stride_ = 0;
};

}  // namespace quadrille::gfx
