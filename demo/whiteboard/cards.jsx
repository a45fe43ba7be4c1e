// The cards. Their events bubble to one group, and a card's node has its id as a name.
import { DrawNode, Label, Node, Svg, useAsset } from 'quadrille/react';
import { memo, use, useMemo } from 'react';
import { toSpans } from './rich-text.js';
import { Dispatch } from './state.js';
import { CARD, COLORS, FONT, INK } from './theme.js';
import { useDrag } from './use-drag.js';

const ICONS = ['bulb', 'flag', 'star', 'tune', 'clock', 'tent'].map(
  (name) => new URL(`./icons/${name}.svg`, import.meta.url),
);

// A node is painted again only when its `draw` is another function, so each colour has one.
const PAINTERS = COLORS.map(({ paper }) => (shape) => {
  shape.roundRect(0, 0, CARD.width, CARD.height, CARD.radius);
  shape.shadow({ color: '#28244a30', blur: 4, offsetX: 0, offsetY: 3 }).fill(paper);
});

const Card = memo(function Card({ card: { id, x, y, text, icon, color } }) {
  const source = useAsset(ICONS[icon]);
  const { ink } = COLORS[color];
  const spans = useMemo(() => toSpans(text, ink), [text, ink]);
  return (
    <DrawNode name={id} x={x} y={y} draw={PAINTERS[color]}>
      <Svg source={source} x={11} y={12} scale={0.8} color={ink} pickable={false} />
      <Label
        x={38}
        y={12}
        spans={spans}
        fontFamily={FONT}
        fontSize={13}
        color={INK}
        lineHeight={1.4}
        maxWidth={CARD.width - 48}
        maxLines={5}
        overflow="ellipsis"
        pickable={false}
      />
    </DrawNode>
  );
});

export function Cards({ cards, selected }) {
  const dispatch = use(Dispatch);
  useAsset(ICONS); // so that they load side by side

  const drag = useDrag({
    start({ target: { name: id }, shiftKey, pointerType }) {
      if (shiftKey) dispatch({ type: 'toggle', id });
      else if (selected.has(id)) return true;
      // A finger pans from any other card, since there is little else to land on.
      else if (pointerType === 'touch') return false;
      else dispatch({ type: 'pick', id });
      return true;
    },
    move: ({ world }, last) => dispatch({ type: 'move', x: world.x - last.x, y: world.y - last.y }),
  });
  const onClick = ({ target: { name: id }, pointerType }) => {
    if (pointerType === 'touch' && !selected.has(id)) dispatch({ type: 'pick', id });
  };
  const onDoubleClick = ({ target }) => dispatch({ type: 'edit', id: target.name });

  return (
    <Node cursor="move" {...drag} onClick={onClick} onDoubleClick={onDoubleClick}>
      {[...cards.values()].map((card) => (
        <Card key={card.id} card={card} />
      ))}
    </Node>
  );
}
