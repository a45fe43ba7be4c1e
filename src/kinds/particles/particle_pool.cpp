#include "kinds/particles/particle_pool.h"

#include "core/color.h"

namespace quadrille {
namespace {

using namespace simd;

constexpr uint32_t kMotionWords = 8;
constexpr uint32_t kLookWords = 12;
static_assert(sizeof(Particle) == sizeof(float) * (kMotionWords + kLookWords));

// A pool this small is not worth packing again to shrink.
constexpr uint32_t kSmallRoom = 1024;

// A fifth of the room is spare when it is as full as it gets, so closing up is seldom needed.
uint32_t roomFor(uint32_t count) {
    return (count + count / 4 + 7) / 4 * 4;
}

template <class Group>
auto* wordAt(Group* groups, uint32_t index, size_t word) {
    using Byte = std::conditional_t<std::is_const_v<Group>, const std::byte, std::byte>;
    return reinterpret_cast<Byte*>(groups + index / 4) + 16 * word + size_t{4} * (index % 4);
}

template <class Group>
void moveLane(Group* groups, uint32_t from, uint32_t to) {
    const std::byte* source = wordAt(groups, from, 0);
    std::byte* target = wordAt(groups, to, 0);
#pragma unroll
    for (size_t at = 0; at < sizeof(Group); at += 16)
        store(target + at, load<uint32_t>(source + at));
}

F32x4 squareRoot(F32x4 v) {
    return F32x4{std::sqrt(v[0]), std::sqrt(v[1]), std::sqrt(v[2]), std::sqrt(v[3])};
}

[[gnu::always_inline]] inline F32x4 sine(F32x4 halfTurns) {
    return rotationColumns(halfTurns);
}

F32x4 keep(I32x4 mask, F32x4 v) {
    return std::bit_cast<F32x4>(std::bit_cast<I32x4>(v) & mask);
}

F32x4 zipLow(F32x4 a, F32x4 b) {
    return __builtin_shufflevector(a, b, 0, 4, 1, 5);
}

F32x4 zipHigh(F32x4 a, F32x4 b) {
    return __builtin_shufflevector(a, b, 2, 6, 3, 7);
}

void storePairs(float* to, F32x4 a, F32x4 b) {
    store(to, zipLow(a, b));
    store(to + 4, zipHigh(a, b));
}

}  // namespace

void ParticlePool::reset(bool orbits) {
    std::ranges::fill(motions_, Motions{});
    used_ = count_ = 0;
    orbits_ = orbits;
    bends_ = turns_ = false;
}

Particle ParticlePool::at(uint32_t index) const {
    std::array<uint32_t, kMotionWords + kLookWords> words;
    for (size_t i = 0; i < words.size(); ++i) {
        words[i] =
            load<uint32_t>(i < kMotionWords ? wordAt(motions_.data(), index, i)
                                            : wordAt(looks_.data(), index, i - kMotionWords));
    }
    return std::bit_cast<Particle>(words);
}

void ParticlePool::put(uint32_t index, const Particle& particle) {
    const auto words = std::bit_cast<std::array<uint32_t, kMotionWords + kLookWords>>(particle);
    for (size_t i = 0; i < words.size(); ++i) {
        store(i < kMotionWords ? wordAt(motions_.data(), index, i)
                               : wordAt(looks_.data(), index, i - kMotionWords),
              words[i]);
    }
}

void ParticlePool::closeUp(uint32_t room) {
    // Both first, so that running out of memory leaves them alike.
    looks_.reserve(room / 4);
    motions_.reserve(room / 4);
    uint32_t kept = 0;
    Motions* motions = motions_.data();
    Looks* looks = looks_.data();
    for (uint32_t index = 0, end = used_; index < end; ++index) {
        if (load<float>(wordAt(motions, index, 0)) >= 1) continue;
        moveLane(motions, index, kept);
        moveLane(looks, index, kept++);
    }
    for (uint32_t index = kept; index < used_; ++index) motions_[index / 4].age[index % 4] = 1;
    used_ = kept;
    motions_.resize(room / 4);
    looks_.resize(room / 4);
}

void ParticlePool::reserve(uint32_t more, uint32_t most) {
    if (used_ + more <= room()) return;
    const uint32_t wanted = count_ + more;
    // A small system takes all its room at once, and so never allocates again.
    const uint32_t grown = roomFor(std::max(wanted, std::min(most, 2 * wanted + kSmallRoom / 2)));
    closeUp(roomFor(wanted) <= room() ? room() : grown);
}

void ParticlePool::add(const Particle& particle) {
    put(used_++, particle);
    ++count_;
    bends_ |= particle.radial != 0 || particle.tangential != 0;
    turns_ |= particle.angle != 0 || particle.spin != 0;
}

void ParticlePool::trim() {
    if (room() > 2 * kSmallRoom && count_ < room() / 16) closeUp(roomFor(4 * count_));
}

void ParticlePool::step(float seconds, glm::vec2 gravity) {
    const glm::vec2 pull = orbits_ ? glm::vec2(0) : gravity * seconds;
    const bool bends = bends_;
    I32x4 living{};
    for (Motions& m : std::span(motions_).first((used_ + 3) / 4)) {
        F32x4 vx = m.vx + pull.x;
        F32x4 vy = m.vy + pull.y;
        if (bends) {
            // The constant keeps a particle on the emitter itself from dividing by zero.
            const F32x4 scale = seconds / squareRoot(m.x * m.x + m.y * m.y + 1e-20F);
            vx += (m.x * m.radial - m.y * m.tangential) * scale;
            vy += (m.y * m.radial + m.x * m.tangential) * scale;
        }
        m.vx = vx;
        m.vy = vy;
        m.x += vx * seconds;
        m.y += vy * seconds;
        m.age += m.ageRate * seconds;
        living -= m.age < 1;
    }
    count_ = living[0] + living[1] + living[2] + living[3];
    if (count_ == 0) used_ = 0;
}

void ParticlePool::transformBirths(const Affine& transform) {
    for (uint32_t index = 0; index < used_; ++index) {
        Particle particle = at(index);
        particle.birth = concatenate(transform, Affine(particle.birth));
        put(index, particle);
    }
}

void ParticlePool::place(const ParticleLook& look, uint32_t first, uint32_t end,
                         QuadPlaces out) const {
    const glm::mat3x2 space(look.toRecords);
    const glm::vec4 edges = look.edges;
    const bool premultiplies = look.premultiplies;
    const bool orbits = orbits_;
    const bool turns = turns_;
    const Motions* motions = motions_.data();
    const Looks* looks = looks_.data();
    const F32x4 quarters = unpackBytes(out.ownLook.color) * 4.0F;
    const uint32_t picture = out.ownLook.picture;
    for (; first < end; ++first, out.origins += 8, out.axes += 16, out.looks += 4) {
        const Motions& m = motions[first];
        const I32x4 living = m.age < 1;
        if (!anyLane(living)) {
            for (size_t i = 0; i < 16; i += 4) store(out.axes + i, F32x4{});
            continue;
        }
        const Looks& l = looks[first];
        // The emitter's axes at the birth, and then the particle's own, in the records' space.
        const F32x4 xx = space[0].x * l.xx + space[1].x * l.xy;
        const F32x4 xy = space[0].y * l.xx + space[1].y * l.xy;
        const F32x4 yx = space[0].x * l.yx + space[1].x * l.yy;
        const F32x4 yy = space[0].y * l.yx + space[1].y * l.yy;
        const F32x4 size = l.size + l.growth * m.age;
        const F32x4 angle = l.angle + l.spin * m.age;
        const F32x4 cosines = turns ? size * sine(angle + 0.5F) : size;
        const F32x4 sines = turns ? size * sine(angle) : F32x4{};
        const F32x4 ux = keep(living, xx * cosines + yx * sines);
        const F32x4 uy = keep(living, xy * cosines + yy * sines);
        const F32x4 vx = keep(living, yx * cosines - xx * sines);
        const F32x4 vy = keep(living, yy * cosines - xy * sines);

        const F32x4 x = orbits ? m.y * sine(m.x + 0.5F) : m.x;
        const F32x4 y = orbits ? m.y * sine(m.x) : m.y;
        const F32x4 birthX = space[2].x + space[0].x * l.originX + space[1].x * l.originY;
        const F32x4 birthY = space[2].y + space[0].y * l.originX + space[1].y * l.originY;
        storePairs(out.origins,
                   keep(living, birthX + (xx * x + yx * y) + (ux * edges.x + vx * edges.y)),
                   keep(living, birthY + (xy * x + yy * y) + (uy * edges.x + vy * edges.y)));

        const float width = edges.z - edges.x;
        const float height = edges.w - edges.y;
        storePairs(out.axes, zipLow(ux * width, vx * height), zipLow(uy * width, vy * height));
        storePairs(out.axes + 8, zipHigh(ux * width, vx * height),
                   zipHigh(uy * width, vy * height));

        const F32x4 age = keep(living, m.age);
        const auto channel = [&](int shift) __attribute__((always_inline)) {
            const auto start = __builtin_convertvector(l.startColor >> shift & 255, F32x4);
            const auto finish = __builtin_convertvector(l.endColor >> shift & 255, F32x4);
            return start + (finish - start) * age;
        };
        // In quarters of a level. Adding 2^23 rounds, and leaves the number in the float's low
        // bits.
        const auto round = [](F32x4 level) { return std::bit_cast<U32x4>(level + 0x1p23F) & 1023; };
        const F32x4 alpha = channel(24);
        const F32x4 gain = premultiplies ? alpha * (1.0F / 255) : F32x4{1, 1, 1, 1};
        const U32x4 r = round(channel(0) * gain * quarters[0]);
        const U32x4 g = round(channel(8) * gain * quarters[1]);
        const U32x4 b = round(channel(16) * gain * quarters[2]);
        const U32x4 a = round(alpha * quarters[3]);
        const U32x4 colors = r >> 2U | g >> 2U << 8U | b >> 2U << 16U | a >> 2U << 24U;
        const U32x4 rest =
            picture | (r & 3) | ((g & 3) | (b & 3) << 2U | a << 4U) << kFineColorShift;
        store(out.looks, __builtin_shufflevector(colors, rest, 0, 4, 1, 5));
        store(out.looks + 2, __builtin_shufflevector(colors, rest, 2, 6, 3, 7));
    }
}

Box ParticlePool::bounds(const ParticleLook& look) const {
    Box box;
    for (uint32_t group = 0; 4 * group < used_; ++group) {
        std::array<glm::vec2, 4> origins{};
        std::array<glm::mat2, 4> axes{};
        std::array<RecordLook, 4> looks;
        place(look, group, group + 1, {&origins[0].x, &axes[0][0].x, looks.data()});
        for (size_t i = 0; i < 4; ++i) {
            if (axes[i][0] == axes[i][1]) continue;
            box |= Box{{0, 0}, {1, 1}}.transformed(
                Affine(glm::mat3x2(axes[i][0], axes[i][1], origins[i])));
        }
    }
    return box;
}

}  // namespace quadrille
