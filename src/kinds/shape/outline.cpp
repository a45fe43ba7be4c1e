#include "kinds/shape/outline.h"

namespace quadrille {
namespace {

bool readBox(const RoundedBox& box, Outline& outline) {
    const glm::dvec2 halfSize = glm::abs(box.size) / 2.0;
    const double shorter = std::min(halfSize.x, halfSize.y);
    if (shorter == 0) return false;
    glm::dvec4 radii = box.fittedRadii() / shorter;
    if (box.size.x < 0) radii = {radii[1], radii[0], radii[3], radii[2]};
    if (box.size.y < 0) radii = {radii[3], radii[2], radii[1], radii[0]};
    outline = {box.corner + box.size / 2.0, halfSize, glm::min(radii, 1.0)};
    outline.isClockwise = box.size.x * box.size.y > 0;
    // The shader gives each corner a quarter of the box.
    return std::max({radii[0], radii[1], radii[2], radii[3]}) < 1 + 1e-9;
}

bool readEllipse(const Arc& arc, Outline& outline) {
    outline = {arc.centre, arc.radii};
    outline.isEllipse = arc.radii.x != arc.radii.y;
    outline.isClockwise = arc.sweep > 0;
    return arc.radii.x > 0 && arc.radii.y > 0 && std::abs(arc.sweep) >= kTau &&
           (!outline.isEllipse || arc.rotation == 0);
}

}  // namespace

const double* readOutline(std::span<const double> path, const double* at, Outline& outline) {
    const double* const end = path.data() + path.size();
    Command command(at);
    // A whole arc that no line leads to, as Canvas 2D programs draw a circle.
    if (command.verb == Verb::Move && command.next() < end) {
        const glm::dvec2 from = command.point();
        command = Command(command.next());
        if (command.verb != Verb::Arc) return nullptr;
        const Arc arc = command.arc();
        if (glm::distance(from, arc.at(arc.start)) > 1e-6 * arc.radii.x) return nullptr;
    } else if (command.verb == Verb::Arc && at != path.data()) {
        return nullptr;
    }
    const bool isRound = command.verb == Verb::Arc || command.verb == Verb::Ellipse;
    if (isRound ? !readEllipse(command.arc(), outline)
                : command.verb != Verb::Box || !readBox(command.box(), outline)) {
        return nullptr;
    }
    at = command.next();
    const bool closes = at < end && Command(at).verb == Verb::Close;
    outline.isClosed = closes || command.verb != Verb::Arc;
    return closes ? at + 1 : at;
}

}  // namespace quadrille
