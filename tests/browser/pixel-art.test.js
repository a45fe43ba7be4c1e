// Pictures that are not filtered keep every row and column, wherever they lie.
import { resultTest } from './support/harness.js';

resultTest(
  'an odd picture about its centre keeps every texel, however it is turned and drawn',
  async () => {
    const renderer = await t.renderer({ width: 24, height: 24 });
    const rows = ['rgbwk', 'gbwkr', 'bwkrg', 'wkgrb', 'krwbg'];
    const texture = t.art(...rows);
    const material = new q.Material(new q.Effect({ fragment: 'vec4 shade(vec4 c) { return c; }' }));
    const kinds = {
      plain: (given) => new q.Sprite(given),
      sliced: (given) => new q.Sprite({ ...given, mode: 'sliced', borders: 1 }),
      tiled: (given) => new q.Sprite({ ...given, mode: 'tiled' }),
      filled: (given) => new q.Sprite({ ...given, mode: 'filled' }),
      shaded: (given) => new q.Sprite({ ...given, material }),
      billboard: (given) => new q.Billboard(given),
    };
    const flip = (lines) => lines.map((line) => [...line].reverse().join(''));
    const turn = (lines) => flip(lines.map((_, x) => lines.map((line) => line[x]).join('')));
    const triple = (lines) => lines.flatMap((line) => Array(3).fill(line.replace(/./g, '$&$&$&')));
    const poses = [
      [{}, rows],
      [{ x: 12.02, y: 11.98 }, rows],
      [{ scaleX: -1 }, flip(rows)],
      [{ scaleY: -1 }, rows.toReversed()],
      [{ angle: 90 }, turn(rows)],
      [{ angle: 180 }, turn(turn(rows))],
      [{ scale: 3 }, triple(rows)],
    ];
    const target = renderer.scene.addChild(new q.RenderTexture({ width: 24, height: 24 }));
    const lettersOf = (image) => Array.from({ length: 24 }, (_, y) => t.row(image, y, 24));

    const faults = [];
    for (const [kind, make] of Object.entries(kinds)) {
      for (const [pose, expected] of poses) {
        const node = make({ texture, anchor: 0.5, x: 12, y: 12, ...pose });
        renderer.scene.addChild(node);
        const onScreen = lettersOf(renderer.readPixels());
        target.addChild(node);
        const inTarget = lettersOf(target.readPixels());
        node.destroy();
        const inked = onScreen.map((line) => line.replaceAll('.', '')).filter(Boolean);
        if (inked.join() !== expected.join() || inTarget.join() !== onScreen.join())
          faults.push(`${kind} ${JSON.stringify(pose)}: ${inked}`);
      }
    }
    return faults;
  },
  [],
);

resultTest(
  'a followed node stays put under a parent that lies between units, and the view inside its bounds',
  async () => {
    const renderer = await t.renderer({ width: 32, height: 20, roundPixels: true, resolution: 3 });
    const ship = renderer.scene.addChild(new q.Node({ x: 0.3 }));
    const hero = t.box(ship, 'red', { width: 2, height: 2 });
    renderer.camera.follow(hero);
    const rows = new Set();
    for (let i = 0; i < 12; i++) {
      [hero.x, ship.x] = [hero.x + 0.62, ship.x + 0.18];
      renderer.advance(1 / 60);
      rows.add(t.row(renderer, 31, 96));
    }
    const bounds = { x: 0, y: 0, width: 60, height: 60 };
    t.box(renderer.scene, 'blue', bounds);
    hero.x = hero.y = 999;
    const corners = [3, 6, 7].map((zoom) => {
      renderer.camera.zoom = zoom;
      renderer.camera.follow(hero, { bounds });
      return t.pixel(renderer, 95, 59);
    });
    return [rows.size, [...rows][0].includes('r'), [...new Set(corners)]];
  },
  [1, true, ['0,0,255,255']],
);

resultTest(
  'the fixed end of a bar that fills leftwards does not move',
  async () => {
    const renderer = await t.renderer({ width: 32, height: 4, roundPixels: true, resolution: 3 });
    const size = { x: 4, width: 20, height: 4 };
    const bar = t.box(renderer.scene, 'red', { ...size, mode: 'filled', fillDirection: 'left' });
    return [1, 0.98, 0.97, 0.93].map((amount) => {
      bar.fillAmount = amount;
      return t.row(renderer, 3, 96).lastIndexOf('r');
    });
  },
  [71, 71, 71, 71],
);
