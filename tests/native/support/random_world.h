// Two scenes, three render targets and some loose nodes on one page, edited at random. Every edit
// is made twice: in the renderer's stores, and in the plain tree that the naive renderer draws.
#pragma once

#include "support/random_art.h"

namespace quadrille::test {

class RandomWorld {
public:
    // An `aligned` world keeps to whole pixels, quarter turns and opaque colours.
    // Only a `rich` one has more than groups and sprites, and more than one camera.
    // Most rich worlds that are not aligned also have tilts, meshes, billboards and lights.
    // Only a `dressed` one has materials, sprite modes, assemblers, animations, filters, masks
    // and the blend modes that read the backdrop.
    RandomWorld(uint32_t seed, bool aligned, bool rich, bool dressed);

    void edit();
    // Draws one of the scenes both ways.
    std::pair<Pixels, NaiveImage> draw();

    // Of the picks that draw() has compared with the naive renderer.
    struct PickCounts {
        int all = 0;
        int hits = 0;    // found a node
        int stacks = 0;  // found several, and so tested their order
    };
    const PickCounts& pickCounts() const { return pickCounts_; }

private:
    struct Twin : NaiveNode {
        NodeId id;
        std::unique_ptr<Twin> tiles;  // a tile layer's hidden child, which no edit can choose
        std::vector<Art> animation;
    };

    struct Screen {
        Rgba background;
        std::unique_ptr<TestScene> scene;
        Twin* root;
    };

    // Each may show those before it. The last has no children, and is drawn by a camera.
    struct TargetTwin {
        Twin* twin;
        Art art;
    };

    void straddleBlocks();
    Twin& addTwin(NodeId id);
    Twin& anyNode() { return *random_.among(twins_); }
    Twin& anyParent();
    bool isRoot(const NaiveNode& node) const;
    // The top of its tree, or the target that it is drawn in.
    static const Twin& rootOf(const Twin& twin);

    void spawn();
    void attach(Twin& child, Twin& parent);
    static void unlink(Twin& twin);
    void destroy(Twin& twin);
    void changeProperty(Twin& twin, int which);
    void changeLook(Twin& twin, int which);
    void changeAll();
    void changeArt();
    void dropPicture(Twin& twin);
    void keepToRules();
    void readTrustedState();
    void pickEverywhere(const Screen& screen);
    void checkMarquee(TestScene& scene, size_t camera, glm::dvec2 point, std::vector<Slot> drawn);

    // In random_kinds.cpp.
    NodeKind anyKind();
    void addTargets();
    void startKind(Twin& twin);
    void changeKindData(Twin& twin);
    void changeClip(Twin& twin);
    void changeCameras();
    void changeTarget();
    void keepTargetsApart();
    bool isStencil(const Twin& twin) const;
    static void drawCameras(NaiveImage& image, const Screen& screen, NodeId target);
    double length(int low, int high);

    // In random_looks.cpp.
    void addMaterials();
    void changeShared();
    void changeDressing(Twin& twin);
    void changeMaterial(Twin& twin);
    void changeValues(Twin& twin);
    void changeMode(Twin& twin);
    void changeFilters(Twin& twin);
    void changeAnimation(Twin& twin);
    void startAssembler(Twin& twin);
    void advance(const Screen& screen);
    void keepPolygonsWhole();

    // In random_pictures.cpp.
    bool isMask(const Twin& twin) const;
    void setBlend(Twin& twin, BlendMode mode);
    void changeIsolation(Twin& twin);
    void setMask(Twin& twin, Twin* mask);
    void keepMasksShallow();

    // In random_crowds.cpp.
    void startParticles(Twin& twin);
    ParticleSettings anyParticle();
    void changeParticles(Twin& twin);
    void addTileLayers(Twin& map);
    void changeTiles(Twin& tiles);
    void advanceCrowds();
    void readParallax();

    // In random_solids.cpp.
    void addSolids();
    NodeKind anyDeepKind();
    void changeTilt(Twin& twin);
    void changeMesh(Twin& twin);
    void changeLight(Twin& twin);

    Random random_;
    PickCounts pickCounts_;
    uint32_t fillers_ = 0;
    uint32_t drawCount_ = 0;
    bool aligned_;
    bool rich_;
    bool dressed_;
    bool deep_;
    bool erases_ = true;
    TestPage page_;
    std::vector<NaiveMaterial> materials_;
    std::vector<NaiveFilter> filters_;
    MaterialId ownMaterial_;
    std::vector<Sheet> sheets_;
    NaiveTileSet tileSet_;
    std::vector<std::pair<SolidSettings, uint32_t>> solids_;  // each with TestPage's number for it
    std::vector<Screen> screens_;
    std::vector<TargetTwin> targets_;
    std::vector<std::unique_ptr<Twin>> twins_;
};

}  // namespace quadrille::test
