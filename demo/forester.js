// The trees and rocks of the tile map. A tree is far larger than its cell, so a click is tested
// against the pixels of the tiles that stand near it.

// As in the tileset "things": the size of a tile, where it is from its cell's middle, and the ids.
const [WIDTH, HEIGHT, LEFT, TOP] = [32, 48, -16, -40];
const [BLOSSOM, LAST_TREE] = [1, 2];

async function readPixels(url) {
  const image = await createImageBitmap(await (await fetch(url)).blob());
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

/** Resolves with a function that fells the tree at a point of the world, or plants one there. */
export async function createForester(map) {
  const sheet = await readPixels('art/things.png');
  const things = map.getLayer('Things');
  const { firstGid } = map.tilesets[1];

  function covers(column, row, point) {
    const id = things.getTile(column, row) - firstGid;
    const middle = map.tileToWorld(column, row);
    const [x, y] = [Math.floor(point.x - middle.x - LEFT), Math.floor(point.y - middle.y - TOP)];
    if (id < 0 || x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) return false;
    return sheet.data[4 * (y * sheet.width + id * WIDTH + x) + 3] === 255;
  }

  /** The cell of the front thing that is drawn at the point, or else the point's own cell. */
  function cellAt(point) {
    const cell = map.worldToTile(point);
    for (let row = cell.row + 2; row >= cell.row; row--) {
      for (let column = cell.column + 1; column >= cell.column - 1; column--) {
        if (covers(column, row, point)) return { column, row };
      }
    }
    return cell;
  }

  return (point) => {
    const { column, row } = cellAt(point);
    const gid = things.getTile(column, row);
    if (gid > firstGid + LAST_TREE || !map.getLayer('Grass').getTile(column, row)) return;
    things.setTile(column, row, gid ? 0 : firstGid + BLOSSOM);
  };
}
