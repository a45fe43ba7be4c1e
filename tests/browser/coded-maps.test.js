// Tile maps that are made in code.
import { resultTest } from './support/harness.js';

resultTest(
  'a map is made from a sheet, a part of one, or a texture for each tile',
  async () => {
    const renderer = await t.renderer();
    const sheet = t.art('kkkkkkk', 'kkkkkkk', 'kkrkgkb');
    const size = { tileWidth: 1, tileHeight: 1, columns: 4, rows: 2 };
    const tilesets = [
      { tileset: sheet.crop(1, 1, 6, 2), margin: 1, spacing: 1 },
      { tileset: [2, 4, 6].map((x) => sheet.crop(x, 2, 1, 1)) },
    ];
    const rows = tilesets.map((tileset) => {
      const map = renderer.scene.addChild(new q.TileMap({ ...size, ...tileset, x: 1 }));
      map.addChild(new q.Sprite({ texture: q.Texture.white, x: 3, y: 1 }));
      map.addLayer({
        name: 'ground',
        tiles: [
          [1, 2, 3, 0],
          [1, 1, 1, 1],
        ],
      });
      map.addLayer('over').setTile(1, 1, 3);
      const seen = [
        t.row(renderer, 0, 6),
        t.row(renderer, 1, 6),
        map.getLayer('ground').getTile(2, 0),
      ];
      seen.push(
        map.width,
        map.tilesets[0].tileCount,
        map.worldToTile(3.5, 1.5).column,
        renderer.pick(2.5, 1.5).name,
      );
      map.destroy();
      return seen;
    });
    return [...rows, sheet.destroyed];
  },
  [...Array(2).fill(['.rgb..', '.rbrw.', 3, 4, 3, 2, 'over']), false],
);

resultTest(
  'it is saved whole, and again after it has been opened',
  async () => {
    const renderer = await t.renderer();
    const url = t
      .canvas(
        2,
        1,
        (context) =>
          context.drawImage(t.solidCanvas('red', 1), 0, 0) ??
          context.drawImage(t.solidCanvas('blue', 1), 1, 0),
      )
      .toDataURL();
    const tileset = await q.loadTexture(url, { filter: 'nearest' });
    const map = new q.TileMap({ tileset, tileWidth: 1, tileHeight: 1, columns: 4, rows: 1, y: 1 });
    map.addLayer({ tiles: [1, 1, 2, 1], name: 'ground' }).setTile(1, 0, 0);
    map.addLayer().destroy();
    map.addLayer({ x: 1 }).setTile(3, 0, 2, { flipX: true });
    map.layers[0].addChild(new q.Sprite({ texture: map.getTileInfo(2).texture, x: 5 }));
    const saved = q.saveScene(map);
    const copy = renderer.scene.addChild(await q.loadScene(JSON.parse(JSON.stringify(saved))));
    const isSame = JSON.stringify(q.saveScene(copy)) === JSON.stringify(saved);
    return [
      t.row(renderer, 1, 7),
      copy.children.length,
      copy.layers[2].getFlips(3, 0).flipX,
      isSame,
    ];
  },
  ['r.brbb.', 2, true, true],
);

resultTest(
  'mistakes name their cause, and leave no layer behind',
  async () => {
    await q.init();
    const options = { tileset: t.art('rg'), tileWidth: 1, tileHeight: 1, columns: 2, rows: 2 };
    const map = new q.TileMap(options);
    const attempts = [
      () => new q.TileMap({ ...options, tileset: 'tiles.png' }),
      () => new q.TileMap({ ...options, columns: 2.5 }),
      () => new q.TileMap({ ...options, tileWidth: 16 }),
      () => new q.TileMap(),
      () => map.addLayer({ tiles: [1, 2, 1] }),
      () => map.addLayer({ tiles: [[1, 2], [1]] }),
      () => map.addLayer({ tiles: [1, 2, 1, -1] }),
      () => map.addLayer({ tiles: [1, 2, 1, 3] }),
      () => map.addLayer({ x: NaN }),
    ];
    return [
      ...(await Promise.all(attempts.map(t.failure))),
      map.layers.length,
      map.children.length,
    ];
  },
  [
    /tileset must be a Texture/,
    /columns must be a whole number/,
    /has 0 cells of 16 × 1/,
    /tileWidth must be/,
    /length of tiles must be 4/,
    /length of tiles\[1\] must be 2/,
    /0 for an empty cell/,
    /^UNKNOWN_TILE.*gid 3/,
    /x must be a finite number/,
    0,
    0,
  ],
);

resultTest(
  'the white texture fills its cell',
  async () => {
    const renderer = await t.renderer({ width: 8, height: 4 });
    const size = { tileWidth: 4, tileHeight: 4, columns: 2, rows: 1 };
    const map = renderer.scene.addChild(new q.TileMap({ tileset: [q.Texture.white], ...size }));
    map.addLayer({ tiles: [0, 1] });
    return [t.pixel(renderer, 3, 3), t.pixel(renderer, 4, 3), t.pixel(renderer, 7, 0)];
  },
  ['0,0,0,0', '255,255,255,255', '255,255,255,255'],
);
