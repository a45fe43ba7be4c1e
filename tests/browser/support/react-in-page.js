// Bundled for the React suites, with React's development build. It replaces `q` and `t` with ones
// over the bundle's own copy of the package, and puts React, the elements and these helpers on `r`.
import * as elements from 'quadrille/react';
import * as figures from 'quadrille/react/spine';
import { loadSpine } from 'quadrille/spine';
import * as React from 'react';
import { flushSync } from 'react-dom';
import { createRoot, hydrateRoot } from 'react-dom/client';
import './in-page.js';

const h = React.createElement;

/** What React has written to the console, other than the errors that boundaries caught. */
const warnings = [];
console.error = (...parts) => {
  if (!parts.some((part) => part instanceof Error)) warnings.push(parts.join(' '));
};

async function until(isDone) {
  const end = performance.now() + 20_000;
  while (!isDone()) {
    if (performance.now() > end) throw new Error(`Still waiting for ${isDone}`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

class Boundary extends React.Component {
  state = { hasFailed: false };
  static getDerivedStateFromError = () => ({ hasFailed: true });
  componentDidCatch(error) {
    this.props.errors.push(`${error.code ?? error.name}: ${error.message}`);
  }
  render() {
    return this.state.hasFailed ? this.props.fallback : this.props.children;
  }
}

/**
 * A page's tree, whose `render` commits at once. Its `errors` are those that its boundary caught.
 */
function app() {
  const element = document.body.appendChild(document.createElement('div'));
  const root = createRoot(element);
  const errors = [];
  const render = (tree) => flushSync(() => root.render(h(Boundary, { errors }, tree)));
  return { element, errors, render, unmount: () => root.unmount() };
}

/** An app of one stage that has started. `show` renders its children. */
async function stage(options, wrap = (tree) => tree) {
  const made = app();
  const ref = React.createRef();
  const usual = { width: 32, height: 32, autoStart: false, ref, ...options };
  const show = (children, more) =>
    made.render(wrap(h(elements.Stage, { ...usual, ...more }, children)));
  show(null);
  await until(() => ref.current);
  return { ...made, show, ref, renderer: ref.current, scene: ref.current.scene };
}

/** The error that reaches the page's boundary when a stage shows these in turn. */
async function failure(...steps) {
  const { show, errors, unmount } = await stage();
  for (const children of steps) show(children);
  await until(() => errors.length > 0);
  unmount();
  return errors.join();
}

/** An element that fills one pixel. */
const dot = (tint, props, ...children) =>
  h(
    elements.Sprite,
    { texture: q.Texture.white, width: 1, height: 1, tint, ...props },
    ...children,
  );

const helpers = { h, app, stage, failure, dot, until, warnings, Boundary, flushSync, hydrateRoot };
globalThis.r = { ...React, ...elements, ...figures, loadSpine, ...helpers };
