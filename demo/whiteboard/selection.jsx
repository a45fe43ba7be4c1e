// An outline for each selected card, and for a single one, a handle that draws a connector.
import { DrawNode, Node, useRenderer } from 'quadrille/react';
import { use, useState } from 'react';
import { Arrow, portOf } from './connectors.jsx';
import { Dispatch } from './state.js';
import { ACCENT, CARD } from './theme.js';
import { useDrag } from './use-drag.js';

const drawOutline = (shape) =>
  shape
    .roundRect(-3, -3, CARD.width + 6, CARD.height + 6, CARD.radius + 3)
    .stroke({ color: ACCENT, width: 2, space: 'screen' });

const drawHandle = (shape) =>
  shape.circle(0, 0, 8).fill('white').stroke({ color: ACCENT, width: 3 });

// Larger than it is drawn, for fingers.
const HANDLE_AREA = { x: -16, y: -24, width: 48, height: 48 };

function Handle({ card }) {
  const renderer = useRenderer();
  const dispatch = use(Dispatch);
  const [tip, setTip] = useState(null);
  const drag = useDrag({
    start: () => true,
    move: ({ world }) => setTip(world),
    end({ x, y, type }) {
      const to = type === 'pointerup' && renderer.pick(x, y)?.name;
      if (to && to !== card.id) dispatch({ type: 'link', from: card.id, to });
      setTip(null);
    },
  });
  const port = portOf(card);
  return (
    <>
      {tip && <Arrow from={port} to={tip} color={ACCENT} />}
      <DrawNode {...port} draw={drawHandle} hitArea={HANDLE_AREA} cursor="crosshair" {...drag} />
    </>
  );
}

export function Selection({ cards }) {
  return (
    <>
      <Node pickable={false}>
        {cards.map(({ id, x, y }) => (
          <DrawNode key={id} x={x} y={y} draw={drawOutline} />
        ))}
      </Node>
      {cards.length === 1 && <Handle card={cards[0]} />}
    </>
  );
}
