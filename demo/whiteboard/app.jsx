// The page's side: the state, a toolbar of HTML, and the stage. Context reaches both.
import { Stage } from 'quadrille/react';
import { useEffect, useReducer, useRef } from 'react';
import { Board } from './board.jsx';
import { Dispatch, reduce } from './state.js';
import { Toolbar } from './toolbar.jsx';
import { planFestival } from './festival.js';
import styles from './whiteboard.css?url';
import { show } from '../page.js';

export function App({ onStart, onError }) {
  const [state, dispatch] = useReducer(reduce, null, planFestival);
  const board = useRef(null);
  useEffect(() => {
    show('cards', state.cards.size.toLocaleString('en'));
    show('selected', state.selected.size.toLocaleString('en'));
  }, [state.cards.size, state.selected.size]);

  return (
    <Dispatch value={dispatch}>
      <link rel="stylesheet" href={styles} precedence="default" />
      <div className="whiteboard">
        <Stage ref={onStart} background="#e4e0ee" fallback={<p>Loading…</p>} onError={onError}>
          <Board ref={board} state={state} />
        </Stage>
        <Toolbar state={state} board={board} onError={onError} />
      </div>
    </Dispatch>
  );
}
