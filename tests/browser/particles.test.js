import { BLUE, CLEAR, LIME, RED, resultTest } from './support/harness.js';

resultTest(
  'a particle follows its speed, gravity, size and colour through its life',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 200 });
    const config = {
      ...{ bursts: [{ time: 0, count: 1 }], lifespan: 2, direction: 0, speed: 50, gravityY: 80 },
      ...{ startSize: 10, endSize: 30, startColor: 'red', endColor: 'blue' },
    };
    const system = renderer.scene.addChild(new q.ParticleSystem({ config, x: 20, y: 20 }));
    for (let i = 0; i < 200; i++) renderer.advance(1 / 200);
    const box = Object.values(system.getBounds()).map(Math.round);
    const middle = t.pixel(renderer, 70, 60);
    renderer.advance(1.01);
    return [box, middle, system.particleCount, system.emitting, t.pixel(renderer, 120, 180)];
  },
  [[60, 50, 20, 20], /^12[78],0,12[78],255$/, 0, false, CLEAR],
);

resultTest(
  'radius mode orbits clockwise, and the two accelerations push out and round',
  async () => {
    const centreAfter = (config, seconds) => {
      const system = new q.ParticleSystem({ config: { lifespan: 2, emissionRate: 0, ...config } });
      system.burst(1);
      for (let i = 0; i < 500; i++) system.advance(seconds / 500);
      const { x, y, width, height } = system.getBounds();
      return [x + width / 2, y + height / 2].map((value) => Math.round(value) + 0);
    };
    await q.init();
    const orbit = { mode: 'radius', direction: 0, startRadius: 100, orbitSpeed: Math.PI / 2 };
    const curved = centreAfter({ direction: 0, speed: 100, tangentialAcceleration: 20 }, 1);
    return [
      centreAfter(orbit, 1),
      centreAfter({ ...orbit, endRadius: 0 }, 1),
      centreAfter({ direction: Math.PI, speed: 10, radialAcceleration: 100 }, 1),
      curved[1],
    ];
  },
  [[0, 100], [0, 50], [-60, 0], 10],
);

resultTest(
  'every variance spreads its own quantity evenly to either side',
  async () => {
    await q.init();
    const spanOf = (config) => {
      const base = { maxParticles: 4000, emissionRate: 0, lifespan: 2, startSize: 2, direction: 0 };
      const system = new q.ParticleSystem({ config: { ...base, ...config }, seed: 3 });
      system.burst(4000);
      for (let i = 0; i < 200; i++) system.advance(1 / 200);
      const { width, height } = system.getBounds();
      const alive = Math.round(system.particleCount / 1000) / 4;
      return `${Math.round(width - 2)} ${Math.round(height - 2)} ${alive}`;
    };
    const orbit = { mode: 'radius', startRadius: 50 };
    return [
      { xVariance: 10, yVariance: 20 },
      { speed: 50, speedVariance: 30 },
      { speed: 50, directionVariance: Math.PI / 2 },
      { lifespanVariance: 2 },
      { startSize: 10, startSizeVariance: 6 },
      { endSize: 10, endSizeVariance: 8 },
      { startSize: 100, startRotationVariance: 1 },
      { startSize: 100, endRotation: 0, endRotationVariance: 2 },
      { speed: 50, radialAccelerationVariance: 20 },
      { speed: 1000, tangentialAccelerationVariance: 20 },
      { ...orbit, startRadiusVariance: 10 },
      { ...orbit, endRadius: 50, endRadiusVariance: 10 },
      { ...orbit, orbitSpeedVariance: Math.PI / 2 },
    ].map(spanOf);
  },
  [
    ...['20 40 1', '60 0 1', '50 100 1', '0 0 0.75', '14 14 1', '8 8 1', '139 139 1', '139 139 1'],
    ...['20 0 1', '0 20 1', '20 0 1', '10 0 1', '50 100 1'],
  ],
);

resultTest(
  'free, relative and grouped particles differ in what they follow',
  async () => {
    const rows = [];
    for (const positionType of ['free', 'relative', 'grouped']) {
      const renderer = await t.renderer();
      const parent = renderer.scene.addChild(new q.Node({ x: 1, y: 1 }));
      const config = { positionType, emissionRate: 0, startSize: 2, startColor: 'red' };
      const system = parent.addChild(new q.ParticleSystem({ config }));
      system.burst(1);
      renderer.render();
      parent.x += 4;
      system.x += 2;
      rows.push(t.row(renderer, 0, 8));
    }
    return rows;
  },
  ['rr......', '....rr..', '......rr'],
);

resultTest(
  'the living keep their order as others die and the pool closes up',
  async () => {
    const renderer = await t.renderer();
    const system = renderer.scene.addChild(new q.ParticleSystem({ x: 8, y: 8 }));
    const emit = (count, startColor, lifespan, startSize) => {
      system.config = { maxParticles: 64, emissionRate: 0, startColor, lifespan, startSize };
      system.burst(count);
    };
    const seen = new Set();
    for (const [i, color] of ['red', 'lime', 'blue'].entries()) {
      emit(7, 'white', 0.01, 1);
      emit(1, color, 100, 16 - 4 * i);
    }
    for (let i = 0; i < 20; i++) {
      emit(30, 'white', 0.01, 1);
      renderer.advance(0.02);
      seen.add(t.row(renderer, 8, 16));
    }
    return [...seen];
  },
  ['rrggbbbbbbbbggrr'],
);

