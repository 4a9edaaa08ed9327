// A canvas that stays sharp at any size and density, and what all views draw on it.

import { find } from "./panel.js";

/** @typedef {[number, number]} Point */
/** @typedef {CanvasRenderingContext2D} Pen */

export const turn = 2 * Math.PI;
export const degree = turn / 360;
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const pageStyle = getComputedStyle(document.documentElement);

/** @param {string} name as in style.css */
export const colour = (name) => pageStyle.getPropertyValue(`--${name}`);

export class Stage {
  /** The size in CSS pixels, and the device's pixels to each of them. */
  width = 0;
  height = 0;
  density = 1;

  /** The size, the density and the theme at the last drawing. */
  #look = "";
  #stale = true;

  /** @param {HTMLElement} section */
  constructor(section) {
    this.canvas = find(section, "canvas", HTMLCanvasElement);
    this.pen = penOf(this.canvas);
    this.canvas.addEventListener("pointerdown", (event) => this.canvas.setPointerCapture(event.pointerId));
  }

  invalidate() {
    this.#stale = true;
  }

  /** Wipes the canvas if it needs drawing again, and says whether it does. */
  begin() {
    const { canvas, pen } = this;
    const look = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio, colour("ink")].join();
    if (look !== this.#look) {
      [this.width, this.height, this.density] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
      canvas.width = Math.round(this.width * this.density);
      canvas.height = Math.round(this.height * this.density);
      [this.#look, this.#stale] = [look, true];
    }
    if (!this.#stale || canvas.width === 0 || canvas.height === 0) return false;
    this.#stale = false;
    pen.reset();
    pen.scale(this.density, this.density);
    pen.lineCap = pen.lineJoin = "round";
    return true;
  }

  /** @param {(step: Point, shifted: boolean) => void} move is given a unit step, with y up, and whether Shift is held */
  onArrowKeys(move) {
    /** @type {Record<string, Point>} */
    const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
    this.canvas.addEventListener("keydown", (event) => {
      if (!steps[event.key]) return;
      event.preventDefault();
      move(steps[event.key], event.shiftKey);
    });
  }

  /** @param {(event: PointerEvent) => void} follow is given presses and moves; of several fingers, those of the first */
  onPointer(follow) {
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
      this.canvas.addEventListener(type, (event) => event.isPrimary && follow(event));
    }
  }
}

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {Pen} */ (canvas.getContext("2d"));

/**
 * @param {Point} centre
 * @param {number} radius
 */
export function circle([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, turn);
  return path;
}

/** @param {Point[]} points */
export function line(points) {
  const path = new Path2D();
  for (const [x, y] of points) path.lineTo(x, y);
  return path;
}

/** @param {Point[]} corners */
export function polygon(corners) {
  const path = line(corners);
  path.closePath();
  return path;
}

/**
 * @param {Pen} pen
 * @param {Path2D} path
 * @param {string} style
 */
export function fill(pen, path, style, opacity = 1) {
  [pen.fillStyle, pen.globalAlpha] = [style, opacity];
  pen.fill(path);
  pen.globalAlpha = 1;
}

/**
 * @param {Pen} pen
 * @param {Path2D} path
 * @param {string} style
 * @param {number} width
 * @param {{opacity?: number, dash?: number[]}} [options]
 */
export function stroke(pen, path, style, width, { opacity = 1, dash = [] } = {}) {
  [pen.strokeStyle, pen.lineWidth, pen.globalAlpha] = [style, width, opacity];
  pen.setLineDash(dash);
  pen.stroke(path);
  pen.globalAlpha = 1;
}

/**
 * @param {Pen} pen
 * @param {Point} at
 * @param {number} heading in radians
 * @param {number} radius
 */
export function drawEye(pen, [x, y], heading, radius) {
  /** @param {number} share of the radius @returns {Point} */
  const ahead = (share) => [x + share * radius * Math.cos(heading), y + share * radius * Math.sin(heading)];
  fill(pen, circle([x, y], radius), "#fff");
  fill(pen, circle(ahead(0.34), 0.56 * radius), colour("seen"));
  fill(pen, circle(ahead(0.42), 0.32 * radius), "#1f2733");
  stroke(pen, circle([x, y], radius), "#1f2733", 0.16 * radius);
}
