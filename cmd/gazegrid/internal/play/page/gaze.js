// A gaze: its voxels, its hits, and what the walls do to it.

import { asker, request } from "./engine.js";
import { Panel, counted, duration, find } from "./panel.js";
import { Stage, circle, colour, drawEye, fill, line, polygon, reducedMotion, stroke } from "./stage.js";
import { World } from "./world.js";

/** @import { View } from "./main.js" */
/** @import { Wall, Walls } from "./panel.js" */
/** @import { Pen, Point } from "./stage.js" */

/** @typedef {{hinge: Point, width: number, thickness: number, shut: number}} Door */
/** @typedef {{side: number, balls: {centre: Point, radius: number, leafy: boolean}[], door: Door}} Garden */
/** @typedef {{eye: Point, aim: Point, range: number, walls: Walls, door: number}} Question `door` is how far it is open */
/** @typedef {{low: Point, high: Point, from: Point, to: Point, distance: number}} Voxel */
/** @typedef {{ball: number, at: Point, distance: number, light: number}} Hit `ball` is -1 for the door; `light` is what is left after it */
/** @typedef {{wall: Wall, at: Point, distance: number}} Crossing */
/** @typedef {{reason: string, at: Point, distance: number}} End */
/** @typedef {{rules: number[][], voxels: Voxel[], hits: Hit[], crossings: Crossing[], end: End, seconds: number}} Answer */

/** @type {Record<string, string>} */
const endings = { blocked: "Blocked", side: "Absorbed", range: "Out of range", invalid: "No direction" };

/**
 * @param {HTMLElement} section
 * @returns {Promise<View>}
 */
export async function gazeView(section) {
  /** @type {Garden} */
  const garden = await request("garden");
  const [panel, stage] = [new Panel(section), new Stage(section)];
  const world = new World(stage, garden.side);
  const handles = dragHandles(world);
  const swing = swinger(section, panel);

  /** @type {[Question, Answer] | undefined} */
  let latest;
  /** How far a glow has run along the gaze, to show the order of the steps. */
  let glow = 0;
  /** @param {Question} question @param {Answer} answer */
  function receive(question, answer) {
    latest = [question, answer];
    stage.invalidate();
    const { voxels, hits, end, seconds } = answer;
    panel.show({
      headline: `${endings[end.reason] ?? end.reason} at ${end.distance.toFixed(1)} m`,
      detail: `${counted(voxels.length, "voxel")} · ${counted(hits.length, "hit")} · walked in ${duration(seconds)}`,
    });
    find(section, ".story", HTMLElement).replaceChildren(...story(garden, answer));
  }
  const ask = asker(section, "gaze", receive);

  return (seconds) => {
    const [range, door] = [panel.number("range"), swing(seconds)];
    panel.show({ rangeShown: `${range} m`, doorShown: `${Math.round(door)}°` });
    ask({ ...handles, range, walls: panel.walls(), door });
    if (!latest) return;
    const [question, answer] = latest;
    if (!reducedMotion.matches) {
      const [metresPerSecond, pause] = [50, 50];
      glow = (glow + metresPerSecond * seconds) % (answer.end.distance + pause);
      stage.invalidate();
    }
    if (!stage.begin()) return;
    const over = world.paint(question.walls, (pen) => {
      drawVoxels(pen, world, answer, reducedMotion.matches ? -1 : glow);
      drawBalls(pen, world, garden, question.walls);
      drawDoor(pen, world.pixel, garden.door, question.door);
      drawPath(pen, world.pixel, answer);
    });
    drawMarks(over, world.pixel, answer);
    drawHandles(over, world, question);
  };
}

/**
 * @param {World} world
 * @returns {{eye: Point, aim: Point}} which follow the user's drags
 */
function dragHandles(world) {
  /** @type {{eye: Point, aim: Point}} */
  const handles = { eye: [14, 22], aim: [33, 38] };
  /** @type {"eye" | "aim"} */
  let held = "aim";
  world.stage.onPointer((event) => {
    const point = world.pointAt(event);
    const onEye = Math.hypot(point[0] - handles.eye[0], point[1] - handles.eye[1]) < 24 * world.pixel;
    if (event.type === "pointerdown") held = onEye ? "eye" : "aim";
    if (event.buttons !== 0) handles[held] = world.inside(point);
    else world.stage.canvas.style.cursor = onEye ? "grab" : "";
  });
  world.stage.onArrowKeys(([dx, dy], shifted) => {
    const moved = shifted ? "eye" : "aim";
    handles[moved] = world.inside([handles[moved][0] + dx, handles[moved][1] + dy]);
  });
  return handles;
}

/**
 * @param {HTMLElement} section
 * @param {Panel} panel
 * @returns {(seconds: number) => number} how far the door is open after so much more time
 */
function swinger(section, panel) {
  const [slider, still] = [panel.slider("door"), find(section, "[value=still]", HTMLInputElement)];
  still.checked = reducedMotion.matches;
  slider.addEventListener("input", () => (still.checked = true));
  const [half, radiansPerSecond] = [Number(slider.max) / 2, 0.8];
  let phase = 0;
  return (seconds) => {
    if (still.checked) {
      phase = Math.acos(slider.valueAsNumber / half - 1);
      return slider.valueAsNumber;
    }
    phase += radiansPerSecond * seconds;
    return (slider.valueAsNumber = half * (1 + Math.cos(phase)));
  };
}

