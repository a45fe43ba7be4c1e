#include "kinds/particles/particle_system.h"

#include "assembler/steps.h"
#include "material/draw_state.h"
#include "scene/node_math.h"

namespace quadrille {
namespace {

using Space = ParticleConfig::Space;

// The editors run at this rate. An emitter lasts a frame at least, and fills up within one at most.
constexpr double kFrameRate = 60;
// Longer times are cut into steps, so that paths keep their shape.
constexpr double kLongestStep = 1.0 / 30;
constexpr double kMostSteps = 600;
// So far from the pool's origin, a float is good to 1/1000 of a unit.
constexpr double kPreciseReach = 8192;

float halfTurns(double radians) {
    return static_cast<float>(radians * std::numbers::inv_pi);
}

}  // namespace

void ParticleSystem::configure(const ParticleConfig& config,
                               std::span<const ParticleBurst> bursts) {
    const bool keeps = config.orbits == config_.orbits && config.space == config_.space;
    config_ = config;
    bursts_.assign(bursts.begin(), bursts.end());
    if (!keeps) clear();
}

void ParticleSystem::start() {
    isEmitting_ = isRunning_ = true;
    elapsed_ = 0;
    // So the first is born at once.
    credit_ = 1 - 1e-6;
    lastPlace_.reset();
}

void ParticleSystem::clear() {
    pool_.reset(config_.orbits != 0);
    lastPlace_.reset();
    hasMoved_ = true;
}

void ParticleSystem::burst(const SourceNode& node, uint32_t count) {
    const Affine place = enterSpace(node);
    spawn({0, place, place}, count, 0, 0);
    // It may have been moved there only for this.
    lastPlace_.reset();
    isRunning_ = hasMoved_ = true;
}

// From the parent's space to the one that the particles stay in. Nothing if that is the node's own.
std::optional<Affine> ParticleSystem::parentToSpace(const SourceNode& node) const {
    const NodeStore& nodes = node.nodes;
    const auto space = static_cast<Space>(config_.space);
    Slot slot = nodes.parentOf(node.slot);
    if (space == Space::Grouped || isLoose_ || slot == kNoSlot) return std::nullopt;
    Affine transform(1.0);
    while (space == Space::Free && nodes.parentOf(slot) != kNoSlot &&
           nodes.roleOf(slot) != Role::Target) {
        transform = concatenate(localTransform(nodes.block(slot), slot), transform);
        slot = nodes.parentOf(slot);
    }
    return transform;
}

Affine ParticleSystem::toSpace(const SourceNode& node) const {
    const std::optional<Affine> outer = parentToSpace(node);
    if (!outer) return Affine(1.0);
    return concatenate(*outer, localTransform(node.nodes.block(node.slot), node.slot));
}

// Returns the emitter's place in the pool.
Affine ParticleSystem::enterSpace(const SourceNode& node) {
    const bool isOutside = node.nodes.block(node.slot).layer[node.slot] == kNoBranch;
    const bool arrives = isLoose_ && !isOutside;
    if (arrives || (isOutside && pool_.count() == 0)) isLoose_ = isOutside;

    const Affine place = toSpace(node);
    if (arrives || glm::distance(place[2], origin_) > kPreciseReach) {
        const glm::dvec2 before = std::exchange(origin_, place[2]);
        const Affine change = concatenate(
            translation(-origin_), concatenate(arrives ? place : Affine(1.0), translation(before)));
        pool_.transformBirths(change);
        if (lastPlace_) lastPlace_ = concatenate(change, *lastPlace_);
        hasMoved_ = true;
    }
    return concatenate(translation(-origin_), place);
}

uint32_t ParticleSystem::advance(const SourceNode& node, double seconds) {
    if (!isRunning_ || seconds == 0) return 0;
    // One that waits for burst() has nothing to complete until then.
    const bool isWaiting = pool_.count() == 0 && emissionRate() == 0 && bursts_.empty();
    const Affine to = enterSpace(node);
    const Affine from = std::exchange(lastPlace_, to).value_or(to);

    // What came before this leaves no trace. Twice a life lets a full pool settle too.
    const double horizon = 2 * (config_.lifespan.value + config_.lifespan.variance) + 1;
    if (seconds > horizon) {
        pool_.reset(config_.orbits != 0);
        elapsed_ += seconds - horizon;
        seconds = horizon;
    }
    const double steps = std::clamp(std::ceil(seconds / kLongestStep - 1e-6), 1.0, kMostSteps);
    for (int i = 0; i < steps; ++i) {
        pool_.step(static_cast<float>(seconds / steps), config_.gravity);
        if (!isEmitting_) continue;
        emit({seconds / steps, from + (to - from) * (i / steps),
              from + (to - from) * ((i + 1) / steps)});
    }
    pool_.trim();
    hasMoved_ = true;
    isRunning_ = isEmitting_ || pool_.count() > 0;
    return !isRunning_ && !isWaiting && reports ? animation_event::kComplete : 0;
}

double ParticleSystem::emissionRate() const {
    const double most = config_.maxParticles * kFrameRate;
    if (!std::isnan(config_.emissionRate)) return std::min(config_.emissionRate, most);
    if (!bursts_.empty()) return 0;
    return config_.maxParticles / std::max(config_.lifespan.value, 1 / kFrameRate);
}

void ParticleSystem::emit(const Step& step) {
    const double rate = emissionRate();
    const double begin = std::exchange(elapsed_, elapsed_ + step.seconds);
    double end =
        std::isnan(config_.duration) ? Box::kFar : std::max(config_.duration, 1 / kFrameRate);
    for (const auto [time, count] : bursts_) {
        if (time >= begin && time < elapsed_ && time <= end) spawn(step, count, time - begin, 0);
    }
    if (rate > 0 && begin < end) {
        const double before = credit_;
        const double count = std::floor(credit_ += rate * std::min(step.seconds, end - begin));
        credit_ -= count;
        spawn(step, count, (1 - before) / rate, count / rate);
    }
    // With nothing but bursts, it ends with the last.
    if (rate == 0) end = std::min(end, bursts_.empty() ? 0 : bursts_.back().time);
    isEmitting_ = elapsed_ <= end;
}

void ParticleSystem::spawn(const Step& step, double count, double earliest, double spread) {
    count = std::min(count, config_.maxParticles - pool_.count());
    if (count <= 0) return;
    pool_.reserve(static_cast<uint32_t>(count), static_cast<uint32_t>(config_.maxParticles));
    // Each has its own time and place, or a fast stream would come in clumps.
    for (int i = 0; i < count; ++i) {
        const double time = std::min(earliest + spread * i / count, step.seconds);
        const double share = time > 0 ? time / step.seconds : 0;
        spawnOne(step.from + (step.to - step.from) * share, step.seconds - time);
    }
}

void ParticleSystem::spawnOne(const Affine& birth, double age) {
    const ParticleConfig& c = config_;
    // A variance may be larger than the lifespan.
    const double life = pick(c.lifespan);
    Particle particle{.age = static_cast<float>(age / life), .birth = birth};
    if (life < 1e-6 || particle.age >= 1) return;
    particle.ageRate = static_cast<float>(1 / life);

    const auto change = [&](Varied end, double start, double least) {
        return std::isnan(end.value) ? 0 : std::max(pick(end), least) - start;
    };
    const double direction = pick(c.direction);
    if (c.orbits != 0) {
        const double radius = pick(c.startRadius);
        particle.velocity.x = halfTurns(pick(c.orbitSpeed));
        particle.velocity.y = static_cast<float>(change(c.endRadius, radius, -Box::kFar) / life);
        particle.position = {halfTurns(direction), radius};
    } else {
        const simd::F32x4 heading =
            simd::rotationColumns(simd::rotationPhases(simd::F64x2{direction, direction}));
        particle.velocity = glm::dvec2(heading[0], heading[1]) * pick(c.speed) + c.gravity * age;
        particle.position.x = static_cast<float>(c.positionVariance.x * random());
        particle.position.y = static_cast<float>(c.positionVariance.y * random());
        particle.radial = static_cast<float>(pick(c.radialAcceleration));
        particle.tangential = static_cast<float>(pick(c.tangentialAcceleration));
    }
    particle.position += particle.velocity * static_cast<float>(age);

    const double size = std::max(pick(c.startSize), 0.0);
    particle.size = static_cast<float>(size);
    particle.growth = static_cast<float>(change(c.endSize, size, 0));
    const double angle = pick(c.startRotation);
    particle.angle = halfTurns(c.alignsToDirection != 0 ? angle + direction : angle);
    particle.spin = halfTurns(change(c.endRotation, angle, -Box::kFar));
    particle.startColor = pickColor(c.startColor, c.startColorVariance);
    particle.endColor =
        std::isnan(c.endColor.r) ? particle.startColor : pickColor(c.endColor, c.endColorVariance);
    pool_.add(particle);
}

// From -1 to 1. It is a counter through a hash, so neighbouring seeds have nothing in common.
double ParticleSystem::random() {
    uint32_t bits = random_ += 0x9E3779B9;
    for (const uint32_t factor : {0x85EBCA6B, 0xC2B2AE35}) bits = (bits ^ bits >> 15U) * factor;
    return static_cast<int32_t>(bits ^ bits >> 16U) * 0x1p-31;
}

uint32_t ParticleSystem::pickColor(const glm::dvec4& color, const glm::dvec4& variance) {
    simd::F32x4 channels{};
    for (int i = 0; i < 4; ++i) {
        channels[i] = static_cast<float>(std::clamp(pick({color[i], variance[i]}), 0.0, 1.0));
    }
    return packColor(channels);
}

QuadSource::Change ParticleSystem::refresh(const SourceNode& node, std::span<const Box>) {
    const NodeStore& nodes = node.nodes;
    const NodeBlock& b = nodes.block(node.slot);
    enterSpace(node);
    // By way of the parent, since what has been born outlasts an emitter scaled to nothing.
    const std::optional<Affine> outer = parentToSpace(node);
    const Affine toRecords =
        concatenate(nodes.branch(b.parent[node.slot]).world,
                    outer ? invert(*outer).value_or(Affine(0.0)) : localTransform(b, node.slot));
    const BlendMode blend = b.blend[node.slot];
    const ParticleLook look{concatenate(toRecords, translation(origin_)),
                            std::bit_cast<glm::vec4>(b.edges[node.slot]), scalesByAlpha(blend)};
    const bool differs = std::exchange(look_, look) != look && pool_.count() > 0;
    const bool moved = std::exchange(hasMoved_, false) || differs;
    if (std::exchange(room_, pool_.room()) != pool_.room()) return Change::Layout;
    return moved ? Change::Moved : Change::None;
}

Box ParticleSystem::bounds(const SourceNode& node) const {
    const std::optional<Affine> toNode = invert(toSpace(node));
    if (!toNode) return {};
    return pool_.bounds({concatenate(*toNode, translation(origin_)), {-0.5, -0.5, 0.5, 0.5}});
}

void ParticleSystem::place(const SourceNode&, QuadPlaces out) const {
    pool_.place(look_, 0, room_ / 4, out);
}

}  // namespace quadrille
