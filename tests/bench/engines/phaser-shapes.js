// The shape scenes in Phaser. A Shape object keeps its outline, so it is used for what only moves.
import { CARD, PALETTE } from '../shape-scenes.js';

export function phaserShapes(scene) {
  return {
    addGraph() {
      const graphics = scene.add.graphics();
      return (xy, links) => {
        graphics.clear().lineStyle(1, 0x8090a0);
        for (let i = 0; i < links.length; i += 2) {
          const from = 2 * links[i];
          const to = 2 * links[i + 1];
          graphics.lineBetween(xy[from], xy[from + 1], xy[to], xy[to + 1]);
        }
        for (let i = 0; i < xy.length; i += 2)
          graphics.fillStyle(PALETTE[(i >> 1) % PALETTE.length]).fillCircle(xy[i], xy[i + 1], 4);
      };
    },
    addChart() {
      const graphics = scene.add.graphics();
      return (xy) => {
        graphics.clear().lineStyle(1.5, PALETTE[2]).beginPath().moveTo(xy[0], xy[1]);
        for (let i = 2; i < xy.length; i += 2) graphics.lineTo(xy[i], xy[i + 1]);
        graphics.strokePath();
      };
    },
    addCard: (x, y, color) =>
      scene.add
        .rectangle(x, y, CARD.width, CARD.height, color)
        .setOrigin(0)
        .setRounded(CARD.radius)
        .setStrokeStyle(CARD.border, CARD.ink),
    repaintCard: (card, color) => card.setFillStyle(color),
    addRing: (x, y, radius, color) => scene.add.circle(x, y, radius).setStrokeStyle(1, color),
  };
}
