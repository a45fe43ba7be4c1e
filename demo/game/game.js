// Lamplighter: which screen is up, and what leads to the next.
import { Controls } from './controls.js';
import { distance, nearest } from './maths.js';
import { CHARMS, NIGHTS, SHRINES_A_NIGHT } from './rules.js';
import { CharmMenu } from './ui/charm-menu.js';
import { Hud } from './ui/hud.js';
import { Notice } from './ui/notice.js';
import { View } from './view.js';
import { World } from './world.js';

// A slow frame is cut into steps, so that nothing jumps over the ribbon.
const LONGEST_STEP = 1 / 30;
// Seconds in which to see how a night ended, before a screen covers it.
const AFTERMATH = 1.3;
const STILL = { x: 0, y: 0 };

export class Game {
  #view;
  #controls;
  #hud;
  #screen = null;
  /** What a step does, given its seconds. */
  #act;
  #night = 0;
  #charms = [];
  #playTime = 0;

  constructor(renderer) {
    this.renderer = renderer;
    renderer.design = { width: 400, height: 600, fit: 'expand' };
    this.#view = new View(renderer);
    this.world = renderer.scene.addChild(new World(this.#view));
    this.#hud = renderer.overlay.addChild(new Hud(() => this.#pause()));
    this.#hud.onFrame((seconds) => this.#hud.step(seconds, this.world, this.#litTonight));
    this.#controls = new Controls(renderer, {
      onKey: (key) => (this.#screen ? this.#screen.press(key) : key === 'Escape' && this.#pause()),
      onAway: () => this.#pause({ takesFocus: !this.#controls.isCovered }),
    });
    renderer.on('resize', () => this.#layOut());
    this.world.onFrame((seconds) => {
      const steps = Math.ceil(seconds / LONGEST_STEP);
      for (let i = 0; i < steps; i++) this.#act(seconds / steps);
    });
    this.#showTitle();
  }

  get #litTonight() {
    const { shrines, darkShrines } = this.world;
    return shrines.length - darkShrines.length - this.#night * SHRINES_A_NIGHT;
  }

  #layOut() {
    for (const part of [this.#view, this.#hud, this.#screen]) part?.layOut(this.renderer);
  }

  #show(screen, act, focus = this.world.bearer) {
    this.#screen?.destroy();
    this.#screen = screen && this.renderer.overlay.addChild(screen);
    this.#hud.visible = !screen;
    this.#act = act;
    this.renderer.scene.timeScale = 1;
    this.#view.follow(focus);
    this.#layOut();
  }

  #rest = (seconds) => this.world.step(seconds, STILL);

  /** She runs round a shrine, behind the title and the happy ending. */
  #dance(shrine) {
    const { bearer } = this.world;
    return (seconds) => {
      const ahead = Math.atan2((bearer.y - shrine.y) / 130, (bearer.x - shrine.x) / 230) - 0.5;
      const goal = { x: shrine.x + 250 * Math.cos(ahead), y: shrine.y + 140 * Math.sin(ahead) };
      const far = distance(goal, bearer);
      this.world.step(seconds, { x: (goal.x - bearer.x) / far, y: (goal.y - bearer.y) / far });
    };
  }

  #play = (seconds) => {
    this.#playTime += seconds;
    this.world.step(seconds, this.#controls.headingOf(this.world.bearer));
    if (this.world.hearts <= 0) return this.#endNight(() => this.#lose());
    if (this.#litTonight < SHRINES_A_NIGHT) return;
    this.#endNight(() => (++this.#night < NIGHTS.length ? this.#offerCharms() : this.#win()));
  };

  #showTitle() {
    this.world.reset({ lit: true });
    const notice = new Notice({
      heading: 'Lamplighter',
      above: 'Six shrines. Three nights. One lantern.',
      below:
        'Gather fireflies and carry them to the shrines. ' +
        'Lead the shades across your ribbon of light, and never let one touch you.',
      actions: { Play: () => this.#start() },
    });
    const [shrine] = this.world.shrines;
    this.#show(notice, this.#dance(shrine), shrine);
  }

  #start() {
    this.world.reset({ lit: false });
    this.#view.isDay = false;
    [this.#night, this.#playTime, this.#charms] = [0, 0, []];
    this.#offerCharms();
  }

  #offerCharms() {
    const night = NIGHTS[this.#night];
    const choose = (charm) => {
      this.#charms.push(charm);
      Object.assign(this.world.powers, charm.powers);
      this.world.beginNight(night);
      this.#hud.beginNight(night, this.#charms);
      this.#show(null, this.#play);
    };
    const left = CHARMS.filter((charm) => !this.#charms.includes(charm));
    this.#show(new CharmMenu(night.name, left, choose), this.#rest);
  }

  #endNight(next) {
    this.world.endNight();
    let left = AFTERMATH;
    this.#act = (seconds) => ((left -= seconds) > 0 ? this.#rest(seconds) : next());
  }

  #pause({ takesFocus } = {}) {
    if (this.#act !== this.#play) return;
    const resume = () => this.#show(null, this.#play);
    const notice = new Notice({
      heading: 'Paused',
      above: 'The shades will wait.',
      below: 'Hold a pointer where you want to go, or use the arrows or WASD.',
      actions: { Resume: resume, Restart: () => this.#start() },
      keys: { Escape: resume },
      takesFocus,
    });
    this.#show(notice, this.#rest);
    this.renderer.scene.timeScale = 0;
  }

  #showEnding(heading, above, act, focus) {
    const { shrines, darkShrines, banished } = this.world;
    const below =
      `Shrines lit: ${shrines.length - darkShrines.length} of ${shrines.length}\n` +
      `Shades banished: ${banished}\nTime: ${Math.round(this.#playTime)} seconds`;
    const actions = { 'Play again': () => this.#start() };
    this.#show(new Notice({ heading, above, below, actions }), act, focus);
  }

  #lose() {
    this.#showEnding('Lights out', 'The shades have the island, for now.', this.#rest);
  }

  #win() {
    this.#view.isDay = true;
    const shrine = nearest(this.world.bearer, this.world.shrines);
    this.#showEnding('Daybreak', 'Every shrine burns again.', this.#dance(shrine), shrine);
  }
}
