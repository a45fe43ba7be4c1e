// Ordinary HTML, over the stage.
import { use, useEffect, useTransition } from 'react';
import { Dispatch } from './state.js';
import { COLORS } from './theme.js';

export function Toolbar({ state: { selected, isSelecting }, board, onError }) {
  const dispatch = use(Dispatch);
  useEffect(() => {
    const onKey = ({ key, target }) => {
      if (target.closest('textarea, dialog')) return;
      if (key === 'Delete' || key === 'Backspace') dispatch({ type: 'remove' });
      if (key === 'Escape') dispatch({ type: 'select', ids: [] });
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [dispatch]);

  const [isSaving, startSaving] = useTransition();
  const save = () => startSaving(() => board.current?.save().catch(onError));
  const [first] = selected;
  return (
    <div className="tools">
      <div role="group" aria-label="Board">
        <button
          aria-pressed={isSelecting}
          onClick={() => dispatch({ type: 'setSelecting', isSelecting: !isSelecting })}
        >
          Select
        </button>
        <button onClick={() => board.current?.add()}>Add</button>
        <button onClick={() => board.current?.fit()}>See all</button>
        <button disabled={isSaving} onClick={save}>
          Export
        </button>
      </div>
      {selected.size > 0 && (
        <div role="group" aria-label="Selection">
          {COLORS.map(({ name, dot }, color) => (
            <button
              key={name}
              className="swatch"
              aria-label={name}
              style={{ color: dot }}
              onClick={() => dispatch({ type: 'paint', color })}
            />
          ))}
          <button
            disabled={selected.size > 1}
            onClick={() => dispatch({ type: 'edit', id: first })}
          >
            Edit
          </button>
          <button onClick={() => dispatch({ type: 'remove' })}>Delete</button>
        </div>
      )}
    </div>
  );
}
