#include "formats/json.h"

#include <cmath>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

namespace quadrille {
namespace {

// The library's own builder searches an ordered object for every key that it adds, which is
// quadratic in the size of an object, and copies its keys whenever it grows. This one gathers the
// members on a stack, and makes the object once its size is known.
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
    bool start_object(size_t) { return open(members_.size()); }
    bool start_array(size_t) { return open(kNoMembers); }
    bool end_array() { return add(close().items); }

    bool end_object() {
        const size_t first = close().firstMember;
        Json object = Json::object();
        auto& members = *object.get_ptr<Json::object_t*>();
        members.reserve(members_.size() - first);
        for (auto& [name, value] : std::span(members_).subspan(first))
            members.emplace_back(std::move(name), std::move(value));
        members_.resize(first);
        return add(std::move(object));
    }

    bool key(std::string& name) {
        members_.emplace_back(std::move(name), nullptr);
        return true;
    }

    bool parse_error(size_t, const std::string&, const Json::exception& exception) {
        const std::string_view what = exception.what();
        error_ = "it is not valid JSON: ";
        error_ += what.substr(what.find("] ") + 2, 200);
        return false;
    }

private:
    static constexpr size_t kNoMembers = SIZE_MAX;

    struct Container {
        size_t firstMember;  // of an object
        Json::array_t items;
    };

    bool add(Json value) {
        if (open_.empty()) {
            root_ = std::move(value);
        } else if (open_.back().firstMember == kNoMembers) {
            open_.back().items.push_back(std::move(value));
        } else {
            members_.back().second = std::move(value);
        }
        return true;
    }

    bool open(size_t firstMember) {
        if (open_.size() == kMaxJsonDepth) {
            error_ = "it is nested more than " + std::to_string(kMaxJsonDepth) + " levels deep";
            return false;
        }
        open_.push_back({firstMember, {}});
        return true;
    }

    Container close() {
        Container last = std::move(open_.back());
        open_.pop_back();
        return last;
    }

    Json& root_;
    std::string& error_;
    std::vector<Container> open_;
    std::vector<std::pair<std::string, Json>> members_;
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
