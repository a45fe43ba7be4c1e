// A real text field, which lies on its card through any pan and zoom.
import { DomNode } from 'quadrille/react';
import { use } from 'react';
import { Dispatch } from './state.js';
import { CARD, COLORS } from './theme.js';

export function Editor({ card: { id, x, y, text, color } }) {
  const dispatch = use(Dispatch);
  const close = () => dispatch({ type: 'close', id });
  const { width, height, radius } = CARD;
  return (
    <DomNode x={x} y={y} autoFocus>
      <textarea
        aria-label="The card's text"
        value={text}
        maxLength={500}
        style={{ width, height, borderRadius: radius, background: COLORS[color].paper }}
        onChange={({ target }) => dispatch({ type: 'write', id, text: target.value })}
        onFocus={({ target }) => target.select()}
        onKeyDown={({ key }) => key === 'Escape' && close()}
        onBlur={close}
      />
    </DomNode>
  );
}
