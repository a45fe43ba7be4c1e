export const TAU = 2 * Math.PI;

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
export const between = (least, most) => least + (most - least) * Math.random();
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Closes in on a goal at a pace that does not depend on the frame rate. */
export const ease = (value, goal, rate, seconds) =>
  goal + (value - goal) * Math.exp(-rate * seconds);

/** Moves a node straight toward a point, or with a negative step away from it. */
export function stepToward(node, goal, step) {
  const share = Math.min(1, step / (distance(node, goal) || 1));
  node.x += (goal.x - node.x) * share;
  node.y += (goal.y - node.y) * share;
}

export const nearest = (to, points) =>
  points.reduce((best, one) => (distance(to, one) < distance(to, best) ? one : best), points[0]);
