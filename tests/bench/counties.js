// The counties of us-atlas, projected to fit the canvas. Each is a list of flat rings.
import { createRequire } from 'node:module';
import { feature } from 'topojson-client';

export function countyRings() {
  const atlas = createRequire(import.meta.url)('us-atlas/counties-albers-10m.json');
  return feature(atlas, atlas.objects.counties).features.map(({ geometry }) =>
    (geometry.type === 'Polygon' ? geometry.coordinates : geometry.coordinates.flat()).map((ring) =>
      ring.slice(1).flatMap(([x, y]) => [x + 40, y + 200]),
    ),
  );
}
