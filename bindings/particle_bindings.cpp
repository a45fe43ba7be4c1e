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
enum class Order : uint8_t {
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
    if (static_cast<Order>(order) == Order::Create) {
        setQuadSource(page().nodes, slotOf(node), std::make_shared<ParticleSystem>());
    }
    ParticleSystem& system = systemOf(node);
    const auto* config = reinterpret_cast<const ParticleConfig*>(page().scratch.data());
    switch (static_cast<Order>(order)) {
        case Order::Configure:
            system.configure(*config, {reinterpret_cast<const ParticleBurst*>(config + 1), value});
            break;
        case Order::Seed:
            system.seed(value);
            break;
        case Order::Create:
        case Order::Start:
            system.start();
            break;
        case Order::Stop:
            system.stop();
            break;
        case Order::Clear:
            system.clear();
            break;
        case Order::Burst:
            system.burst(sourceNode(node), value);
            break;
        case Order::Report:
            system.reports = true;
            break;
        case Order::Advance:
            return system.advance(sourceNode(node), page().results[0]);
        case Order::Count:
            return system.particleCount();
        case Order::IsEmitting:
            return system.isEmitting() ? 1 : 0;
    }
    return 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(particles) {
    emscripten::function("orderParticles", &orderParticles);
}

}  // namespace quadrille
