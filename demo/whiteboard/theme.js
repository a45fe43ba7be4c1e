export const BOARD = { x: 0, y: 0, width: 14400, height: 9400 };
export const CARD = { width: 200, height: 112, radius: 12 };
export const FONT = 'system-ui, sans-serif';
export const INK = '#28244a';
export const ACCENT = '#5b4ff0';

export const COLORS = [
  { name: 'Gold', paper: '#fff0bd', ink: '#a86a00', dot: '#f2b93b' },
  { name: 'Rose', paper: '#ffdbe6', ink: '#c42b63', dot: '#ff7fa6' },
  { name: 'Jade', paper: '#ccf5e4', ink: '#0a7f5d', dot: '#37cfa0' },
  { name: 'Iris', paper: '#e0deff', ink: '#5549d6', dot: '#8f8cff' },
];
