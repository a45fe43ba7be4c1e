// Reads a document by a JSON Schema. A validator would only say yes or no, where a reader must also
// leave out what it does not know and follow indices. It has the keywords that our schema uses.
#pragma once

#include <functional>

#include "formats/field.h"

namespace quadrille {

// Called after each value that has been read through a $ref, with the name of that definition.
using DefinitionHook = std::function<void(std::string_view definition, const Field& value)>;

// A copy with only the members that the schema names, in the schema's order. The branches of a
// oneOf must differ in their JSON type, or else in a constant member named "type".
Json conform(const Field& root, const Json& schema, const DefinitionHook& hook);

}  // namespace quadrille
