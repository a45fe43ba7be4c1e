#include "formats/field.h"

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <ranges>

namespace quadrille {
namespace {

// Far past any real coordinate, and small enough that sums and products stay finite in floats.
constexpr double kMaxMagnitude = 1e9;

bool inRange(double number) {
    return std::abs(number) <= kMaxMagnitude;
}

constexpr size_t kLongestStep = 120;

uint32_t lineOf(const Json& value) {
    const auto* members = value.get_ptr<const Json::object_t*>();
    if (!members || members->empty() || members->front().first != "$line") return 0;
    const double* line = members->front().second.get_ptr<const double*>();
    return line && *line > 0 && inRange(*line) ? static_cast<uint32_t>(*line) : 0;
}

void addStep(std::string& path, std::string_view label) {
    if (!path.empty()) path += " > ";
    path += label.substr(0, kLongestStep);
}

struct Step {
    const Json* to;
    std::string label;
};

// Appends the steps from `from` to `target`, last first.
// NOLINTNEXTLINE(misc-no-recursion): parseJson bounds the depth
bool findSteps(const Json& from, const Json* target, std::vector<Step>& steps) {
    if (&from == target) return true;
    if (!from.is_structured()) return false;
    size_t index = 0;
    for (auto item = from.begin(); item != from.end(); ++item, ++index) {
        if (!findSteps(*item, target, steps)) continue;
        steps.push_back({&*item, from.is_object() ? item.key() : std::to_string(index)});
        return true;
    }
    return false;
}

}  // namespace

Field Field::child(const Json& value, std::string_view key) const {
    Field field = *this;
    field.value_ = field.nearest_ = &value;
    field.key_ = key;
    return field;
}

Field Field::named(std::string_view label) const {
    Field field = *this;
    if (!label.empty())
        field.names_ = std::make_shared<Name>(Name{value_, std::string(label), names_});
    return field;
}

Field Field::operator[](std::string_view key) const {
    if (isObject()) {
        // Of repeated keys the last counts, as in JSON.parse.
        const auto& members = *value_->get_ptr<const Json::object_t*>();
        for (auto member = members.rbegin(); member != members.rend(); ++member) {
            if (member->first == key) return child(member->second, member->first);
        }
    } else if (exists()) {
        failType("an object");
    }
    Field field = *this;
    field.value_ = nullptr;
    field.key_ = {};
    addStep(field.missingSteps_, key);
    return field;
}

Field Field::operator[](size_t index) const {
    if (!isObject()) return child((*value_->get_ptr<const Json::array_t*>()) [index], {});
    const auto& [name, value] = value_->get_ptr<const Json::object_t*>()->data()[index];
    return child(value, name);
}

size_t Field::size() const {
    if (isObject() || isArray()) return value_->size();
    if (exists()) failType("a list");
    return 0;
}

double Field::number() const {
    if (isText()) {
        const std::vector<double> found = numbersInText("must be a number");
        if (found.size() != 1) failType("a number");
        return found.empty() ? 0 : found[0];
    }
    const double* number = value_ ? value_->get_ptr<const double*>() : nullptr;
    if (number && inRange(*number)) return *number;
    failType(number ? "a number within a billion of zero" : "a number");
    return 0;
}

glm::dvec2 Field::pair(std::string_view x, std::string_view y) const {
    if (!exists()) failType("an object");
    return {(*this)[x].number(), (*this)[y].number()};
}

std::vector<double> Field::numbers() const {
    if (!isArray()) return numbersInText("must hold only numbers");
    std::vector<double> numbers;
    for (size_t i = 0; i < size() && !failed(); ++i) {
        const Field item = (*this)[i];
        if (!item.isArray()) numbers.push_back(item.number());
        for (size_t j = 0; item.isArray() && j < item.size(); ++j)
            numbers.push_back(item[j].number());
    }
    return numbers;
}

std::vector<double> Field::numbersInText(std::string_view problem) const {
    std::vector<double> numbers;
    const std::string source = text();
    const char* at = source.c_str();
    while (*(at += std::strspn(at, "{}, \t\r\n")) != '\0') {
        char* end = nullptr;
        numbers.push_back(std::strtod(at, &end));
        if (end == at || !inRange(numbers.back())) {
            fail(problem);
            return {};
        }
        at = end;
    }
    return numbers;
}

bool Field::flag() const {
    if (!exists()) return false;
    if (const bool* flag = value_->get_ptr<const bool*>()) return *flag;
    if (const double* number = value_->get_ptr<const double*>()) return *number != 0;
    const std::string word = isText() ? text() : "";
    const bool isTrue = word == "1" || word == "true";
    if (!isTrue && word != "0" && word != "false") failType("true or false");
    return isTrue;
}

int64_t Field::whole(int64_t least, int64_t most) const {
    const std::optional<double> number = value_ ? numberOf(*value_) : std::nullopt;
    if (number && *number >= static_cast<double>(least) && *number <= static_cast<double>(most) &&
        *number == std::floor(*number)) {
        return static_cast<int64_t>(*number);
    }
    failType("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    return least;
}

size_t Field::choice(std::initializer_list<std::string_view> names) const {
    const std::string given = textOr(*names.begin());
    std::string list;
    for (size_t index = 0; const std::string_view name : names) {
        if (name == given) return index;
        ++index;
        if (!name.empty()) list += (list.empty() ? "" : ", ") + std::string(name);
    }
    fail("is \"" + given.substr(0, 40) + "\", and must be one of " + list);
    return 0;
}

std::string Field::text() const {
    if (isText()) return *value_->get_ptr<const std::string*>();
    failType("text");
    return {};
}

void Field::fail(std::string_view problem) const {
    if (failed()) return;
    std::vector<Step> steps;
    findSteps(*root_, nearest_, steps);
    std::string path;
    uint32_t line = lineOf(*root_);
    for (const auto& [to, label] : std::views::reverse(steps)) {
        const Name* name = names_.get();
        while (name && name->of != to) name = name->earlier.get();
        addStep(path, name ? name->label : label);
        if (lineOf(*to) > 0) line = lineOf(*to);
    }
    if (!missingSteps_.empty()) path += (path.empty() ? "" : " > ") + missingSteps_;
    *error_ = path.empty() ? "it " : '"' + path + "\" ";
    if (line > 0) *error_ += "(line " + std::to_string(line) + ") ";
    *error_ += problem;
}

void Field::failType(std::string_view expected) const {
    fail(exists() ? "must be " + std::string(expected) : "is missing");
}

}  // namespace quadrille
