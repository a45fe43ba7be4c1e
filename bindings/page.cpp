#include "page.h"

#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include "spare_memory.h"

// clang-format off
EM_JS(bool, uploadImage, (uint32_t image, int32_t x, int32_t y), {
    return Module['callbacks'].uploadImage(GLctx, image >>> 0, x, y);
});
// clang-format on

namespace quadrille {

bool BrowserPixels::upload(gfx::ImageId image) {
    return uploadImage(image.bits, -1, -1);
}

bool BrowserPixels::uploadAt(gfx::ImageId image, glm::uvec2 offset) {
    return uploadImage(image.bits, static_cast<int32_t>(offset.x), static_cast<int32_t>(offset.y));
}

Page& page() {
    static Page& shared = *new Page;
    return shared;
}

EMSCRIPTEN_BINDINGS(page) {
    using emscripten::function;
    function(
        "statusCode",
        +[](int status) { return addressOf(statusCode(static_cast<Status>(status))); });
    function(
        "scratchAddress", +[](uint32_t words) {
            if (words > page().scratch.size()) {
                requireSpareMemory();
                page().scratch.resize(words);
            }
            return addressOf(page().scratch.data());
        });
    function("resultsAddress", +[] { return addressOf(page().results.data()); });
}

}  // namespace quadrille
