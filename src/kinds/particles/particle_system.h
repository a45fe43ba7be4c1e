// An emitter and its particles. The same seed and the same steps of time give the same particles.
#pragma once

#include "kinds/particles/particle_config.h"
#include "kinds/particles/particle_pool.h"

namespace quadrille {

class ParticleSystem final : public QuadSource {
public:
    // The living keep what they were born with, unless the mode or the space has changed.
    // The bursts are in order of time.
    void configure(const ParticleConfig& config, std::span<const ParticleBurst> bursts);
    void seed(uint32_t seed) { random_ = seed; }
    // From the beginning of its duration.
    void start();
    void stop() { isEmitting_ = false; }
    void clear();
    void burst(const SourceNode& node, uint32_t count);

    bool isEmitting() const { return isEmitting_; }
    uint32_t particleCount() const { return pool_.count(); }
    bool reports = false;  // whether anyone wants its events

    uint32_t advance(const SourceNode& node, double seconds) override;
    Change refresh(const SourceNode& node, std::span<const Box> areas) override;
    bool isStale() const override { return hasMoved_ || room_ != pool_.room(); }
    Box bounds(const SourceNode& node) const override;
    uint32_t count() const override { return room_; }
    void place(const SourceNode& node, QuadPlaces out) const override;

private:
    // A stretch of time that has just passed, and the emitter's place in the pool at its two ends.
    struct Step {
        double seconds;
        Affine from;
        Affine to;
    };

    std::optional<Affine> parentToSpace(const SourceNode& node) const;
    Affine toSpace(const SourceNode& node) const;
    Affine enterSpace(const SourceNode& node);
    void emit(const Step& step);
    // The first is born `earliest` seconds into the step, and the rest over `spread` more.
    void spawn(const Step& step, double count, double earliest, double spread);
    void spawnOne(const Affine& birth, double age);
    double emissionRate() const;
    double random();
    double pick(Varied range) { return range.value + range.variance * random(); }
    uint32_t pickColor(const glm::dvec4& color, const glm::dvec4& variance);

    ParticleConfig config_;
    std::vector<ParticleBurst> bursts_;
    ParticlePool pool_;
    uint32_t random_ = 0;

    bool isEmitting_ = false;
    bool isRunning_ = false;  // until it has stopped and its last particle has died
    double elapsed_ = 0;
    double credit_ = 0;  // towards the next birth
    std::optional<Affine> lastPlace_;

    // The pool holds floats, so its origin in the particles' space follows the emitter.
    glm::dvec2 origin_{};
    // Particles that were born outside any scene stay with the node until it is in one.
    bool isLoose_ = true;

    // As of the last refresh.
    ParticleLook look_;
    uint32_t room_ = 0;
    bool hasMoved_ = false;
};

}  // namespace quadrille
