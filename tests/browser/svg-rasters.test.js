// The parts of an SVG that the browser draws: their sharpness, their sharing and their colours.
import { BLUE, CLEAR, LIME, RED } from './support/harness.js';
import { NAMED } from './support/svg-files.js';
import { wrap } from './support/svg-reference.js';
import { svgTest } from './support/svg-test.js';

svgTest(
  'a raster is sharp where a camera zooms far in, and comes back after a lost context',
  NAMED,
  async (svg, view) => {
    view.render();
    view.camera.zoom = 500;
    view.camera.centerOn(95, 75);
    view.render();
    const before = view.readPixels();
    await t.loseContext(view);
    return [
      t.pixel(before, 47, 50),
      t.pixel(before, 52, 50),
      t.difference(view.readPixels(), before),
    ];
  },
  [RED, CLEAR, 0],
);

svgTest(
  'a raster is drawn once for clones, and not again while they move',
  NAMED,
  (svg, view) => {
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { drawImage } = prototype;
    let count = 0;
    prototype.drawImage = function (image, ...rest) {
      count += Number(image instanceof HTMLImageElement);
      drawImage.call(this, image, ...rest);
    };
    const all = [svg, view.scene.addChild(svg.clone({ y: -20 }))];
    for (let frame = 0; frame < 10; frame++) {
      for (const each of all) each.x -= 1.3;
      view.render();
    }
    return count;
  },
  1,
);

svgTest(
  "in a raster, a stroke that does not scale has its width in the file's pixels",
  wrap(`<filter id="f" filterUnits="userSpaceOnUse"><feOffset/></filter><pattern id="p" width="1" height="1"/>
    <g stroke="red" stroke-width="8" fill="url(#p)"><g filter="url(#f)" transform="scale(10)"><path d="M1 2H9" vector-effect="non-scaling-stroke"/></g>
    <rect x="200" y="600" width="600" height="200" transform="scale(.1)" vector-effect="non-scaling-stroke"/></g>`),
  (_, view) => [15, 16, 23, 24, 55, 56, 63, 64].map((y) => t.pixel(view, 50, y)),
  [CLEAR, RED, RED, CLEAR, CLEAR, RED, RED, CLEAR],
);

for (const filter of ['', 'filter="url(#f)"']) {
  svgTest(
    `colours reach what is painted, wherever its paint is given ${filter}`,
    wrap(`<filter id="f"><feOffset/></filter><g fill="red"><g ${filter}>
      <rect width="20" height="20" color="red" fill="currentColor"/><rect id="a" x="20" width="20" height="20"/>
      <g id="b"><rect x="40" width="20" height="20"/><g fill="none"><rect id="c" x="60" width="20" height="20"/></g></g>
      <g id="d" color="red"><rect x="80" width="20" height="20" style="color:teal;fill:currentColor"/></g>
      <g stroke="red" stroke-width="8"><path id="e" d="M0 40H99"/></g></g></g>`),
    async (svg, view) => {
      svg.color = svg.get('b').fill = 'blue';
      svg.get('a').fill = svg.get('d').color = svg.get('e').stroke = 'lime';
      await view.prepare();
      return [...[10, 30, 50, 70, 90].map((x) => t.pixel(view, x, 10)), t.pixel(view, 50, 40)];
    },
    [BLUE, LIME, BLUE, CLEAR, LIME, LIME],
  );
}

svgTest(
  'clones of a raster are sharp where they come to rest, and a crowd of them has few pictures',
  wrap(
    '<filter id="f"><feOffset/></filter><rect x="2" y="2" width="10" height="10" fill="red" filter="url(#f)"/>',
  ),
  (svg, view) => {
    const rest = () => {
      for (let frame = 0; frame < 6; frame++) view.render();
    };
    const pair = [svg, view.scene.addChild(svg.clone({ y: 20 }))];
    for (const x of [0.5, 10]) {
      for (const each of pair) each.x = x;
      rest();
    }
    const edges = [5, 25].flatMap((y) => [11, 12].map((x) => t.pixel(view, x, y)));
    let drawn = 0;
    OffscreenCanvasRenderingContext2D.prototype.drawImage = (image) => {
      drawn += Number(image instanceof HTMLImageElement);
    };
    for (let i = 0; i < 200; i++) view.scene.addChild(svg.clone({ x: i / 7, y: i / 11 }));
    rest();
    rest();
    return [edges, drawn, view.stats.drawCalls];
  },
  [[CLEAR, RED, CLEAR, RED], 3, 1],
);

svgTest(
  'a mask inside a raster keeps its own colours',
  wrap(`<filter id="f"><feOffset/></filter><g filter="url(#f)"><mask id="m"><rect width="50" height="50" fill="#fff"/></mask>
    <rect width="90" height="90" fill="red" mask="url(#m)"/></g>`),
  async (svg, view) => {
    svg.fill = 'blue';
    await view.prepare();
    return [t.pixel(view, 25, 25), t.pixel(view, 75, 25)];
  },
  [BLUE, CLEAR],
);
