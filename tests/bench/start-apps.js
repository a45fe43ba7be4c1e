// For start-up.js: a whole app for each engine, bundled as a user's would be. Each exports a function
// for each job that it can do, which ends by drawing the result, and `gl` to wait on. An SVG's
// loading and its first frame are two jobs, as on software GL the second would hide the first.
const SAVED_NODES = 10_000;

export const APPS = {
  quadrille: `import * as q from 'quadrille';
    const renderer = await q.createRenderer({ width: 512, height: 512, autoStart: false });
    export const gl = () => renderer.canvas.getContext('webgl2');
    function show(nodes) {
      renderer.scene.removeChildren();
      for (const node of nodes) renderer.scene.addChild(node);
      renderer.render();
    }
    const sprites = (textures) => show(textures.map((texture) => new q.Sprite({ texture })));
    export const start = (canvas) => sprites([q.Texture.from(canvas)]);
    export const images = async (urls) => sprites(await Promise.all(urls.map((url) => q.loadTexture(url))));
    export const atlas = async (url) => sprites([(await q.loadAtlas(url)).get('0')]);
    export const font = async (url) => show([new q.Label({ text: 'abc', font: await q.loadBitmapFont(url) })]);
    export const svg = (url) => q.loadSvg(url);
    export const drawing = (node) => show([node]);
    export const snapshot = (node) => renderer.snapshot(node);
    export const map = async (url) => show([await q.loadTileMap(url)]);
    export const model = async (url) => show([await q.loadModel(url)]);
    export function tree() {
      const root = new q.Node();
      for (let x = 0; x < ${SAVED_NODES}; x++) root.addChild(new q.Node({ x, rotation: x }));
      return root;
    }
    export const save = (root) => JSON.stringify(q.saveScene(root));
    export const open = async (text) => show([await q.loadScene(JSON.parse(text))]);`,
  pixi: `import { Application, Assets, BitmapText, Graphics, Sprite, Texture } from 'pixi.js';
    const app = new Application();
    export const ready = app.init({ width: 512, height: 512, autoStart: false, preference: 'webgl' })
      .then(() => document.body.append(app.canvas));
    export const gl = () => app.renderer.gl;
    function show(nodes) {
      app.stage.removeChildren();
      for (const node of nodes) app.stage.addChild(node);
      app.render();
    }
    const sprites = (textures) => show(textures.map((texture) => new Sprite(texture)));
    export const start = (canvas) => sprites([Texture.from(canvas)]);
    export const images = async (urls) => sprites(Object.values(await Assets.load(urls)));
    export const atlas = async (url) => sprites([(await Assets.load(url)).textures[0]]);
    export const svg = async (src) => new Graphics(await Assets.load({ src, data: { parseAsGraphicsContext: true } }));
    export const drawing = (node) => show([node]);
    export const snapshot = (node) => new Promise((done) => app.renderer.extract.canvas(node).toBlob(done));
    export async function font(url) {
      const { fontFamily } = await Assets.load(url);
      show([new BitmapText({ text: 'abc', style: { fontFamily } })]);
    }`,
  phaser: `import * as Phaser from 'phaser';
    let scene;
    export const ready = new Promise((resolve) => new Phaser.Game({
      type: Phaser.WEBGL, width: 512, height: 512, banner: false, audio: { noAudio: true },
      scene: { create() { resolve(scene = this); } },
    }));
    export const gl = () => scene.game.renderer.gl;
    const draw = () => scene.game.step(performance.now(), 16);
    export function start(canvas) {
      scene.textures.addCanvas('first', canvas);
      scene.add.image(0, 0, 'first');
      draw();
    }
    export async function map(url) {
      scene.load.tilemapTiledJSON('map', url).image('tiles', '/start/atlas.png').start();
      await new Promise((resolve) => scene.load.once('complete', resolve));
      const made = scene.make.tilemap({ key: 'map' });
      const tiles = made.addTilesetImage('tiles');
      for (const { name } of made.layers) made.createLayer(name, tiles);
      draw();
    }`,
  three: `import * as three from 'three';
    import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
    const renderer = new three.WebGLRenderer();
    renderer.setSize(512, 512);
    export const gl = () => renderer.getContext();
    const camera = new three.OrthographicCamera(0, 512, 0, -512, -100, 100);
    const show = (node) => renderer.render(new three.Scene().add(node), camera);
    export const start = (canvas) => show(new three.Sprite(new three.SpriteMaterial({ map: new three.CanvasTexture(canvas) })));
    export const model = async (url) => show((await new GLTFLoader().loadAsync(url)).scene);
    export function tree() {
      const root = new three.Group();
      for (let x = 0; x < ${SAVED_NODES}; x++) root.add(new three.Group().translateX(x).rotateZ(x));
      root.updateMatrixWorld();
      return root;
    }
    export const save = (root) => JSON.stringify(root.toJSON());
    export const open = (text) => show(new three.ObjectLoader().parse(JSON.parse(text)));`,
};
