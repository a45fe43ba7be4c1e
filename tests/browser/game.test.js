// Plays the demo's game with the browser's own input. Software GL is too slow to play in real
// time, so each test stops the loop and lets the game's time pass between its events.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { server, withPage } from './support/harness.js';
import { touchesOn } from './support/fingers.js';
import { middleOf as middleOfElement, PHONE } from './support/visitor.js';

const DESKTOP = { viewport: { width: 900, height: 600 } };
// Milliseconds before a drag's release, so that it is no fling, which a click would only stop.
const REST = 150;

async function takeOver() {
  let seed = 1;
  Math.random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const game = await (await import('/game-page.js')).started;
  game.renderer.stop();
  game.pass = (seconds) => {
    for (let i = 0; i < 20 * seconds; i++) game.renderer.advance(0.05);
  };
  game.pass(0.6);
  return game;
}

function gameTest(name, options, body) {
  const play = async (page) => {
    page.setDefaultTimeout(10_000);
    const game = await page.evaluateHandle(takeOver);
    const button = (name) => page.getByRole('button', { name });
    const says = (hasText) => page.getByRole('status').filter({ hasText }).waitFor();
    const pass = (seconds) => game.evaluate((game, seconds) => game.pass(seconds), seconds);
    const middleOf = (name) => middleOfElement(button(name));
    /** The elements follow their nodes only now and then. */
    const scrolledTo = async (name, isThere) => {
      await pass(1);
      for (let tries = 0; tries < 50; tries++) {
        const middle = await middleOf(name);
        if (isThere(middle[1])) return middle;
        await page.waitForTimeout(50);
      }
      assert.fail(`The list did not scroll to ${name}.`);
    };
    /** Which way the bearer goes in so many seconds, each axis as -1, 0 or 1. */
    const travel = (seconds) =>
      game.evaluate(({ world: { bearer }, pass }, seconds) => {
        const { x, y } = bearer;
        pass(seconds);
        return [bearer.x - x, bearer.y - y].map((far) => (Math.abs(far) > 60 ? Math.sign(far) : 0));
      }, seconds);
    const power = (name) => game.evaluate(({ world }, name) => world.powers[name], name);
    await body({ page, game, button, says, pass, middleOf, scrolledTo, travel, power });
    await game.evaluate(({ renderer }) => renderer.render());
    assert.equal(await page.locator('#problem').textContent(), '');
  };
  test(name, () => withPage(`${server.origin}/`, play, options));
}

gameTest('keys start, choose, move, pause, lose and play again', DESKTOP, async (player) => {
  const { page, game, button, says, pass, middleOf, scrolledTo, travel, power } = player;
  const { keyboard } = page;
  await says('Lamplighter');
  await keyboard.press('Enter');
  assert.ok((await middleOf('Old ember'))[1] > 600);
  for (let i = 0; i < 7; i++) await keyboard.press('ArrowDown');
  await scrolledTo('Old ember', (y) => y < 500);
  await keyboard.press('Enter');
  assert.equal(await power('discount'), 2);

  await keyboard.down('ArrowRight');
  assert.deepEqual(await travel(0.5), [1, 0]);
  await keyboard.up('ArrowRight');
  await keyboard.down('w');
  assert.deepEqual(await travel(0.5), [0, -1]);
  await keyboard.press('Escape');
  await says('Paused');
  assert.deepEqual(await travel(0.5), [0, 0]);
  await keyboard.up('w');
  await keyboard.press('Escape');
  await pass(0.1);
  await says('First night. Hearts: 3.');

  await pass(40);
  await says('Lights out');
  await pass(0.6);
  await button('Play again').press('Enter');
  await pass(0.6);
  await button('Moth wings').focus();
  await keyboard.press('Tab');
  await keyboard.press('Space');
  assert.deepEqual([await power('discount'), await power('ribbon')], [0, 1.5]);
  await pass(0.1);
  await says('First night. Hearts: 3. Shrines lit: 0.');

  const start = await game.evaluate(({ world }) => world.bearer.x);
  await keyboard.down('ArrowLeft');
  await game.evaluate(({ renderer }) => renderer.start());
  await page.waitForFunction(([{ world }, start]) => world.bearer.x < start - 20, [game, start]);
});

