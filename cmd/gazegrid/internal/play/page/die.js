// A die: its front faces and its outline, as the eye sees them and from the side.

import { asker, request } from "./engine.js";
import { Panel, counted, duration, find } from "./panel.js";
import { dot, mix, normalOf, orbited, scaled } from "./space.js";
import { Stage, colour, drawEye, fill, line, polygon, reducedMotion, stroke, turn } from "./stage.js";

/** @import { View } from "./main.js" */
/** @import { Axes, Vec } from "./space.js" */
/** @import { Pen, Point } from "./stage.js" */

/** @typedef {{triangles: Vec[][], pips: {centre: Vec, across: Vec, along: Vec, triangle: number}[]}} Die */
/** @typedef {{eye: Vec, axes: Axes}} Pose */
/** @typedef {{front: number[], outline: {ends: Vec[], triangle: number}[], seconds: number}} Answer */
/** @typedef {(point: Vec) => Point} Projection */

/** No corner of the die is further from its centre. */
const reach = 1.6;

/**
 * @param {HTMLElement} section
 * @returns {Promise<View>}
 */
export async function dieView(section) {
  /** @type {Die} */
  const die = await request("die");
  const [panel, stage] = [new Panel(section), new Stage(section)];
  find(section, "[value=still]", HTMLInputElement).checked = reducedMotion.matches;

  let axes = orbited([[1, 0, 0], [0, 1, 0], [0, 0, 1]], -0.6, -0.5);
  /** @type {PointerEvent | undefined} */
  let dragged;
  stage.onArrowKeys(([dx, dy]) => (axes = orbited(axes, dx / 10, dy / 10)));
  stage.onPointer((event) => {
    if (dragged && event.buttons !== 0) axes = orbited(axes, (event.clientX - dragged.clientX) / 150, (dragged.clientY - event.clientY) / 150);
    dragged = event.buttons !== 0 ? event : undefined;
  });
  stage.canvas.addEventListener("lostpointercapture", (event) => event.isPrimary && (dragged = undefined));

  /** @type {[Pose, Answer] | undefined} */
  let latest;
  /** @param {Pose} pose @param {Answer} answer */
  function receive(pose, answer) {
    latest = [pose, answer];
    stage.invalidate();
    panel.show({
      headline: `Keeps ${answer.front.length} of ${die.triangles.length} faces`,
      detail: `${counted(answer.outline.length, "edge")} in the outline · found in ${duration(answer.seconds)}`,
    });
  }
  const ask = asker(section, "faces", receive);

  return (seconds) => {
    if (panel.choice("motion") === "turning" && !dragged) axes = orbited(axes, 0.4 * seconds, 0.17 * seconds);
    const distance = panel.number("distance");
    panel.show({ distanceShown: distance.toFixed(1) });
    ask({ eye: scaled(axes[2], distance), axes });
    if (latest && stage.begin()) drawBothViews(stage, die, ...latest);
  };
}

/** @param {Stage} stage @param {Die} die @param {Pose} pose @param {Answer} answer */
function drawBothViews({ pen, width, height }, die, { eye, axes }, answer) {
  const distance = Math.hypot(...eye);
  const upper = 0.6 * height;

  // The zoom makes up for the distance, so only the perspective changes.
  const zoom = (0.43 * Math.min(width, upper) * Math.sqrt(distance ** 2 - reach ** 2)) / reach;
  /** @type {Projection} */
  const fromEye = (point) => {
    const scale = zoom / (distance - dot(point, axes[2]));
    return [width / 2 + scale * dot(point, axes[0]), 0.51 * upper - scale * dot(point, axes[1])];
  };
  drawFront(pen, die, answer, axes, fromEye);
  for (const { ends } of answer.outline) stroke(pen, line(ends.map(fromEye)), colour("seen"), Math.max(upper / 80, 3));

  const side = orbited(axes, -1.7, 0);
  const scale = Math.min((height - upper) / 4, width / 11.5);
  /** @type {Projection} */
  const fromSide = (point) => [
    width / 2 + scale * (dot(point, side[0]) + distance / 2 - 0.6),
    (upper + height) / 2 - scale * dot(point, side[1]),
  ];
  for (const { ends } of answer.outline) fill(pen, polygon([eye, ...ends].map(fromSide)), colour("seen"), 0.06);
  die.triangles.forEach((corners, row) => {
    if (!answer.front.includes(row)) stroke(pen, polygon(corners.map(fromSide)), colour("quiet"), 1, { opacity: 0.35, dash: [2, 4] });
  });
  drawFront(pen, die, answer, side, fromSide);
  drawEye(pen, fromSide(eye), 0, Math.max(scale / 5, 8));

  stroke(pen, line([[16, upper], [width - 16, upper]]), colour("rule"), 1);
  pen.font = `13px ${getComputedStyle(document.body).fontFamily}`;
  pen.fillStyle = colour("quiet");
  pen.fillText("What the eye sees", 16, 26);
  pen.fillText("From the side", 16, upper + 24);
}

/**
 * Draws the kept triangles and their outline, far ones first. From the side, some of them show their dark inside.
 * @param {Pen} pen @param {Die} die @param {Answer} answer @param {Axes} camera @param {Projection} project
 */
function drawFront(pen, { triangles, pips }, { front, outline }, [right, up, back], project) {
  const lamp = mix(mix(right, -0.4, up, 0.6), 1, back, 0.69);
  /** @param {number} row */
  const facing = (row) => dot(normalOf(triangles[row]), back);
  for (const row of front.toSorted((a, b) => facing(a) - facing(b))) {
    const face = polygon(triangles[row].map(project));
    const lightness = facing(row) > 0 ? 38 + 22 * dot(normalOf(triangles[row]), lamp) : 20 - 6 * facing(row);
    fill(pen, face, `hsl(208 58% ${lightness}%)`);
    stroke(pen, face, `hsl(208 58% ${lightness + 8}%)`, 1);
    for (const { ends, triangle } of outline) if (triangle === row) stroke(pen, line(ends.map(project)), colour("seen"), 2.5);
  }
  for (const { centre, across, along, triangle } of pips) {
    if (!front.includes(triangle) || facing(triangle) <= 0) continue;
    const corners = 40;
    const rim = Array.from({ length: corners }, (_, i) => mix(across, Math.cos((turn * i) / corners), along, Math.sin((turn * i) / corners)));
    fill(pen, polygon(rim.map((offset) => project(mix(centre, 1, offset, 1)))), "#fff");
  }
}