resultTest(
  'a seed repeats a run, and no seed does not',
  async () => {
    const renderer = await t.renderer();
    const draw = (seed) => {
      const config = {
        xVariance: 16,
        yVariance: 16,
        startSize: 3,
        startColorVariance: [1, 1, 1, 0],
      };
      const system = new q.ParticleSystem({ config, seed, x: 16, y: 16 });
      renderer.scene.addChild(system).advance(0.5);
      const image = renderer.readPixels();
      system.destroy();
      return image;
    };
    return [[5, 5], [5, 6], []].map(([a, b]) => t.difference(draw(a), draw(b)) > 0);
  },
  [false, true, true],
);

resultTest(
  'rate, limit, bursts, duration, stop and complete',
  async () => {
    const renderer = await t.renderer();
    const counts = (config, action) => {
      const system = renderer.scene.addChild(new q.ParticleSystem({ config }));
      const seen = [];
      system.on('complete', () => seen.push('complete'));
      for (let step = 0; step < 5; step++) {
        renderer.advance(0.2525);
        seen.push(system.particleCount);
        if (step === 0) action?.(system);
      }
      system.destroy();
      return seen.join();
    };
    const bursts = [
      { time: 0.6, count: 5 },
      { time: 0, count: 2 },
    ];
    return [
      counts({ emissionRate: 8, lifespan: 9 }),
      counts({ emissionRate: 8, lifespan: 9, maxParticles: 6 }),
      counts({ emissionRate: 8, lifespan: 0.6, duration: 0.3 }),
      counts({ bursts, lifespan: 0.55 }),
      counts({ emissionRate: 8, lifespan: 0.6 }, (system) => system.stop()),
      counts({ emissionRate: 8, lifespan: 9 }, (system) => system.clear()),
      counts({ emissionRate: 0, lifespan: 0.3 }, (system) => system.burst(4)),
    ];
  },
  [
    '3,5,7,9,11',
    '3,5,6,6,6',
    '3,3,1,complete,0,0',
    '2,2,5,5,complete,0',
    '3,3,1,complete,0,0',
    '3,2,4,6,8',
    '0,4,complete,0,0,0',
  ],
);

resultTest(
  'blend modes and functions, and systems in a ParticleBatchNode are one draw',
  async () => {
    const renderer = await t.renderer({ background: 'lime' });
    const batch = renderer.scene.addChild(new q.ParticleBatchNode());
    const add = (x, config) => {
      const base = { emissionRate: 0, startSize: 4, startColor: 'red' };
      const system = new q.ParticleSystem({ config: { ...base, ...config }, x, y: 2 });
      batch.addChild(system).burst(1);
    };
    add(2, {});
    add(6, { blendMode: 'add' });
    add(10, { texture: t.solid('blue'), startColor: 'white' });
    const image = renderer.readPixels();
    const { drawCalls } = renderer.stats;
    add(14, { startColor: 'white', blendFunction: { src: 'one-minus-dst', dst: 'zero' } });
    const inverted = t.pixel(renderer, 14, 2);
    return [drawCalls, ...[2, 6, 10, 14].map((x) => t.pixel(image, x, 2)), inverted];
  },
  [1, RED, '255,255,0,255', BLUE, LIME, '255,0,255,255'],
);

resultTest(
  'a system larger than a page of quads draws every particle, also after a lost context',
  async () => {
    const renderer = await t.renderer();
    const config = { maxParticles: 40_001, emissionRate: 0, startSize: 1, startColor: 'red' };
    const system = renderer.scene.addChild(new q.ParticleSystem({ config, x: 0.5, y: 0.5 }));
    for (const count of [1, 19_999, 20_000, 1, 5]) {
      system.burst(count);
      system.x += 2;
    }
    const before = t.row(renderer, 0, 10);
    await t.loseContext(renderer);
    return [system.particleCount, before, t.row(renderer, 0, 10)];
  },
  [40_001, 'r.r.r.r...', 'r.r.r.r...'],
);

resultTest(
  'a mistake in a config is named, and changes nothing',
  async () => {
    await q.init();
    const system = new q.ParticleSystem({ config: { speed: 7 } });
    const bad = [
      { lifeSpan: 1 },
      { speed: NaN },
      { lifespan: -1 },
      { maxParticles: 3e6 },
      { mode: 'orbit' },
      { bursts: [{ count: -1 }] },
      { blendFunction: { src: 'one', dst: 771 } },
      'fire.plist',
      { startColor: [255, 128, 0, 255] },
      { duration: 1, bursts: [{ time: 2, count: 5 }] },
    ];
    const messages = [];
    for (const config of bad) messages.push(await t.failure(() => (system.config = config)));
    return [...messages, await t.failure(() => (system.seed = 0.5)), system.config.speed];
  },
  [
    /^INVALID_VALUE: .*lifeSpan.*lifespan/,
    /^INVALID_VALUE: speed .*NaN/,
    /^INVALID_VALUE: lifespan/,
    /^INVALID_VALUE: maxParticles .*2000000/,
    /^INVALID_VALUE: mode .*radius/,
    /^INVALID_VALUE: A burst's count/,
    /^INVALID_VALUE: blendFunction.dst .*one-minus-src-alpha/,
    /^INVALID_VALUE: .*config must be an object/,
    /^INVALID_VALUE: A channel of startColor .*255/,
    /^INVALID_VALUE: A burst's time must be within the duration/,
    /^INVALID_VALUE: seed/,
    7,
  ],
);
