// A force-directed layout: linked dots pull on each other, and all dots push their neighbours away.
const LINK_LENGTH = 16;
const REACH = 46;
const GRID = 128;

export class Layout {
  /** The dot that the pointer holds, which the forces leave alone, or -1. */
  held = -1;

  /** `links` has two indices for each link. */
  constructor(positions, links) {
    Object.assign(this, { positions, links });
    this.speeds = new Float64Array(positions.length);
    // The dots in each square of a grid, as linked lists.
    this.firstIn = new Int32Array(GRID * GRID);
    this.nextAfter = new Int32Array(positions.length / 2);
  }

  step() {
    const { positions, speeds, links } = this;
    for (let i = 0; i < links.length; i += 2) this.#pull(2 * links[i], 2 * links[i + 1]);
    this.#pushApart();
    for (let i = 0; i < positions.length; i++) {
      speeds[i] = 0.8 * (speeds[i] - positions[i] * 0.0004);
      if (i >> 1 !== this.held) positions[i] += speeds[i];
    }
  }

  #pull(a, b) {
    const { positions, speeds } = this;
    const x = positions[b] - positions[a];
    const y = positions[b + 1] - positions[a + 1];
    const force = 0.08 * (1 - LINK_LENGTH / Math.max(Math.sqrt(x * x + y * y), 1));
    speeds[a] += x * force;
    speeds[a + 1] += y * force;
    speeds[b] -= x * force;
    speeds[b + 1] -= y * force;
  }

  #pushApart() {
    const { positions, speeds, firstIn, nextAfter } = this;
    firstIn.fill(-1);
    for (let a = 0; a < positions.length; a += 2) {
      const column = Math.floor(positions[a] / REACH);
      const row = Math.floor(positions[a + 1] / REACH);
      for (let near = 0; near < 9; near++) {
        const square = squareAt(column + (near % 3) - 1, row + Math.floor(near / 3) - 1);
        for (let b = firstIn[square]; b >= 0; b = nextAfter[b >> 1]) {
          const x = positions[a] - positions[b];
          const y = positions[a + 1] - positions[b + 1];
          const force = Math.max(0, 5 / (x * x + y * y + 20) - 5 / REACH ** 2);
          speeds[a] += x * force;
          speeds[a + 1] += y * force;
          speeds[b] -= x * force;
          speeds[b + 1] -= y * force;
        }
      }
      nextAfter[a >> 1] = firstIn[squareAt(column, row)];
      firstIn[squareAt(column, row)] = a;
    }
  }
}

function squareAt(column, row) {
  return (column & (GRID - 1)) + GRID * (row & (GRID - 1));
}
