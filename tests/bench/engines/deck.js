// deck.gl's layers, given binary attributes, which its manual recommends as the fastest way.
import { Deck, OrthographicView } from '@deck.gl/core';
import { PathLayer, ScatterplotLayer } from '@deck.gl/layers';
import { PALETTE } from '../shape-scenes.js';

const COLOR = [16, 8, 0].map((shift) => (PALETTE[0] >> shift) & 255);

export async function start(size) {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const deck = await new Promise((resolve) => {
    const made = new Deck({
      canvas,
      width: size,
      height: size,
      useDevicePixels: false,
      deviceProps: { type: 'webgl', webgl: { antialias: false } },
      views: new OrthographicView({ clear: true, clearColor: [0, 0, 0, 255] }),
      initialViewState: { target: [size / 2, size / 2], zoom: 0 },
      onLoad: () => resolve(made),
    });
  });
  await new Promise(requestAnimationFrame);
  deck.animationLoop.stop();
  const show = (layer) => deck.setProps({ layers: [layer] });
  return {
    gl: canvas.getContext('webgl2'),
    addPoints: () => (value) =>
      show(
        new ScatterplotLayer({
          id: 'points',
          data: { length: value.length / 2, attributes: { getPosition: { value, size: 2 } } },
          getFillColor: COLOR,
          getRadius: 1,
          radiusUnits: 'pixels',
        }),
      ),
    addPolyline: () => (value) =>
      show(
        new PathLayer({
          id: 'line',
          data: { length: 1, startIndices: [0], attributes: { getPath: { value, size: 2 } } },
          _pathType: 'open',
          positionFormat: 'XY',
          getColor: COLOR,
          getWidth: 1.5,
          widthUnits: 'pixels',
          jointRounded: true,
        }),
      ),
    render() {
      deck.layerManager.updateLayers();
      deck.redraw('frame');
    },
  };
}
