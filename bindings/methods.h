// Exports a function whose first parameter is an object, which JavaScript knows by its address.
// Embind's class_ would do the same with 4 kB more of download. See web/wasm/objects.ts.
#pragma once

#include <emscripten/bind.h>

namespace quadrille {

template <auto Function>
struct Method;

template <class Result, class Object, class... Parameters,
          Result (*Function)(Object&, Parameters...)>
struct Method<Function> {
    static Result call(uintptr_t address, Parameters... parameters) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        return Function(*reinterpret_cast<Object*>(address), parameters...);
    }
};

// Its name is that of the class, an underscore, and its own.
template <auto Function>
void method(const char* name) {
    emscripten::function(name, &Method<Function>::call);
}

template <class Object>
void destroyObject(Object& object) {
    delete &object;
}

}  // namespace quadrille
