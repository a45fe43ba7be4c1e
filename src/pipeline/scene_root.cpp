#include "pipeline/scene_root.h"

#include "scene/node_space.h"

namespace quadrille {
namespace {

// Sets all that does not depend on what is looked at.
void aim(View& view, const Camera& camera, const Backing& backing) {
    Optics optics = camera.optics(backing.size);
    view.resolution = backing.resolution();
    view.worldToPixels = optics.toTarget = concatenate(backing.toPixels, optics.toTarget);
    view.viewport = camera.viewport(backing.size).transformed(backing.toPixels);
    view.limit = Box{{0, 0}, backing.size}.transformed(backing.toPixels);
    view.lens = LazyLens(optics);
    view.mask = static_cast<uint32_t>(camera.mask);
}

}  // namespace

void SceneRoot::place(const NodeStore& nodes, bool roundsPixels) {
    const Slot root = nodes.branch(id).node;
    transform_ = localTransform(nodes.block(root), root);
    if (roundsPixels) transform_[2] = toWholeUnits(transform_[2]);
    isTilted_ = quadrille::isTilted(nodes.block(root), root);
    matrix_ = isTilted_ ? localMatrix(nodes.block(root), root)
                        : toMatrix(transform_, nodes.block(root).scaleZ[root]);
}

void SceneRoot::lookThrough(const NodeStore& nodes, const Camera& camera, const Backing& backing,
                            View& view) const {
    aim(view, camera, backing);
    view.sceneToWorld = concatenate(transform_, recordsToLayer(nodes, id));
    const Affine anchored = translation(-camera.centre(backing.size));
    // In doubles where it can be, as the view may be far from the world's origin.
    view.sceneToLens = isTilted_
                           ? toMatrix(anchored) * matrix_ * toMatrix(recordsToLayer(nodes, id))
                           : toMatrix(concatenate(anchored, view.sceneToWorld), matrix_[2][2]);
    view.isFlat = camera.isFlat() && !isTilted_;
}

void lookAtChildren(const NodeStore& nodes, BranchId target, const Backing& backing, View& view) {
    aim(view, Camera{}, backing);
    view.sceneToWorld = recordsToLayer(nodes, target);
    const Affine anchored = translation(-Camera{}.centre(backing.size));
    view.sceneToLens = toMatrix(concatenate(anchored, view.sceneToWorld));
}

}  // namespace quadrille
