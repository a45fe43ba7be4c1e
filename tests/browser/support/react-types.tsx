// Compiled, and never run. Each @ts-expect-error fails if its line is accepted.
import * as quadrille from 'quadrille';
import * as lite from 'quadrille/lite/react';
import {
  AnimatedSprite,
  ClippingNode,
  defineElement,
  DomNode,
  DrawNode,
  Existing,
  Label,
  Model3D,
  Node,
  Overlay,
  PanZoom,
  RenderTexture,
  ScrollView,
  Sprite,
  Stage,
  Svg,
  useAsset,
  useFrame,
  useRenderer,
} from 'quadrille/react';
import { Spine } from 'quadrille/react/spine';
import { loadSpine } from 'quadrille/spine';
import { useRef } from 'react';

class BarNode extends quadrille.Sprite {
  level: number;
  constructor({ level, ...rest }: quadrille.SpriteProperties & { level: number }) {
    super(rest);
    this.level = level;
  }
}
class StarNode extends quadrille.DrawNode {}
const Bar = defineElement(BarNode, { fixed: ['level'] });
const Star = defineElement(StarNode);
// @ts-expect-error: it has no such prop
defineElement(BarNode, { fixed: ['height2'] });
// @ts-expect-error: it is not a node
defineElement(Date);

const assets = new quadrille.Assets({
  level: { hero: 'a.png', map: 'a.tmx' },
  menu: { a: 'a.fnt' },
});

function Scene() {
  const sprite = useRef<Sprite>(null);
  const bar = useRef<BarNode>(null);
  const [texture, atlas, icon] = useAsset(['a.png', 'a.json', { src: 'b', type: 'svg' }]);
  const { hero, map } = useAsset(assets, 'level');
  // @ts-expect-error: there is no such bundle
  useAsset(assets, 'credits');
  useRenderer().camera.x += 1;
  useFrame((seconds) => (sprite.current!.anchor += seconds));
  return (
    <Node onPointerDown={(event) => event.x + 1} onLostPointerCapture={() => {}}>
      <Sprite ref={sprite} key="a" texture={texture} onDoubleClick={({ y }) => y} />
      <Sprite texture={hero} onContextMenu={(event) => event.preventDefault()} />
      <AnimatedSprite animations={atlas.animations} onLoop={() => {}} onKeyDown={(e) => e.key} />
      <ClippingNode>
        <DrawNode attach="stencil" draw={(shape) => shape.circle(0, 0, 9).fill('red')} />
      </ClippingNode>
      <RenderTexture width={4} height={4} onContentLost={() => {}} />
      <Svg source={icon} color="red" />
      <Model3D source={useAsset('a.glb')} animation="run" playing onComplete={() => {}} />
      <PanZoom ref={useRef<PanZoom>(null)} wheel="pan" onChange={() => {}} />
      <ScrollView height={40} onScroll={() => {}} />
      <DomNode ref={useRef<DomNode>(null)} anchor={0.5} autoFocus>
        <input />
      </DomNode>
      <Existing node={map} x={1} />
      <Spine data={useAsset('a.skel', loadSpine)} onEvent={({ name }) => name.length} />
      <Bar ref={bar} level={1} tint="red" />
      <Star draw={(star) => star.clear()} x={1} />
      <lite.Sprite texture={texture} />
      <Overlay>
        <Label fontSize={12}>Score: {3}</Label>
      </Overlay>
      {/* @ts-expect-error: it is opacity */}
      <Sprite alpha={1} />
      {/* @ts-expect-error: x is a number */}
      <Sprite x="1" />
      {/* @ts-expect-error: an atlas is not a texture */}
      <Sprite texture={atlas} />
      {/* @ts-expect-error: only an animation loops */}
      <Sprite onLoop={() => {}} />
      {/* @ts-expect-error: only a shape is drawn so */}
      <Sprite draw={() => {}} />
      {/* @ts-expect-error: the ref is for another class */}
      <Label ref={sprite} />
      {/* @ts-expect-error: it needs its size */}
      <RenderTexture />
      {/* @ts-expect-error: it needs its level */}
      <Bar />
      {/* @ts-expect-error: the lite build has no text */}
      <lite.Label />
    </Node>
  );
}

export function App() {
  const renderer = useRef<quadrille.Renderer>(null);
  return (
    <Stage ref={renderer} background="red" onClick={({ target }) => target.name} fallback={<p />}>
      <Scene />
      {/* @ts-expect-error: a stage makes its own canvas */}
      <Stage canvas="#a" />
    </Stage>
  );
}
