import { DrawNode, Node } from 'quadrille/react';
import { memo } from 'react';
import { CARD } from './theme.js';

/** Where an arrow leaves a card, or with `side` 0, where one arrives. */
export const portOf = ({ x, y }, side = 1) => ({
  x: x + side * CARD.width,
  y: y + CARD.height / 2,
});

export function Arrow({ from, to, color = '#8d87b3' }) {
  const draw = (shape) => {
    const bend = Math.max(30, Math.abs(to.x - from.x) / 2);
    shape.moveTo(from.x, from.y);
    shape.bezierCurveTo(from.x + bend, from.y, to.x - bend - 9, to.y, to.x - 9, to.y);
    shape.stroke({ color, width: 2 });
    shape
      .moveTo(to.x, to.y)
      .lineTo(to.x - 10, to.y - 5)
      .lineTo(to.x - 10, to.y + 5)
      .fill(color);
  };
  return <DrawNode draw={draw} pickable={false} />;
}

// It renders, and so is painted, only when one of its two cards has changed.
const Connector = memo(function Connector({ from, to }) {
  return <Arrow from={portOf(from)} to={portOf(to, 0)} />;
});

export const Connectors = memo(function Connectors({ cards, links }) {
  return (
    <Node>
      {links.map(({ from, to }) => (
        <Connector key={`${from} ${to}`} from={cards.get(from)} to={cards.get(to)} />
      ))}
    </Node>
  );
});
