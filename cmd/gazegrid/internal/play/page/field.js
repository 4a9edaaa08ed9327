// Field of view: an eye among scattered objects.

import { Dots } from "./dots.js";
import { asker, request } from "./engine.js";
import { Panel, duration, grouped } from "./panel.js";
import { Stage, circle, colour, degree, drawEye, fill, polygon, stroke, turn } from "./stage.js";
import { Steering } from "./steering.js";
import { World } from "./world.js";

/** @import { Objects } from "./dots.js" */
/** @import { View } from "./main.js" */
/** @import { Walls } from "./panel.js" */
/** @import { Point } from "./stage.js" */

/** @typedef {{count: number, eye: Point, heading: number, angle: number, range: number, walls?: Walls}} Question */
/** @typedef {{seen: number[], inCircle?: number[], triangle?: Point[], seconds: number}} Answer */

const widestTriangle = 150;

/**
 * @param {HTMLElement} section
 * @returns {Promise<View>}
 */
export async function fieldView(section) {
  /** @type {Objects} */
  const objects = await request("objects");
  const [panel, stage] = [new Panel(section), new Stage(section)];
  const world = new World(stage, objects.side);
  const steering = new Steering(world, panel);
  const dots = new Dots(objects);
  limitAngle(panel);

  /** @type {[Question, Answer] | undefined} */
  let latest;
  /** @param {Question} question @param {Answer} answer */
  function receive(question, answer) {
    latest = [question, answer];
    stage.invalidate();
    const work = answer.inCircle ? `${grouped(answer.inCircle.length)} in the circle ·` : "all indexed afresh, and";
    panel.show({
      headline: `Sees ${grouped(answer.seen.length)} of ${grouped(question.count)}`,
      detail: `${work} found in ${duration(answer.seconds)}`,
    });
  }
  const ask = asker(section, "field", receive);

  return (seconds) => {
    steering.wander(seconds);
    ask(readQuestion(panel, steering.eye));
    if (latest && stage.begin()) drawField(world, dots, ...latest);
  };
}

/** Keeps the angle within what the shape allows, and gives the chosen one back to a shape that can take it. @param {Panel} panel */
function limitAngle(panel) {
  const slider = panel.slider("angle");
  let chosen = slider.value;
  /** @param {Event} [event] */
  function update(event) {
    if (event?.target === slider) chosen = slider.value;
    slider.max = String(panel.choice("shape") === "cone" ? 360 : widestTriangle);
    slider.value = chosen;
  }
  panel.form.addEventListener("input", update);
  update();
}

/**
 * @param {Panel} panel
 * @param {Point} eye
 * @returns {Question}
 */
function readQuestion(panel, eye) {
  const cone = panel.choice("shape") === "cone";
  const count = Number((10 ** panel.number("count")).toPrecision(2));
  const [range, angle, heading] = ["range", "angle", "heading"].map((name) => panel.number(name));
  panel.show({ countShown: grouped(count), rangeShown: `${range} m`, angleShown: `${angle}°`, headingShown: `${heading}°` });
  return { count, eye, heading, angle, range, walls: cone ? panel.walls() : undefined };
}

/** @param {World} world @param {Dots} dots @param {Question} question @param {Answer} answer */
function drawField(world, dots, { count, eye, heading, angle, range, walls }, { seen, inCircle = [], triangle }) {
  const { pixel, side } = world;
  const radius = 0.85 * (100 / count) ** 0.3;
  const view = triangle ? polygon(triangle) : sector(eye, range, heading * degree, angle * degree);
  const over = world.paint(walls ?? null, (pen) => {
    /** @param {() => void} draw */
    const everywhere = (draw) => (walls ? world.folded(pen, walls, draw) : draw());
    if (triangle) fill(pen, circle(eye, range), colour("near"), 0.06);
    everywhere(() => fill(pen, view, colour("seen"), 0.11));
    dots.draw(pen, count, [
      { rows: Array(count).keys(), radius, colourName: "unseen" },
      { rows: inCircle, radius, colourName: "near" },
      { rows: seen, radius: 1.25 * radius, colourName: "seen" },
    ]);
    if (triangle) stroke(pen, circle(eye, range), colour("near"), 1.5 * pixel);
    everywhere(() => stroke(pen, view, colour("seen"), 1.5 * pixel));
  });
  drawEye(over, eye, heading * degree, Math.max(side / 48, 10 * pixel));
}

/** @param {Point} apex @param {number} radius @param {number} heading @param {number} opening in radians, like the heading */
function sector(apex, radius, heading, opening) {
  if (opening >= turn) return circle(apex, radius);
  const path = new Path2D();
  path.moveTo(...apex);
  path.arc(...apex, radius, heading - opening / 2, heading + opening / 2);
  path.closePath();
  return path;
}
