// The whole board in a corner: a point for each card, and a frame around what is in view.
import {
  ClippingNode,
  DrawNode,
  Node,
  Overlay,
  Points,
  useRenderer,
  useStageSize,
} from 'quadrille/react';
import { useCallback, useEffect, useMemo, useState } from 'react';
import { BOARD, CARD, COLORS, INK } from './theme.js';
import { useDrag } from './use-drag.js';

function Dots({ cards }) {
  const arrays = useMemo(() => {
    const all = [...cards.values()];
    return {
      positions: all.flatMap(({ x, y }) => [x + CARD.width / 2, y + CARD.height / 2]),
      colors: all.map(({ color }) => COLORS[color].dot),
    };
  }, [cards]);
  return <Points {...arrays} sizes={140} shape="square" />;
}

function ViewFrame({ panZoom }) {
  const { camera } = useRenderer();
  const size = useStageSize();
  const [view, setView] = useState(camera.visibleBounds);
  useEffect(() => {
    const follow = () => setView(camera.visibleBounds);
    follow();
    return panZoom.current.on('change', follow);
  }, [camera, panZoom, size]);
  const draw = (shape) =>
    shape
      .rect(view.x, view.y, view.width, view.height)
      .fill('#ffffff40')
      .stroke({ color: 'white', width: 1.5, space: 'screen' });
  return <DrawNode draw={draw} />;
}

export function Minimap({ cards, panZoom }) {
  const stage = useStageSize();
  const width = Math.min(220, stage.width * 0.32, stage.height * 0.45);
  const scale = width / BOARD.width;
  const height = BOARD.height * scale;
  const drawPanel = useCallback(
    (shape) =>
      shape
        .roundRect(-6, -6, width + 12, height + 12, 10)
        .shadow({ color: '#28244a55', blur: 6, offsetX: 0, offsetY: 3 })
        .fill(INK),
    [width, height],
  );

  function goTo({ local }) {
    panZoom.current.move((camera) => camera.centerOn(local.x / scale, local.y / scale));
    return true;
  }
  const drag = useDrag({ start: goTo, move: goTo });

  return (
    <Overlay>
      <DrawNode
        x={stage.width - width - 18}
        y={stage.height - height - 18}
        draw={drawPanel}
        cursor="pointer"
        {...drag}
      >
        <ClippingNode rect={{ width, height }} pickable={false}>
          <Node scale={scale}>
            <Dots cards={cards} />
            <ViewFrame panZoom={panZoom} />
          </Node>
        </ClippingNode>
      </DrawNode>
    </Overlay>
  );
}
