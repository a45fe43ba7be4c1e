// JSON as the file readers need it: keys in file order, no exceptions, and a bound on nesting.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace quadrille {

using Json = nlohmann::ordered_json;

inline constexpr size_t kMaxJsonDepth = 256;

// On failure the result is null and `error` says what is wrong, and where.
Json parseJson(std::string_view text, std::string& error);

// A finite number, or text that is one.
std::optional<double> numberOf(const Json& value);

// Adds a member without looking for one of that name, which in a large object would be quadratic.
inline Json& append(Json& object, std::string name, Json value) {
    auto& members = *object.get_ptr<Json::object_t*>();
    return members.emplace_back(std::move(name), std::move(value)).second;
}

}  // namespace quadrille
