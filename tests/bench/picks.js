/** Runs in a page. Microseconds for one pick among 100,000 sprites, and for two plain scans. */
export async function timePicks() {
  const { createRenderer, Sprite, Texture } = await import('quadrille');
  const [COUNT, SIZE, ROUNDS] = [100_000, 1024, 15];
  let seed = 1;
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

  async function sample(side, { moves = false, isFirst = false }) {
    const renderer = await createRenderer({ width: SIZE, height: SIZE, autoStart: false });
    const gl = renderer.canvas.getContext('webgl2');
    gl.drawElements = () => {};
    const texture = Texture.from(new ImageData(side, side));
    const place = () => Math.floor(random() * SIZE);
    const sprites = Array.from({ length: COUNT }, () =>
      renderer.scene.addChild(new Sprite({ texture, x: place(), y: place() })),
    );
    const boxes = new Float32Array(4 * COUNT);
    // Both start from the top, and stop at the first that they hit.
    const scanSprites = (x, y) => {
      for (let i = COUNT; i-- > 0;) {
        const s = sprites[i];
        if (x >= s.x && y >= s.y && x < s.x + s.width && y < s.y + s.height) return s;
      }
      return null;
    };
    const scanBoxes = (x, y) => {
      for (let i = 4 * COUNT; (i -= 4) >= 0;) {
        if (x >= boxes[i] && y >= boxes[i + 1] && x < boxes[i + 2] && y < boxes[i + 3])
          return sprites[i / 4];
      }
      return null;
    };
    const ways = [(x, y) => renderer.pick(x, y), scanSprites, scanBoxes];
    const samples = ways.map(() => []);
    if (isFirst) renderer.scene.on('click', () => {});
    for (let frame = 0; isFirst && frame < 90; frame++) renderer.render();
    const rounds = isFirst ? 1 : (moves ? 20 : 1) * ROUNDS;
    for (let round = 0; round < rounds; round++) {
      sprites.forEach((sprite, i) => {
        if (moves) sprite.x = (sprite.x + 1) % SIZE;
        boxes.set([sprite.x, sprite.y, sprite.x + side, sprite.y + side], 4 * i);
      });
      renderer.render();
      const points = Array.from({ length: moves || isFirst ? 1 : 500 }, () => [
        place() + 0.5,
        place() + 0.5,
      ]);
      const answers = ways.map((way, i) => {
        const start = performance.now();
        const found = points.map(([x, y]) => way(x, y));
        samples[i].push((1000 * (performance.now() - start)) / points.length);
        return found;
      });
      if (answers.some((found) => found.some((node, i) => node !== answers[0][i])))
        throw new Error('A pick and a scan disagree.');
    }
    renderer.destroy();
    return samples;
  }

  async function measure(name, side, kind = {}) {
    const scenes = [];
    for (let i = 0; i < (kind.isFirst ? ROUNDS : 1); i++) scenes.push(await sample(side, kind));
    const [pick, ...scans] = scenes[0].map((_, way) => median(scenes.flatMap((one) => one[way])));
    return { name, pick, scans };
  }

  return [
    await measure('8 × 8, at rest', 8),
    await measure('2 × 2, at rest', 2),
    await measure('2 × 2, the first pick', 2, { isFirst: true }),
    await measure('8 × 8, all moved since the last pick', 8, { moves: true }),
  ];
}