/** Lists what the gaze meets, in order. @param {Garden} garden @param {Answer} answer */
function story({ balls }, { hits, crossings }) {
  const atWall = { absorptive: "Ends at a wall", reflective: "Bounces off a mirror", periodic: "Wraps to the other side" };
  const events = [
    ...crossings.map(({ wall, distance }) => ({ distance, kind: wall, text: atWall[wall] })),
    ...hits.map(({ ball, distance, light }) => {
      if (ball < 0) return { distance, kind: "door", text: "Stops at the door" };
      return balls[ball].leafy
        ? { distance, kind: "leaves", text: `Leaves dim it to ${Math.round(100 * light)}%` }
        : { distance, kind: "rock", text: "Stops at a rock" };
    }),
  ];
  return events.sort((a, b) => a.distance - b.distance).map(({ distance, kind, text }) => {
    const item = Object.assign(document.createElement("li"), { className: kind, textContent: text });
    item.append(Object.assign(document.createElement("span"), { textContent: `${distance.toFixed(1)} m` }));
    return item;
  });
}

/** @param {Pen} pen @param {World} world @param {Answer} answer @param {number} glow */
function drawVoxels(pen, { side, pixel }, { rules, voxels }, glow) {
  const afterglow = 12;
  for (const { low, high, distance } of voxels) {
    const lit = distance <= glow ? Math.exp((distance - glow) / afterglow) : 0;
    fill(pen, polygon([low, [high[0], low[1]], high, [low[0], high[1]]]), colour("seen"), 0.14 + 0.36 * lit);
  }
  for (const x of rules[0]) stroke(pen, line([[x, 0], [x, side]]), colour("rule"), pixel, { opacity: 0.7 });
  for (const y of rules[1]) stroke(pen, line([[0, y], [side, y]]), colour("rule"), pixel, { opacity: 0.7 });
}

/** Balls wrap round periodic walls, and are cut off at the others. @param {Pen} pen @param {World} world @param {Garden} garden @param {Walls} walls */
function drawBalls(pen, world, { balls }, walls) {
  const wrapping = /** @type {Walls} */ (walls.map((wall) => (wall === "periodic" ? wall : "absorptive")));
  world.folded(pen, wrapping, () => {
    for (const { centre, radius, leafy } of balls) {
      const ball = circle(centre, radius);
      fill(pen, ball, colour(leafy ? "leaves" : "rock"), leafy ? 0.26 : 1);
      if (leafy) stroke(pen, ball, colour("leaves"), 1.5 * world.pixel);
    }
  });
}

/** @param {Pen} pen @param {number} pixel @param {Door} door @param {number} open */
function drawDoor(pen, pixel, { hinge, width, thickness, shut }, open) {
  /** @param {number} opened @param {number} along @param {number} across @returns {Point} */
  function at(opened, along, across) {
    const angle = ((shut - opened) * Math.PI) / 180;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return [hinge[0] + along * cos - across * sin, hinge[1] + along * sin + across * cos];
  }
  const arc = Array.from({ length: 19 }, (_, i) => at(5 * i, width, 0));
  stroke(pen, line(arc), colour("door"), pixel, { opacity: 0.6 });
  const half = thickness / 2;
  fill(pen, polygon([at(open, 0, -half), at(open, width, -half), at(open, width, half), at(open, 0, half)]), colour("door"));
  fill(pen, circle(hinge, half), colour("ink"));
}

/** The line thins as light is lost. @param {Pen} pen @param {number} pixel @param {Answer} answer */
function drawPath(pen, pixel, { voxels, hits }) {
  for (const { from, to, distance } of voxels) {
    const light = hits.findLast((hit) => hit.distance <= distance)?.light ?? 1;
    stroke(pen, line([from, to]), colour("seen"), (1 + 2.5 * light) * pixel);
  }
}

/** @param {Pen} pen @param {number} pixel @param {Answer} answer */
function drawMarks(pen, pixel, { hits, crossings, end }) {
  /** @param {Point} at @param {string} colourName @param {number} radius */
  function mark(at, colourName, radius) {
    fill(pen, circle(at, (radius + 2) * pixel), colour("floor"));
    fill(pen, circle(at, radius * pixel), colour(colourName));
  }
  for (const { at, wall } of crossings) mark(at, wall, 5);
  for (const { at, light } of hits) if (light > 0) mark(at, "leaves", 4.5);
  mark(end.at, "seen", 6);
}

/** @param {Pen} pen @param {World} world @param {Question} question */
function drawHandles(pen, { side, pixel }, { eye, aim }) {
  fill(pen, circle(aim, 9 * pixel), colour("floor"), 0.7);
  stroke(pen, circle(aim, 9 * pixel), colour("ink"), 2 * pixel);
  fill(pen, circle(aim, 2 * pixel), colour("ink"));
  drawEye(pen, eye, Math.atan2(aim[1] - eye[1], aim[0] - eye[0]), Math.max(side / 48, 10 * pixel));
}
