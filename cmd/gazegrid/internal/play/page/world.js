// The walled square of the first two views, amid the copies of it that its walls make.

import { colour, line, penOf, stroke } from "./stage.js";

/** @import { Wall, Walls } from "./panel.js" */
/** @import { Pen, Point, Stage } from "./stage.js" */

/** One copy of the square: the map v => sign * v + shift along an axis. @typedef {{sign: number, shift: number}} Copy */

export class World {
  /** What is inside the walls. It is drawn once, and stamped for each copy. */
  #tile = document.createElement("canvas");

  /**
   * @param {Stage} stage
   * @param {number} side the square runs from 0 to this, with y up
   */
  constructor(stage, side) {
    this.stage = stage;
    this.side = side;
  }

  /** The square on the stage, in CSS pixels that fall on the device's own. */
  get #place() {
    const { width, height, density } = this.stage;
    /** @param {number} length */
    const whole = (length) => Math.max(Math.round(length * density), 1) / density;
    const size = whole(0.9 * Math.min(width, height));
    return { left: whole((width - size) / 2), top: whole((height - size) / 2), size };
  }

  /** The length in the world of one CSS pixel. */
  get pixel() {
    return this.side / this.#place.size;
  }

  /**
   * @param {PointerEvent} event
   * @returns {Point}
   */
  pointAt(event) {
    const { left, top } = this.#place;
    const bounds = this.stage.canvas.getBoundingClientRect();
    return [(event.clientX - bounds.left - left) * this.pixel, this.side - (event.clientY - bounds.top - top) * this.pixel];
  }

  /**
   * @param {Point} point
   * @returns {Point} the nearest point inside the walls
   */
  inside([x, y]) {
    return [Math.min(Math.max(x, 0), this.side), Math.min(Math.max(y, 0), this.side)];
  }

  /** Wipes the tile, fits it to the square, and returns a pen that draws in the world's units. */
  #freshTile() {
    const layer = this.#tile;
    const pixels = Math.round(this.#place.size * this.stage.density);
    if (layer.width !== pixels || layer.height !== pixels) layer.width = layer.height = pixels;
    const pen = penOf(layer);
    pen.reset();
    pen.setTransform(pixels / this.side, 0, 0, -pixels / this.side, 0, pixels);
    pen.lineCap = pen.lineJoin = "round";
    return pen;
  }

  /**
   * Draws something once for each copy next to the square, so that what leaves by a wall comes back.
   * @param {Pen} pen
   * @param {Walls} walls
   * @param {() => void} draw
   */
  folded(pen, walls, draw) {
    for (const x of this.#copies(walls[0], 1)) {
      for (const y of this.#copies(walls[1], 1)) {
        pen.save();
        pen.transform(x.sign, 0, 0, y.sign, x.shift, y.shift);
        draw();
        pen.restore();
      }
    }
  }

  /**
   * @param {Walls | null} walls null for a plain square
   * @param {(pen: Pen) => void} drawInside draws in the world's units
   * @returns {Pen} for drawing in those units over the walls, and only once
   */
  paint(walls, drawInside) {
    const inside = this.#freshTile();
    inside.fillStyle = colour("floor");
    inside.fillRect(0, 0, this.side, this.side);
    drawInside(inside);

    const { pen } = this.stage;
    const { left, top, size } = this.#place;
    pen.translate(left, top);
    pen.scale(size / this.side, size / this.side);
    if (walls) this.#stampCopies(walls);
    pen.drawImage(this.#tile, 0, 0, this.side, this.side);
    pen.transform(1, 0, 0, -1, 0, this.side);
    if (walls) this.#drawWalls(walls);
    return pen;
  }

  /** @param {Walls} walls */
  #stampCopies(walls) {
    const { pen, width, height } = this.stage;
    /** @param {number} length */
    const toCover = (length) => Math.ceil((length / this.#place.size - 1) / 2);
    for (const x of this.#copies(walls[0], toCover(width))) {
      for (const y of this.#copies(walls[1], toCover(height))) {
        if (x.sign + y.sign === 2 && x.shift === 0 && y.shift === 0) continue;
        pen.save();
        pen.globalAlpha = 0.3;
        pen.transform(x.sign, 0, 0, y.sign, x.shift, y.shift);
        pen.drawImage(this.#tile, 0, 0, this.side, this.side);
        pen.restore();
      }
    }
  }

  /** @param {Walls} walls */
  #drawWalls(walls) {
    const { side, pixel } = this;
    const { pen } = this.stage;
    walls.forEach((wall, axis) => {
      for (const at of [0, side]) {
        const path = line(axis === 0 ? [[at, 0], [at, side]] : [[0, at], [side, at]]);
        const mirror = wall === "reflective";
        stroke(pen, path, colour(wall), (mirror ? 5 : 3) * pixel, { dash: wall === "periodic" ? [0, 7 * pixel] : [] });
        if (mirror) stroke(pen, path, colour("floor"), 2 * pixel);
      }
    });
  }

  /**
   * @param {Wall} wall
   * @param {number} reach how many on each side
   * @returns {Copy[]} with the square itself
   */
  #copies(wall, reach) {
    if (wall === "absorptive") reach = 0;
    return Array.from({ length: 2 * reach + 1 }, (_, i) => {
      const lap = i - reach;
      const mirrored = wall === "reflective" && lap % 2 !== 0;
      return mirrored ? { sign: -1, shift: (lap + 1) * this.side } : { sign: 1, shift: lap * this.side };
    });
  }
}
