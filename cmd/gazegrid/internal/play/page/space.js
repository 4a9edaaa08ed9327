// Just enough 3D to draw a die.

/** @typedef {[number, number, number]} Vec */
/** The right, up and backward directions of a camera, in the die's coordinates. @typedef {[Vec, Vec, Vec]} Axes */

/** @param {Vec} a @param {Vec} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @param {Vec} v @param {number} factor @returns {Vec} */
export const scaled = (v, factor) => [v[0] * factor, v[1] * factor, v[2] * factor];

/** @param {Vec} a @param {number} ofA @param {Vec} b @param {number} ofB @returns {Vec} */
export const mix = (a, ofA, b, ofB) => [a[0] * ofA + b[0] * ofB, a[1] * ofA + b[1] * ofB, a[2] * ofA + b[2] * ofB];

/** The unit normal on the side from which the corners run counter-clockwise. @param {Vec[]} corners @returns {Vec} */
export function normalOf([a, b, c]) {
  const [u, v] = [mix(b, 1, a, -1), mix(c, 1, a, -1)];
  /** @type {Vec} */
  const across = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
  return scaled(across, 1 / Math.hypot(...across));
}

/**
 * Moves a camera so that the die seems to turn to the right and upwards, by angles in radians.
 * @param {Axes} axes
 * @param {number} rightwards
 * @param {number} upwards
 * @returns {Axes}
 */
export function orbited([right, up, back], rightwards, upwards) {
  /** @param {Vec} a @param {Vec} b @param {number} angle */
  const spun = (a, b, angle) => [mix(a, Math.cos(angle), b, Math.sin(angle)), mix(b, Math.cos(angle), a, -Math.sin(angle))];
  [right, back] = spun(right, back, rightwards);
  [up, back] = spun(up, back, upwards);
  return [right, up, back];
}
