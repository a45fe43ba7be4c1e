// JSON as the file readers need it: keys in file order, no exceptions, and a bound on nesting.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace quadrille {

using Json = nlohmann::ordered_json;

inline constexpr size_t kMaxJsonDepth = 256;

// On failure the result is null and `error` says what is wrong, and where.
Json parseJson(std::string_view text, std::string& error);

}  // namespace quadrille
