// Draws an SVG with Quadrille and with the browser's own <img>, and compares the two.

export const addressOf = (text) => URL.createObjectURL(new Blob([text], { type: 'image/svg+xml' }));

export const wrap = (content, attributes = 'width="100" height="100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${attributes}>${content}</svg>`;

/** The file at a size in whole pixels. A viewBox lets one with a fixed size fill that. */
async function browserPicture(url, svg, width, height) {
  const text = await (await fetch(url)).text();
  const root = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
  if (!root.hasAttribute('viewBox')) root.setAttribute('viewBox', `0 0 ${svg.width} ${svg.height}`);
  root.setAttribute('width', svg.width * svg.scale);
  root.setAttribute('height', svg.height * svg.scale);
  const markup = new XMLSerializer().serializeToString(root);
  const image = new Image();
  const isWhole = svg.width * svg.scale === width && svg.height * svg.scale === height;
  const file = isWhole ? markup : wrap(markup, `width="${width}" height="${height}"`);
  image.src = `data:image/svg+xml,${encodeURIComponent(file)}`;
  await image.decode();
  const canvas = t.canvas(width, height, (context) => context.drawImage(image, 0, 0));
  return canvas.getContext('2d').getImageData(0, 0, width, height);
}

/** The mean of each 8 × 8 pixels of a larger picture. A browser only approximates strokes under a pixel wide. */
export async function finePicture(url, { width, height, scale }, side) {
  const large = await browserPicture(url, { width, height, scale: 8 * scale }, 8 * side, 8 * side);
  const sums = new Float64Array(4 * side * side);
  t.premultiplied(large).forEach((value, at) => {
    const [x, y] = [(at >> 2) % large.width, Math.floor(at / 4 / large.width)];
    sums[4 * ((y >> 3) * side + (x >> 3)) + (at % 4)] += value / 64;
  });
  const straight = sums.map((sum, at) => (at % 4 === 3 ? sum : (255 * sum) / sums[at | 3]));
  return new ImageData(Uint8ClampedArray.from(straight), side);
}

/**
 * `wrong` is the share of the inked pixels in which a channel is more than 24 outside the range of
 * the other picture's 3 × 3 pixels there, which allows for another way of smoothing edges. `mean` is
 * the mean difference of their channels.
 */
export function compare(ours, theirs) {
  const { width, height } = ours;
  const [a, b] = [t.premultiplied(ours), t.premultiplied(theirs)];
  const isOutside = (value, other, x, y, channel) => {
    let [low, high] = [255, 0];
    for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, height - 1); row++) {
      for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, width - 1); column++) {
        const near = other[4 * (row * width + column) + channel];
        [low, high] = [Math.min(low, near), Math.max(high, near)];
      }
    }
    return value < low - 24 || value > high + 24;
  };
  let [inked, wrong, sum] = [0, 0, 0];
  for (let at = 0; at < a.length; at += 4) {
    if (a[at + 3] === 0 && b[at + 3] === 0) continue;
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    let isWrong = false;
    for (let i = at; i < at + 4; i++) {
      const difference = Math.abs(a[i] - b[i]);
      sum += difference / 4;
      isWrong ||=
        difference > 24 && (isOutside(a[i], b, x, y, i - at) || isOutside(b[i], a, x, y, i - at));
    }
    inked++;
    wrong += Number(isWrong);
  }
  return { inked, wrong: wrong / inked, mean: sum / inked };
}

/** Both pictures with a longer side of `side` pixels, and then at 8 times that, from one node. */
export async function drawBoth(url, side) {
  const svg = await q.loadSvg(url);
  const view = await t.renderer();
  const errors = t.errors(view);
  view.scene.addChild(svg);
  const pairs = [];
  for (const size of [side, 8 * side]) {
    svg.scale = size / Math.max(svg.width, svg.height);
    const [width, height] = [svg.width, svg.height].map((each) =>
      Math.ceil(each * svg.scale - 1e-6),
    );
    view.resize(width, height);
    pairs.push([view.readPixels(), await browserPicture(url, svg, width, height)]);
  }
  const { drawCalls } = view.stats;
  view.destroy();
  return { pairs, errors, drawCalls };
}

export async function examine([url, side]) {
  const { pairs, errors } = await drawBoth(url, side);
  const [small, large] = pairs.map((pair) => compare(...pair));
  return { small, large, errors };
}
