import assert from 'node:assert/strict';
import { deflateSync, gzipSync } from 'node:zlib';
import { build, buildBinary } from 'plist';
import { put, utf16 } from './support/files.js';
import { png, SHEET } from './support/fixtures.js';
import { assertLike, pageTest } from './support/harness.js';

const EMITTER = {
  maxParticles: 10,
  particleLifespan: 2,
  angle: 90,
  speed: 30,
  gravityy: 20,
  tangentialAcceleration: 5,
  rotatePerSecond: 180,
  rotationStart: 90,
  startParticleSize: 8,
  finishParticleSize: -1,
  duration: -1,
  blendFuncSource: 770,
  blendFuncDestination: 1,
  textureFileName: 'sheet.png',
};
const emitter = (changes) => build({ ...EMITTER, ...changes });
const embedded = (bytes) =>
  emitter({ textureFileName: 'gone.png', textureImageData: bytes.toString('base64') });
const asText = Object.entries(EMITTER).map(([key, value]) => [key, String(value)]);

const SAME = put({
  'plain.plist': emitter(),
  'bom-crlf.plist': `\uFEFF${emitter().replaceAll('\n', '\r\n')}`,
  'utf16.plist': utf16(emitter().replace('UTF-8', 'UTF-16')),
  'binary.plist': Buffer.from(buildBinary(EMITTER)),
  'reordered.plist': build(Object.fromEntries([...asText, ['new', { a: [1] }]].reverse())),
  'plain.json': JSON.stringify(EMITTER),
  'gzip.plist': embedded(gzipSync(SHEET)),
  'zlib.plist': embedded(deflateSync(SHEET)),
  'bare.plist': embedded(SHEET),
  'wrapped.plist': emitter({
    textureImageData: SHEET.toString('base64').replace(/.{20}/g, '$&\n'),
  }),
  'project-folder.plist': emitter({ textureFileName: 'res/particles/sheet.png' }),
  'stale-folder.plist': emitter({ textureFileName: 'old\\sheet.png' }),
  'subfolder.plist': emitter({ textureFileName: 'images/spark.png' }),
  'blank-data.plist': emitter({ textureImageData: '' }),
});
put({ 'images/spark.png': SHEET, 'old/sheet.png': png(2, 2, () => [0, 0, 0, 255]) });
put({ 'sheet.png': SHEET, 'flipped.plist': emitter({ yCoordFlipped: -1 }) });

async function summarise(name) {
  const config = await q.loadParticles(`/art/${name}`);
  const { direction, gravityY, tangentialAcceleration, orbitSpeed, startRotation } = config;
  return {
    turns: [direction, orbitSpeed, startRotation].map((angle) => angle / (2 * Math.PI)),
    rest: [gravityY, tangentialAcceleration, config.endSize, config.duration, config.blendMode],
    row: t.row(await t.picture(config.texture), 0, 2),
  };
}

pageTest('an emitter is the same however it was saved, with its y turned down', async (page) => {
  const expected = { turns: [-0.25, -0.5, 0.25], rest: [-20, -5, null, null, 'add'], row: 'br' };
  for (const name of SAME) assert.deepEqual(await page.evaluate(summarise, name), expected, name);
  const flipped = await page.evaluate(summarise, 'flipped.plist');
  assert.deepEqual([flipped.turns[0], flipped.rest[0]], [0.25, 20]);
});

pageTest('rotationIsDir replaces the start rotation, and only under gravity', async (page) => {
  // The sheet's blue side is its left, so it trails a particle that faces the way that it moves.
  const sideOfBlue = async (name) => {
    const config = await q.loadParticles(`/art/${name}`, { filter: 'nearest' });
    const renderer = await t.renderer();
    const system = new q.ParticleSystem({ config: { ...config, emissionRate: 0 }, x: 16, y: 16 });
    renderer.scene.addChild(system).burst(1);
    const sides = [0.001, 1].map((seconds) => {
      renderer.advance(0.001);
      system.advance(seconds);
      const isBlue = (x, y) => t.row(renderer, y, 32)[x] === 'b';
      return `${isBlue(13, 13) ? 'NW' : ''}${isBlue(19, 13) ? 'NE' : ''}${isBlue(13, 19) ? 'SW' : ''}${isBlue(19, 19) ? 'SE' : ''}`;
    });
    renderer.destroy();
    return sides.join(' ');
  };
  const still = {
    gravityy: 0,
    tangentialAcceleration: 0,
    rotatePerSecond: 0,
    startParticleSize: 16,
  };
  const cases = [
    [{ speed: 0.01, rotationEnd: 90 }, 'SWSE SWSE'],
    [{ speed: 0.01, rotationEnd: 270 }, 'SWSE NWSW'],
    [{ speed: -0.01, rotationEnd: 90 }, 'NWNE NWNE'],
    [{ speed: 0, rotationEnd: 90 }, 'NWSW NWSW'],
    [{ emitterType: 1, rotationEnd: 90 }, 'NWNE NWNE'],
  ];
  const seen = [];
  for (const [changes] of cases) {
    put({ 'arrow.plist': emitter({ ...still, rotationIsDir: true, ...changes }) });
    seen.push([changes, await page.evaluate(sideOfBlue, 'arrow.plist')]);
  }
  assert.deepEqual(seen, cases);
});

const BROKEN = {
  'empty.plist': ['', /^INVALID_PARTICLES.*empty/],
  'cut.plist': [emitter().slice(0, 400), /^INVALID_PARTICLES.*cut short.*line \d+/],
  'atlas.plist': [build({ frames: {} }), /^INVALID_PARTICLES.*no "maxParticles"/],
  'word.plist': [emitter({ speed: 'fast' }), /^INVALID_PARTICLES.*"speed" must be a number/],
  'many.plist': [emitter({ maxParticles: 1e9 }), /"maxParticles" must be from 0 to 2000000/],
  'type.plist': [emitter({ emitterType: 2 }), /"emitterType"/],
  'blend.plist': [emitter({ blendFuncSource: 5 }), /"blendFuncSource" is not one of GL's/],
  'vast.plist': [emitter({ speed: 1e30 }), /^INVALID_PARTICLES.*speed/],
  'base64.plist': [emitter({ textureImageData: '#!' }), /"textureImageData" is not valid base64/],
  'damaged.plist': [embedded(gzipSync(SHEET).subarray(0, 30)), /"textureImageData" is damaged/],
  'bomb.plist': [embedded(gzipSync(Buffer.alloc(7e7))), /unpacks to more than 67108864 bytes/],
  'no-image.plist': [embedded(gzipSync('hello')), /^INVALID_IMAGE/],
  'wide.plist': [embedded(png(40_000, 1, () => [0, 0, 0, 0])), /^\w+_TOO_LARGE/],
  'lost.plist': [emitter({ textureFileName: 'gone.png' }), /gone.png.*404.*\{ texture \}/],
  'own.json': ['{"maxParticles":5,"lifespan":2}', /give it to new ParticleSystem/],
  'old.pex': ['<particleEmitterConfig></particleEmitterConfig>', /it is a .pex file/],
};

pageTest(
  'a broken emitter is refused with its address and cause, and leaks nothing',
  async (page) => {
    for (const [name, [content, expected]] of Object.entries(BROKEN)) {
      put({ [name]: content });
      const message = await page.evaluate(
        (n) => t.failure(() => q.loadParticles(`/art/${n}`)),
        name,
      );
      assertLike([message, message.includes(`/art/${name}`)], [expected, true]);
    }
    assert.equal(await page.evaluate(async () => (await t.renderer()).stats.liveTextures), 0);
  },
);
