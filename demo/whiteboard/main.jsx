// A whiteboard, written with quadrille/react. App holds the state, and Board draws it.
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app.jsx';
import { show, showCounts } from '../page.js';

const onError = (error) => show('problem', error.message);

/** Resolves with the renderer, for the demo's figures. */
export const started = new Promise((resolve) => {
  const onStart = (renderer) => void (renderer && resolve(renderer));
  createRoot(document.querySelector('#stage'), { onUncaughtError: onError }).render(
    <StrictMode>
      <App onStart={onStart} onError={onError} />
    </StrictMode>,
  );
});
started.then(showCounts);