/** Lets a moment pass, and returns the point of the page to run to, or null if the night is won. */
function nextGoal({ world, renderer, pass }, darkAtEnd) {
  // This player does not dodge, so its hearts are refilled.
  world.hearts = 3;
  pass(0.3);
  const { bearer, carried, wild, darkShrines } = world;
  if (darkShrines.length <= darkAtEnd) return null;
  const far = ({ x, y }) => Math.hypot(x - bearer.x, y - bearer.y);
  const nearest = (points) => points.toSorted((a, b) => far(a) - far(b))[0];
  const shrine = nearest(darkShrines);
  const hasEnough = carried.size >= Math.min(8, shrine.cost - shrine.promised);
  const goal = hasEnough || (carried.size > 0 && far(shrine) < 250) ? shrine : nearest([...wild]);
  const [x, y] = ['x', 'y'].map(
    (axis) => bearer[axis] + (200 * (goal[axis] - bearer[axis])) / far(goal),
  );
  const point = renderer.camera.worldToScreen(x, y - 50);
  return [point.x + renderer.canvas.getBoundingClientRect().x, point.y];
}

gameTest('a mouse scrolls the charms, and lights every shrine', DESKTOP, async (player) => {
  const { page, game, says, pass, middleOf, scrolledTo, power } = player;
  const { mouse } = page;
  const playNight = async (darkAtEnd) => {
    await mouse.down();
    for (let goal, turns = 0; (goal = await game.evaluate(nextGoal, darkAtEnd)); turns++) {
      assert.ok(turns < 300, 'The night does not end.');
      await mouse.move(...goal);
    }
    await mouse.up();
    await pass(2);
  };
  await mouse.click(...(await middleOf('Play')));
  await mouse.move(...(await middleOf('Honey jar')));
  await mouse.wheel(0, 2000);
  await mouse.click(...(await scrolledTo('Fallen star', (y) => y < 540)));
  assert.equal(await power('fireflies'), 40);
  await playNight(4);

  await says('Second night. Choose a charm.');
  const [x, y] = await middleOf('Rose heart');
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x, y - 150, { steps: 3 });
  await page.waitForTimeout(REST);
  await mouse.up();
  await mouse.click(...(await scrolledTo('Honey jar', (now) => now < y - 200)));
  assert.deepEqual([await power('hearts'), await power('reach')], [3, 200]);
  await playNight(2);

  await says('Last night. Choose a charm.');
  await pass(0.6);
  await mouse.click(...(await middleOf('Moth wings')));
  await playNight(0);
  await says(/^Daybreak.*Shrines lit: 6 of 6/);
});

gameTest('a finger drags the charms, chooses, steers and pauses', PHONE, async (player) => {
  const { page, says, pass, middleOf, scrolledTo, travel, power } = player;
  const touch = await touchesOn(page);
  await page.touchscreen.tap(...(await middleOf('Play')));
  const [x, y] = await middleOf('Briar thorn');
  await touch('Start', [{ x, y }]);
  for (const up of [30, 100, 200]) await touch('Move', [{ x, y: y - up }]);
  await page.waitForTimeout(REST);
  await touch('End');
  await page.touchscreen.tap(...(await scrolledTo('Moonstone', (now) => now < y - 100)));
  assert.deepEqual([await power('burn'), await power('shadePace')], [1, 0.75]);

  await touch('Start', [{ x: 40, y: 400 }]);
  assert.deepEqual(await travel(0.5), [-1, 0]);
  await touch('Move', [{ x: 195, y: 150 }]);
  assert.deepEqual(await travel(0.5), [0, -1]);
  await touch('End');
  await pass(0.5);
  assert.deepEqual(await travel(0.5), [0, 0]);
  await page.touchscreen.tap(...(await middleOf('Pause')));
  await says('Paused');
});

gameTest(
  'a second click or a held key chooses no charm, and Pause restarts',
  DESKTOP,
  async (player) => {
    const { page, game, says, pass, middleOf, power } = player;
    const { keyboard, mouse } = page;
    const isStillChoosing = async () => {
      await pass(0.6);
      await says('First night. Choose a charm.');
    };
    // The top of the button, where a charm comes to be.
    const [x, y] = await middleOf('Play');
    const point = [x, y - 15];
    await mouse.click(...point);
    await pass(0.2);
    await mouse.click(...point);
    await isStillChoosing();
    await mouse.click(...point);
    await pass(1);
    await says('First night. Hearts');

    await game.evaluate(({ world }) => {
      world.powers.speed = 1;
      world.shrines[0].isLit = true;
    });
    await mouse.click(...(await middleOf('Pause')));
    await pass(0.6);
    await mouse.dblclick(...(await middleOf('Restart')));
    await isStillChoosing();
    assert.notEqual(await power('speed'), 1);
    assert.equal(await game.evaluate(({ world }) => world.darkShrines.length), 6);

    await keyboard.press('Enter');
    await keyboard.press('Escape');
    await pass(0.6);
    await player.button('Restart').focus();
    await keyboard.down('Enter');
    await isStillChoosing();
    await keyboard.down('Enter');
    await isStillChoosing();
  },
);

