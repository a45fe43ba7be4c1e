// The scene, from the back to the front.
import { Node, PanZoom, useRenderer } from 'quadrille/react';
import { use, useImperativeHandle, useLayoutEffect, useRef } from 'react';
import { Cards } from './cards.jsx';
import { Connectors } from './connectors.jsx';
import { Editor } from './editor.jsx';
import { exportPicture } from './export.js';
import { Minimap } from './minimap.jsx';
import { Areas, Paper } from './paper.jsx';
import { Selection } from './selection.jsx';
import { Dispatch } from './state.js';
import { BOARD } from './theme.js';

/** Its `ref` gets what the toolbar can ask of it. */
export function Board({ ref, state: { cards, links, selected, editing, isSelecting } }) {
  const renderer = useRenderer();
  const dispatch = use(Dispatch);
  const panZoom = useRef(null);
  const content = useRef(null);
  const chosen = [...selected].map((id) => cards.get(id));

  useLayoutEffect(() => {
    panZoom.current.move((camera) => {
      camera.zoom = renderer.width < 600 ? 0.7 : 0.85;
      const { x, y } = camera.visibleBounds;
      camera.x += 170 - x;
      camera.y += 60 - y;
    });
  }, [renderer]);

  useImperativeHandle(ref, () => ({
    add() {
      const middle = renderer.camera.screenToWorld(renderer.width / 2, renderer.height / 3);
      dispatch({ type: 'add', ...middle });
    },
    fit: () => panZoom.current.move((camera) => camera.fit(BOARD)),
    save: () => exportPicture(renderer, content.current, chosen),
  }));

  return (
    <>
      <PanZoom ref={panZoom} minZoom={0.02} maxZoom={4} bounds={BOARD} />
      <Paper isSelecting={isSelecting} />
      <Node ref={content}>
        <Areas />
        <Connectors cards={cards} links={links} />
        <Cards cards={cards} selected={selected} />
      </Node>
      <Selection cards={chosen} />
      {editing && <Editor key={editing} card={cards.get(editing)} />}
      <Minimap cards={cards} panZoom={panZoom} />
    </>
  );
}
