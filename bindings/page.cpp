#include "page.h"

#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include <string>

// clang-format off
EM_JS(bool, uploadImage, (uint32_t image), { return Module['uploadImage'](GLctx, image >>> 0); });
// clang-format on

namespace quadrille {

bool BrowserPixels::upload(gfx::ImageId image) {
    return uploadImage(image.bits);
}

Page& page() {
    static Page& shared = *new Page;
    return shared;
}

EMSCRIPTEN_BINDINGS(page) {
    using emscripten::function;
    function(
        "statusCode",
        +[](int status) { return std::string(statusCode(static_cast<Status>(status))); });
    function(
        "scratchAddress", +[](uint32_t words) {
            page().scratch.resize(std::max<size_t>(words, page().scratch.size()));
            return addressOf(page().scratch.data());
        });
    function("resultsAddress", +[] { return addressOf(page().results.data()); });
}

}  // namespace quadrille
