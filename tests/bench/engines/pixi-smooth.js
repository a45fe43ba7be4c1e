import { SmoothGraphics } from 'pixi.js';
import { start as startPixi } from './pixi.js';

export const start = (size, canvases) => startPixi(size, canvases, SmoothGraphics);