gameTest('whatever the page opens over the game pauses it', PHONE, async (player) => {
  const { page, game, button, says, pass, middleOf, travel } = player;
  const tap = async (name) => {
    await page.touchscreen.tap(...(await middleOf(name)));
    await pass(0.6);
  };
  await tap('Play');
  await tap('Moth wings');
  const isPaused = () => game.evaluate(({ renderer }) => renderer.scene.timeScale === 0);
  for (const name of ['Lamplighter', 'Source', 'About', 'What these figures count']) {
    assert.equal(await isPaused(), false);
    await button(name).tap();
    assert.equal(await isPaused(), true, name);
    // That key closes what is open, and does not also resume.
    await page.keyboard.press('Escape');
    assert.equal(await page.locator(':popover-open, dialog[open]').count(), 0);
    await says('Paused');
    assert.deepEqual(await travel(0.6), [0, 0]);
    await tap('Resume');
  }
});

/** Plays on a steady 60 frames a second. It gathers and delivers, but leaves one shrine dark. */
async function playAlone(game, seconds) {
  const { Controls } = await import('/game/controls.js');
  const { world, renderer } = game;
  let frame = 0;
  Controls.prototype.headingOf = (bearer) => {
    const far = ({ x, y }) => Math.hypot(x - bearer.x, y - bearer.y);
    const nearest = (points) => points.toSorted((a, b) => far(a) - far(b))[0];
    const delivers = world.darkShrines.length === world.shrines.length && world.carried.size >= 6;
    const isFull = world.carried.size >= 8 || world.wild.size === 0;
    const tour = world.shrines[Math.floor(frame / 240) % world.shrines.length];
    const goal = delivers ? nearest(world.darkShrines) : isFull ? tour : nearest([...world.wild]);
    return { x: (goal.x - bearer.x) / (far(goal) + 1), y: (goal.y - bearer.y) / (far(goal) + 1) };
  };
  let [allocations, travelled] = [0, 0];
  for (; frame < 60 * seconds; frame++) {
    world.hearts = 3;
    if (world.darkShrines.length < world.shrines.length)
      for (const shrine of world.darkShrines) shrine.promised = shrine.cost;
    const { x, y } = world.bearer;
    renderer.advance(1 / 60);
    renderer.render();
    allocations += renderer.stats.allocations;
    travelled += Math.hypot(world.bearer.x - x, world.bearer.y - y);
  }
  return { allocations, isPlayed: travelled > 100 * seconds };
}

gameTest(
  'it links no program once it starts, and a warm minute allocates nothing',
  DESKTOP,
  async (player) => {
    const { game, button } = player;
    await game.evaluate((game) => {
      const gl = game.renderer.canvas.getContext('webgl2');
      gl.drawElements = gl.drawElementsInstanced = gl.drawArrays = () => {};
      const { linkProgram } = gl;
      game.links = 0;
      gl.linkProgram = (program) => (game.links++, linkProgram.call(gl, program));
    });
    for (const name of ['Play', 'Moth wings']) {
      await game.evaluate(playAlone, 3);
      await button(name).press('Enter');
    }
    // Lists grow to fit the largest scene so far, so the warm-up has a fuller one than is usual.
    const setPowers = (powers) =>
      game.evaluate(({ world }, given) => void Object.assign(world.powers, given), powers);
    await setPowers({ fireflies: 80, ribbon: 1.5 });
    await game.evaluate(playAlone, 90);
    await setPowers({ fireflies: 20, ribbon: 1 });
    await game.evaluate(playAlone, 90);
    assert.deepEqual(await game.evaluate(playAlone, 60), { allocations: 0, isPlayed: true });
    assert.equal(await game.evaluate(({ links }) => links), 0);
  },
);
