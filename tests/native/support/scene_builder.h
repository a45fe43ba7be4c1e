// Makes the nodes of a scene file in tests/scenes, as web/files/build-scene.ts does in a browser.
// It knows the kinds that need no Canvas or JavaScript, and fails the test at any other.
#pragma once

#include "support/test_scene.h"

namespace quadrille::test {

Pixels readPng(const std::string& name);
void buildScene(const std::string& name, TestPage& page, TestScene& scene);

}  // namespace quadrille::test
