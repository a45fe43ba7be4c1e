#include "formats/json.h"

#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

namespace quadrille {
namespace {

// The library's own builder searches an ordered object for every key that it adds, which is
// quadratic in the size of an object. This one appends.
// NOLINTBEGIN(readability-identifier-naming): the library calls these by name.
class Builder {
public:
    Builder(Json& root, std::string& error) : root_(root), error_(error) {}

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(int64_t value) { return add(static_cast<double>(value)); }
    bool number_unsigned(uint64_t value) { return add(static_cast<double>(value)); }
    bool number_float(double value, const std::string&) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    static bool binary(Json::binary_t&) { return false; }
    bool start_object(size_t) { return open(Json::value_t::object); }
    bool start_array(size_t) { return open(Json::value_t::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        open_.back()->get_ptr<Json::object_t*>()->emplace_back(std::move(name), nullptr);
        return true;
    }

    bool parse_error(size_t, const std::string&, const Json::exception& exception) {
        const std::string_view what = exception.what();
        error_ = "it is not valid JSON: ";
        error_ += what.substr(what.find("] ") + 2, 200);
        return false;
    }

private:
    Json& place() {
        if (open_.empty()) return root_;
        if (auto* array = open_.back()->get_ptr<Json::array_t*>()) return array->emplace_back();
        return open_.back()->get_ptr<Json::object_t*>()->back().second;
    }

    bool add(Json value) {
        place() = std::move(value);
        return true;
    }

    bool open(Json::value_t type) {
        if (open_.size() == kMaxJsonDepth) {
            error_ = "it is nested more than " + std::to_string(kMaxJsonDepth) + " levels deep";
            return false;
        }
        open_.push_back(&(place() = Json(type)));
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    Json& root_;
    std::string& error_;
    std::vector<Json*> open_;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

Json parseJson(std::string_view text, std::string& error) {
    Json root;
    Builder builder(root, error);
    // Json::sax_parse would also link the readers of five binary formats.
    using Input = decltype(nlohmann::detail::input_adapter(text));
    nlohmann::detail::parser<Json, Input> parser(nlohmann::detail::input_adapter(text));
    if (!parser.sax_parse(&builder)) return nullptr;
    return root;
}

std::optional<double> numberOf(const Json& value) {
    if (const double* number = value.get_ptr<const double*>()) return *number;
    const std::string* text = value.get_ptr<const std::string*>();
    if (!text) return std::nullopt;
    char* end = nullptr;
    const double number = std::strtod(text->c_str(), &end);
    if (end == text->c_str() || *end != '\0' || !std::isfinite(number)) return std::nullopt;
    return number;
}

}  // namespace quadrille
