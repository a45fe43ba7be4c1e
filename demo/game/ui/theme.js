export const [INK, CREAM, DIM, GOLD, ROSE] = [
  '#120e30',
  '#fff6e6',
  '#c9c1ee',
  '#ffc145',
  '#ff6f9c',
];

/** Styles for labels. */
export const BODY = { fontFamily: 'system-ui, sans-serif', fontSize: 15, color: CREAM };
export const DISPLAY = { fontFamily: 'Georgia, serif', fontStyle: 'italic', color: CREAM };

/** A gradient from the top down. */
export const downward = (y0, y1, stops) => ({ type: 'linear', x0: 0, y0, x1: 0, y1, stops });
