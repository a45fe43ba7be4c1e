// Spine figures that walk and run, all in view and each at a time of its own.
const SIDE = 1024;

const FOX = { skeleton: '/art/fox.json', atlas: '/art/fox.atlas', skin: 'jade', height: 210 };
// The figure that Spine's users measure with. Its licence keeps it out of this repository.
const SPINEBOY = {
  skeleton: '/corpus/spine/spineboy-4.3-binary/spineboy-pro.skel',
  atlas: '/corpus/spine/spineboy-4.3-binary/spineboy-pma.atlas',
  height: 680,
};

/** `height` is that of a figure on the screen. */
function walkers(figure, height, sharesPoses) {
  return async (engine, { count, random }) => {
    const add = await engine.loadSpine(figure, sharesPoses);
    for (let i = 0; i < count; i++) {
      add({
        x: random() * SIDE,
        y: height + random() * (SIDE - height),
        scale: height / figure.height,
        skin: figure.skin,
        animation: i % 2 === 0 ? 'walk' : 'run',
        time: random(),
      });
    }
    return () => {};
  };
}

const BESIDE_PLUG_IN = { peers: ['pixi-spine'], isNew: true, maxDraws: 1 };

const ownPoses = (figure) => ({
  ...BESIDE_PLUG_IN,
  build: walkers(figure, 120, false),
  count: 200,
  target: 2,
  // The figures are drawn reduced. Quadrille averages their texels, and PixiJS samples them.
  samePicture: 4,
  rounds: 12,
});

// A baked figure shows the nearest of 60 poses a second, so the pictures agree only in their means.
const sharedPoses = (figure) => ({
  ...BESIDE_PLUG_IN,
  build: walkers(figure, 40, true),
  count: 2000,
  target: 10,
  comparesMeans: true,
  growth: { size: 4, time: 4.8 },
});

export const SPINE_SCENES = {
  skeletons: ownPoses(FOX),
  throng: sharedPoses(FOX),
  'skeletons-spineboy': { ...ownPoses(SPINEBOY), needsCorpus: true },
  'throng-spineboy': { ...sharedPoses(SPINEBOY), needsCorpus: true },
};
