// An app of quadrille/react for the bundlers suite. Its title is its first pixel, which a click
// clears.
import { Sprite, Stage, useAsset, useRenderer } from 'quadrille/react';
import { StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Tile() {
  const renderer = useRenderer();
  const atlas = useAsset('atlas.plist');
  const [x, setX] = useState(0);
  useEffect(() => {
    document.title = renderer.readPixels().data.slice(0, 4).join();
  });
  return <Sprite texture={atlas.get('blue')} x={x} scale={4} onClick={() => setX(8)} />;
}

createRoot(document.querySelector('main')).render(
  <StrictMode>
    <Stage width={16} height={16}>
      <Tile />
    </Stage>
  </StrictMode>,
);
