// Particle Designer's and Cocos's emitters, whose y points up and whose angles are degrees.
#pragma once

#include "formats/field.h"

namespace quadrille {

// Gives "config", as a ParticleSystem takes it but for the texture; "image", the name of a file;
// and "imageData", an image in base64, which may be empty.
Json readParticles(const Field& root);

}  // namespace quadrille
