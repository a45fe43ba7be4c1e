// What lies behind the cards. A drag on it pans, unless it draws a marquee.
import { DrawNode, Label, Node, Overlay, useRenderer } from 'quadrille/react';
import { memo, use, useState } from 'react';
import { AREAS } from './festival.js';
import { Dispatch } from './state.js';
import { ACCENT, BOARD, FONT } from './theme.js';
import { useDrag } from './use-drag.js';

const drawPaper = (shape) => shape.rect(0, 0, BOARD.width, BOARD.height).fill('#f1eef7');

/** Its corners are on the canvas. */
function Marquee({ x, y, width, height }) {
  const draw = (shape) =>
    shape.rect(x, y, width, height).fill(`${ACCENT}20`).stroke({ color: ACCENT, width: 1 });
  return (
    <Overlay>
      <DrawNode draw={draw} pickable={false} />
    </Overlay>
  );
}

export function Paper({ isSelecting }) {
  const renderer = useRenderer();
  const dispatch = use(Dispatch);
  const [box, setBox] = useState(null);

  const drag = useDrag({
    start({ x, y, shiftKey }) {
      if (!isSelecting && !shiftKey) return false;
      setBox({ x, y, width: 0, height: 0 });
      return true;
    },
    move({ x, y }) {
      const next = { ...box, width: x - box.x, height: y - box.y };
      setBox(next);
      // Only cards have names.
      dispatch({ type: 'select', ids: renderer.pickAll(next).flatMap(({ name }) => name || []) });
    },
    end() {
      setBox(null);
      dispatch({ type: 'setSelecting', isSelecting: false });
    },
  });
  // A marquee ends in a click too, so it is the press that clears the selection.
  const onPointerDown = (event) => {
    if (event.isPrimary) dispatch({ type: 'select', ids: [] });
    drag.onPointerDown(event);
  };

  return (
    <DrawNode
      draw={drawPaper}
      cursor={isSelecting ? 'crosshair' : 'grab'}
      {...drag}
      onPointerDown={onPointerDown}
      onDoubleClick={({ world }) => dispatch({ type: 'add', x: world.x, y: world.y })}
    >
      {box && <Marquee {...box} />}
    </DrawNode>
  );
}

export const Areas = memo(function Areas() {
  return AREAS.map(({ title, x, y, width, height }) => (
    <Node key={title} x={x} y={y} pickable={false}>
      <DrawNode draw={(shape) => shape.roundRect(0, 0, width, height, 28).fill('white')} />
      <Label
        x={32}
        y={-18}
        anchorY={1}
        fontFamily={FONT}
        fontSize={44}
        fontWeight="bold"
        color="#6f68a0"
      >
        {title}
      </Label>
    </Node>
  ));
});
