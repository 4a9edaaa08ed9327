// Moves and turns the eye of the first view. It wanders by itself until someone takes over.

import { degree, reducedMotion } from "./stage.js";

/** @import { Panel } from "./panel.js" */
/** @import { Point } from "./stage.js" */
/** @import { World } from "./world.js" */

/** A mouse that is still for so many milliseconds has paused. */
const shortestPause = 200;

/** A mouse this far beyond the walls has left, in the world's units. */
const overshoot = 2;

export class Steering {
  /** @type {Point} */
  eye = [40, 45];
  #wandering = !reducedMotion.matches;
  #clock = 0;

  /** Where the eye goes back to when the mouse leaves, so that the way to the controls does not move it. */
  #paused = this.eye;
  #lastMove = -Infinity;

  /** @param {World} world @param {Panel} panel */
  constructor(world, panel) {
    const { stage } = world;
    this.world = world;
    this.heading = panel.slider("heading");
    this.heading.addEventListener("input", () => (this.#wandering = false));
    stage.onArrowKeys(([dx, dy]) => this.#place([this.eye[0] + 2 * dx, this.eye[1] + 2 * dy]));
    stage.onPointer((event) => {
      if (event.pointerType !== "mouse") this.#place(world.pointAt(event));
      else if (event.buttons === 0) this.#hover(event);
      else this.#turnTowards(world.pointAt(event));
    });
    stage.canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.#hover(event));
    stage.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#turnTo(this.heading.valueAsNumber - Math.sign(event.deltaY) * Math.min(Math.ceil(Math.abs(event.deltaY) / 4), 10));
    }, { passive: false });
  }

  /** @param {number} seconds */
  wander(seconds) {
    if (!this.#wandering) return;
    this.#clock += seconds;
    const phase = this.#clock / 4;
    this.eye = this.#paused = [50 - 18 * Math.cos(phase), 50 - 18 * Math.sin(phase)];
    this.#turnTo(phase / degree - 25);
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const atWall = this.eye.some((at) => at === 0 || at === this.world.side);
    if (event.timeStamp - this.#lastMove >= shortestPause && !atWall) this.#paused = this.eye;
    this.#lastMove = event.timeStamp;

    const point = this.world.pointAt(event);
    const inside = this.world.inside(point);
    if (event.type === "pointerleave" || Math.hypot(point[0] - inside[0], point[1] - inside[1]) > overshoot) {
      this.eye = this.#paused;
    } else {
      this.#wandering = false;
      this.eye = inside;
    }
  }

  /** @param {Point} point */
  #place(point) {
    this.#wandering = false;
    this.eye = this.#paused = this.world.inside(point);
  }

  /** @param {Point} point */
  #turnTowards([x, y]) {
    this.#place(this.eye);
    const [dx, dy] = [x - this.eye[0], y - this.eye[1]];
    if (Math.hypot(dx, dy) > 4 * this.world.pixel) this.#turnTo(Math.atan2(dy, dx) / degree);
  }

  /** @param {number} degrees */
  #turnTo(degrees) {
    this.heading.valueAsNumber = ((Math.round(degrees) % 360) + 360) % 360;
  }
}
