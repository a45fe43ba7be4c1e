// Particle systems. JavaScript has checked every number.
#include <emscripten/bind.h>

#include "assembler/source_assembler.h"
#include "page.h"
#include "particles/particle_system.h"

namespace quadrille {
namespace {

ParticleSystem& systemOf(uint32_t node) {
    return static_cast<ParticleSystem&>(*page().nodes.renderData(slotOf(node)).quads);
}

SourceNode sourceNode(uint32_t node) {
    return {page().nodes, page().frames, slotOf(node)};
}

// In the order of web/particles/particle-system.ts.
enum class ParticleOrder : uint8_t {
    Create,
    Configure,  // the scratch memory has a ParticleConfig, and then this many bursts
    Seed,
    Start,
    Stop,
    Clear,
    Burst,
    Report,
    Advance,  // by the seconds in `results`; returns its events
    Count,
    IsEmitting,
};

// One entry for all, since each function that Embind exports adds to the download.
uint32_t orderParticles(uint32_t node, uint32_t order, uint32_t value) {
    if (static_cast<ParticleOrder>(order) == ParticleOrder::Create) {
        setQuadSource(page().nodes, slotOf(node), std::make_shared<ParticleSystem>());
    }
    ParticleSystem& system = systemOf(node);
    const auto* config = reinterpret_cast<const ParticleConfig*>(page().scratch.data());
    switch (static_cast<ParticleOrder>(order)) {
        case ParticleOrder::Configure:
            system.configure(*config, {reinterpret_cast<const ParticleBurst*>(config + 1), value});
            break;
        case ParticleOrder::Seed:
            system.seed(value);
            break;
        case ParticleOrder::Create:
        case ParticleOrder::Start:
            system.start();
            break;
        case ParticleOrder::Stop:
            system.stop();
            break;
        case ParticleOrder::Clear:
            system.clear();
            break;
        case ParticleOrder::Burst:
            system.burst(sourceNode(node), value);
            break;
        case ParticleOrder::Report:
            system.reports = true;
            break;
        case ParticleOrder::Advance:
            return system.advance(sourceNode(node), page().results[0]);
        case ParticleOrder::Count:
            return system.particleCount();
        case ParticleOrder::IsEmitting:
            return system.isEmitting() ? 1 : 0;
    }
    return 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(particles) {
    emscripten::function("orderParticles", &orderParticles);
}

}  // namespace quadrille
