export { RenderTexture, type RenderTextureProperties } from './render-texture.js';
