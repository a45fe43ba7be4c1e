export { Bar, type BarProperties } from './bar.js';
