// Particle systems. JavaScript checks every number.
#include <emscripten/bind.h>

#include "kinds/particles/particle_assembler.h"
#include "page.h"

namespace quadrille {
namespace {

ParticleSystem& systemOf(uint32_t node) {
    return ParticleAssembler::of(page().nodes, slotOf(node));
}

SourceNode sourceNode(uint32_t node) {
    return {page().nodes, page().frames, slotOf(node)};
}

void makeParticles(uint32_t node) {
    kind<ParticleAssembler>()
        .make(page().nodes, {node}, std::make_shared<ParticleSystem>())
        .start();
}

// The scratch memory has a ParticleConfig, and then its bursts.
void configureParticles(uint32_t node, uint32_t burstCount) {
    const auto* config = reinterpret_cast<const ParticleConfig*>(page().scratch.data());
    const auto* bursts = reinterpret_cast<const ParticleBurst*>(config + 1);
    systemOf(node).configure(*config, {bursts, burstCount});
}

void burstParticles(uint32_t node, uint32_t count) {
    systemOf(node).burst(sourceNode(node), count);
}

// The seconds arrive in `results`, since JavaScript would box an argument. Returns the event bits.
uint32_t advanceParticles(uint32_t node) {
    return systemOf(node).advance(sourceNode(node), page().results[0]);
}

}  // namespace

EMSCRIPTEN_BINDINGS(particles) {
    using namespace emscripten;
    enum_<ParticleConfig::Space>("ParticleSpace")
        .value("free", ParticleConfig::Space::Free)
        .value("relative", ParticleConfig::Space::Relative)
        .value("grouped", ParticleConfig::Space::Grouped);
    constant("MAX_PARTICLES", kMaxParticles);
    function("makeParticles", &makeParticles);
    function("configureParticles", &configureParticles);
    function("burstParticles", &burstParticles);
    function("advanceParticles", &advanceParticles);
    function("seedParticles", +[](uint32_t node, uint32_t seed) { systemOf(node).seed(seed); });
    function("startParticles", +[](uint32_t node) { systemOf(node).start(); });
    function("stopParticles", +[](uint32_t node) { systemOf(node).stop(); });
    function("clearParticles", +[](uint32_t node) { systemOf(node).clear(); });
    function("reportParticleEvents", +[](uint32_t node) { systemOf(node).reports = true; });
    function(
        "particleCount", +[](uint32_t node) -> uint32_t { return systemOf(node).particleCount(); });
    function("isEmitting", +[](uint32_t node) { return systemOf(node).isEmitting(); });
}

}  // namespace quadrille
