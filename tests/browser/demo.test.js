import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { server, withPage } from './support/harness.js';

test('the sprite storm draws, follows its slider and shows its figures', () =>
  withPage(`${server.origin}/?sprites=1000`, async (page) => {
    const shows = (id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
    await shows('draw-calls', /^1$/);
    await shows('frame-time', /^\d+\.\d+ ms$/);
    const { data } = PNG.sync.read(
      await page.locator('canvas').screenshot({ style: 'header, aside { display: none }' }),
    );
    assert.ok(data.filter((value, i) => i % 4 === 0 && value > 160).length > 10_000);

    await page.locator('#count').fill('4.3');
    await shows('count-label', /^20,000$/);
    await shows('draw-calls', /^2$/);
    await shows('allocations', /^0$/);
  }));
