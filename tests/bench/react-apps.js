// The same React app for each library, written as its manual says.
import { SIZE } from './scenes.js';

const QUADRILLE = `
  import { Texture } from 'quadrille';
  import { Node as Group, Sprite, Stage, useRenderer } from 'quadrille/react';
  const item = ({ id, x, y, rotation }, texture) => (
    <Sprite key={id} texture={texture} anchor={0.5} x={x} y={y} rotation={rotation} />
  );
  const Root = ({ children }) => (
    <Stage width={${SIZE}} height={${SIZE}} resolution={1} background={0} autoStart={false}>
      {children}
    </Stage>
  );
  function useEngine() {
    const renderer = useRenderer();
    return { canvas: renderer.canvas, render: () => renderer.render() };
  }`;

const PIXI = `
  import { Application, extend, useApplication } from '@pixi/react';
  import { Container, Sprite, Texture } from 'pixi.js';
  extend({ Container, Sprite });
  const Group = 'pixiContainer';
  const item = ({ id, x, y, rotation }, texture) => (
    <pixiSprite key={id} texture={texture} anchor={0.5} x={x} y={y} rotation={rotation} />
  );
  const Root = ({ children }) => (
    <Application width={${SIZE}} height={${SIZE}} resolution={1} background={0} autoStart={false}
      preference="webgl">
      {children}
    </Application>
  );
  function useEngine() {
    const { app } = useApplication();
    return { canvas: app.canvas, render: () => app.render() };
  }`;

const app = (library) => `${library}
  import { install } from './react-page.js';
  install({ Root, Group, item, useEngine, textureFrom: (canvas) => Texture.from(canvas) });`;

export const REACT_APPS = { quadrille: app(QUADRILLE), 'pixi-react': app(PIXI) };
