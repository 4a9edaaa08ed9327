// Draws up to 100,000 objects in every frame.

import { colour, penOf, turn } from "./stage.js";

/** @import { Pen } from "./stage.js" */

/** @typedef {{side: number, x: number[], y: number[]}} Objects */
/** @typedef {{rows: Iterable<number>, radius: number, colourName: string}} Group */

/** Beyond this many, setting pixels is far faster than filling circles, and the dots are too small to tell. */
const mostCircles = 5000;

export class Dots {
  #layer = document.createElement("canvas");
  #image = new ImageData(1, 1);

  /** @param {Objects} objects */
  constructor(objects) {
    this.objects = objects;
  }

  /**
   * @param {Pen} pen whose canvas is the whole world
   * @param {number} count of objects
   * @param {Group[]} groups later ones on top
   */
  draw(pen, count, groups) {
    if (count <= mostCircles) {
      for (const group of groups) this.#fillCircles(pen, group);
      return;
    }
    const size = pen.canvas.width;
    if (this.#image.width !== size) {
      this.#image = new ImageData(size, size);
      this.#layer.width = this.#layer.height = size;
    }
    this.#image.data.fill(0);
    for (const group of groups) this.#setPixels(group);
    penOf(this.#layer).putImageData(this.#image, 0, 0);
    pen.save();
    pen.resetTransform();
    pen.drawImage(this.#layer, 0, 0);
    pen.restore();
  }

  /** @param {Pen} pen @param {Group} group */
  #fillCircles(pen, { rows, radius, colourName }) {
    pen.fillStyle = colour(colourName);
    for (const row of rows) {
      pen.beginPath();
      pen.arc(this.objects.x[row], this.objects.y[row], radius, 0, turn);
      pen.fill();
    }
  }

  /** @param {Group} group */
  #setPixels({ rows, radius, colourName }) {
    const { side, x, y } = this.objects;
    const { width: size, data } = this.#image;
    const pixels = new Uint32Array(data.buffer);
    const channels = [1, 3, 5].map((digit) => parseInt(colour(colourName).slice(digit, digit + 2), 16));
    const [paint] = new Uint32Array(Uint8Array.of(...channels, 255).buffer);
    const across = Math.max(Math.round((1.8 * radius * size) / side), 1);
    const scale = (size - across) / side;
    for (const row of rows) {
      const corner = Math.round((side - y[row]) * scale) * size + Math.round(x[row] * scale);
      for (let down = 0; down < across; down++) {
        for (let right = 0; right < across; right++) pixels[corner + down * size + right] = paint;
      }
    }
  }
}
