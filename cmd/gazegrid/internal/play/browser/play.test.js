// Run by .ci/browser.

const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { Visitor, startBrowser, startServer } = require("./visitor.js");

/** @import { Browser, BrowserContextOptions } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/** @typedef {[number, number]} Point */

/** @type {Awaited<ReturnType<typeof startServer>>} */
let server;
/** @type {Browser} */
let browser;
/** The first hundred. @type {Point[]} */
let objects;

before(async () => {
  server = await startServer();
  browser = await startBrowser();
  const { x, y } = await (await fetch(`${server.address}api/objects`)).json();
  objects = Array.from({ length: 100 }, (_, row) => [x[row], y[row]]);
});
after(() => Promise.all([browser?.close(), server?.stop()]));

/** @param {TestContext} t @param {string} view @param {BrowserContextOptions} [options] */
const visit = (t, view, options = {}) => Visitor.arrive(t, browser, `${server.address}#${view}`, options);

/**
 * Checks the colour of each object against plain geometry, but for those under a line or the eye.
 * @param {Visitor} visitor
 * @param {{eye: Point, heading: number, inCircle?: string, images?: (object: Point) => Point[]}} view
 */
async function expectSeen(visitor, { eye, heading, inCircle = "blue", images = (object) => [object] }) {
  const [range, halfAngle, margin] = [36, (40 * Math.PI) / 180, 1];
  const farSide = 1.125 * range; // where cull.NewView closes its triangle
  /** @param {Point} image */
  function colourOf([x, y]) {
    const distance = Math.hypot(x - eye[0], y - eye[1]);
    const off = Math.acos(Math.cos(Math.atan2(y - eye[1], x - eye[0]) - (heading * Math.PI) / 180));
    const fromLines = [distance - range, distance * (off - halfAngle), distance * Math.cos(off) - farSide];
    if (distance < 5 || fromLines.some((gap) => Math.abs(gap) < margin)) return "unsure";
    return distance > range ? "plain" : off < halfAngle ? "orange" : inCircle;
  }
  const verdicts = objects.flatMap((object) => {
    const colours = images(object).map(colourOf);
    const onWall = object.some((at) => Math.abs(at - 50) > 50 - margin);
    return onWall || colours.includes("unsure") ? [] : [{ object, colour: colours.includes("orange") ? "orange" : colours[0] }];
  });
  const want = verdicts.map(({ colour }) => colour);
  assert(want.includes("orange") && want.length > 70);
  assert.deepEqual(await visitor.coloursAt(verdicts.map(({ object }) => object)), want);
}

test("the eye follows the mouse, and what it sees is recoloured", async (t) => {
  const visitor = await visit(t, "field");
  assert.match(await visitor.headline(), /^Sees \d+ of 100$/);
  for (const eye of /** @type {Point[]} */ ([[15, 20], [60, 70], [35, 45]])) {
    await visitor.moveTo(eye);
    await expectSeen(visitor, { eye, heading: 25 });
  }
  await visitor.photograph("triangle");
});

test("the wheel and the held button turn the eye, and the keys move it", async (t) => {
  const visitor = await visit(t, "field");
  await visitor.drag([50, 50], [20, 50]);
  await expectSeen(visitor, { eye: [50, 50], heading: 180 });
  for (let notch = 0; notch < 3; notch++) {
    await visitor.page.mouse.wheel(0, 100);
    await visitor.settle();
  }
  for (let step = 0; step < 5; step++) await visitor.page.keyboard.press("ArrowUp");
  await expectSeen(visitor, { eye: [50, 60], heading: 150 });
});

test("a cone obeys the wall of each axis", async (t) => {
  const visitor = await visit(t, "field");
  await visitor.choose("View", "Cone");
  await visitor.slide("heading", 45);
  /** @type {Record<string, (at: number) => number[]>} */
  const beyond = { Absorb: (at) => [at], Mirror: (at) => [at, 200 - at], Wrap: (at) => [at, at + 100] };
  for (const [wallX, wallY] of [["Absorb", "Wrap"], ["Mirror", "Absorb"], ["Wrap", "Mirror"]]) {
    await visitor.choose("X walls", wallX);
    await visitor.choose("Y walls", wallY);
    await visitor.moveTo([84, 82]);
    /** @param {Point} object @returns {Point[]} */
    const images = ([x, y]) => beyond[wallX](x).flatMap((u) => beyond[wallY](y).map((v) => /** @type {Point} */ ([u, v])));
    await expectSeen(visitor, { eye: [84, 82], heading: 45, inCircle: "plain", images });
  }
});

test("among 100,000 objects the eye sees its share of the area", async (t) => {
  const visitor = await visit(t, "field");
  await visitor.slide("count", 5);
  await visitor.moveTo([40, 40]);
  const share = (Math.PI * 0.36 ** 2 * 80) / 360;
  for (const shape of ["Circle", "Cone"]) {
    await visitor.choose("View", shape);
    const seen = Number((await visitor.headline()).match(/^Sees ([\d,]+) of 100,000$/)?.[1].replace(",", ""));
    assert(Math.abs(seen / (100_000 * share) - 1) < 0.01, `${shape}: ${seen}`);
    /** @param {Point} corner */
    const patch = ([x, y]) => visitor.coloursAt(Array.from({ length: 50 }, (_, i) => [x + i / 10, y + i / 20]));
    assert((await patch([60, 55])).includes("orange") && !(await patch([60, 20])).includes("orange"));
    await visitor.photograph(`crowd ${shape}`);
  }
  await visitor.slide("count", 3);
  await visitor.slide("range", 48);
  await visitor.moveTo([72, 66]);
  await visitor.photograph("cone");
});

test("a dragged gaze ends, bounces or wraps, and its voxels are lit", async (t) => {
  const visitor = await visit(t, "gaze");
  await visitor.photograph("gaze");
  await visitor.drag([14, 22], [72, 38.5]);
  await visitor.drag([90, 10], [90, 38.5]);
  await visitor.slide("range", 40);
  /** In the gaze's row of voxels: ahead of the eye, behind it, and across the world; then in the next row. @type {Point[]} */
  const probes = [[82, 36], [67, 36], [7, 36], [82, 32]];
  /** @type {[string, RegExp, string, string][]} */
  const cases = [
    ["Absorb", /^Absorbed at 2[78]\.\d m$/, "Ends at a wall", "plain"],
    ["Mirror", /^Out of range at 40.0 m$/, "Bounces off a mirror", "plain"],
    ["Wrap", /^Out of range at 40.0 m$/, "Wraps to the other side", "tinted"],
  ];
  for (const [wall, headline, event, across] of cases) {
    await visitor.choose("X walls", wall);
    assert.match(await visitor.headline(), headline);
    assert.deepEqual(await visitor.story(), [event]);
    assert.deepEqual(await visitor.coloursAt(probes), ["tinted", "plain", across, "plain"]);
  }
  await visitor.slide("range", 100);
  await visitor.drag([50, 50], [22, 57]);
  assert.match((await visitor.story()).join(), /^Leaves dim it to \d+%,Stops at a rock$/);
});

test("the door stops the gaze when shut, and swings by itself", async (t) => {
  const visitor = await visit(t, "gaze");
  assert.match((await visitor.story())[0], /^Leaves/);
  await visitor.slide("door", 0);
  assert.deepEqual(await visitor.story(), ["Stops at the door"]);
  assert.match(await visitor.headline(), /^Blocked at 28\.4 m$/);
  await visitor.photograph("door");
  await visitor.choose("Door", "Swinging");
  await visitor.view.locator(".story .leaves").first().waitFor();
  await visitor.view.locator(".story .door").first().waitFor();
});

test("a drag turns the die, which keeps fewer faces for a nearer eye", async (t) => {
  const visitor = await visit(t, "die");
  await visitor.photograph("die");
  assert.equal(await visitor.headline(), "Keeps 15 of 44 faces");
  const [x, y] = (await visitor.mapping())([50, 70]);
  await visitor.page.mouse.move(x, y);
  await visitor.page.mouse.down();
  await visitor.page.mouse.move(x, y - 75, { steps: 3 }); // undoes the first pose, at 150 pixels to the radian
  await visitor.page.mouse.move(x + 90, y - 75, { steps: 3 });
  await visitor.page.mouse.up();
  assert.equal(await visitor.headline(), "Keeps 14 of 44 faces");
  const column = await visitor.coloursAt(Array.from({ length: 300 }, (_, i) => [45, 103 - i / 5]));
  assert.match(column.join(" "), /^(plain )+(\w+ )?(orange )+(\w+ )*(blue )+(\w+ )?(orange )+(\w+ )?(plain ?)+$/);
  await visitor.slide("distance", 2.5);
  assert.equal(await visitor.headline(), "Keeps 10 of 44 faces");
});

test("left alone, each view moves", async (t) => {
  for (const view of ["field", "gaze", "die"]) {
    const { canvas, page } = await visit(t, view, { reducedMotion: "no-preference", viewport: { width: 800, height: 400 } });
    await page.waitForTimeout(300);
    const first = await canvas.evaluate((/** @type {HTMLCanvasElement} */ c) => c.toDataURL());
    await canvas.waitForFunction((c, before) => /** @type {HTMLCanvasElement} */ (c).toDataURL() !== before, first);
    await page.close();
  }
});

test("on a phone it fits, is sharp, and follows a finger", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
  const visitor = await visit(t, "field", { ...phone, colorScheme: "dark" });
  await visitor.swipe([70, 80], [25, 30]);
  await expectSeen(visitor, { eye: [25, 30], heading: 25 });
  for (const name of ["A die", "Field of view", "A gaze"]) {
    await visitor.page.getByRole("link", { name }).tap();
    await visitor.photograph(`phone ${name}`);
    assert.equal(await visitor.page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.equal(await visitor.canvas.evaluate((/** @type {HTMLCanvasElement} */ c) => c.width / c.clientWidth), 3);
  }
  await visitor.swipe([40, 60], [59, 26]);
  assert.deepEqual(await visitor.story(), ["Stops at a rock"]);
});

const smallPhone = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

test("on a phone the picture stays in view beside each slider", async (t) => {
  for (const view of ["field", "gaze", "die"]) {
    const visitor = await visit(t, view, smallPhone);
    for (const slider of await visitor.view.getByRole("slider").all()) {
      await slider.evaluate((element) => element.scrollIntoView({ block: "center" }));
      assert((await visitor.inView(slider)) && (await visitor.inView(visitor.canvas)), view);
      assert(await visitor.inView(visitor.view.locator("[name=headline]")), view);
    }
    await visitor.page.evaluate(() => scrollBy(0, 120));
    await visitor.photograph(`phone scrolled ${view}`);
  }
});

test("the view stays when the mouse goes from the field to the controls", async (t) => {
  const visitor = await visit(t, "field");
  await visitor.moveTo([35, 45]);
  await visitor.page.waitForTimeout(400);
  const [toWindow, device] = [await visitor.mapping(), await visitor.page.context().newCDPSession(visitor.page)];
  const [[x, y], start] = [toWindow([35, 45]), Date.now() / 1000];
  for (let step = 1; step <= 12; step++) { // each is given its time, so that a slow machine makes no pause
    await device.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: x + 60 * step, y, timestamp: start + 0.03 * step });
  }
  await expectSeen(visitor, { eye: [35, 45], heading: 25 });
});

test("a wrap at a corner of voxels is listed once", async (t) => {
  const visitor = await visit(t, "gaze");
  await visitor.slide("door", 0); // out of the way
  await visitor.canvas.focus();
  for (let step = 0; step < 8; step++) await visitor.page.keyboard.press("ArrowLeft");
  for (let step = 0; step < 38; step++) await visitor.page.keyboard.press("ArrowDown");
  await visitor.settle();
  assert.deepEqual(await visitor.view.locator(".story li", { hasText: "192.3 m" }).filter({ hasText: "Wraps" }).count(), 1);
});

test("the keys move the eye of a gaze", async (t) => {
  const visitor = await visit(t, "gaze");
  await visitor.choose("X walls", "Absorb");
  await visitor.canvas.focus();
  for (let step = 0; step < 16; step++) await visitor.page.keyboard.press("Shift+ArrowUp");
  await visitor.slide("door", 0);
  assert.match(await visitor.headline(), /^Blocked at 23\.7 m$/); // from 14,38 eastwards, to the shut door
});

test("each slider has a name, and speaks its value", async (t) => {
  const sliders = { field: ["Objects", "Range", "Angle", "Heading"], gaze: ["Range", "Door"], die: ["Distance"] };
  for (const [name, labels] of Object.entries(sliders)) {
    const { view } = await visit(t, name);
    assert.equal(await view.getByRole("slider").count(), labels.length);
    for (const label of labels) assert.match(String(await view.getByRole("slider", { name: label, exact: true }).getAttribute("aria-valuetext")), /^\d/);
  }
});

test("the cone has its angle back after a switch of view, and its sample names it", async (t) => {
  const visitor = await visit(t, "field");
  await visitor.choose("View", "Cone");
  await visitor.slide("angle", 360);
  for (const [shape, angle] of [["Circle", "150°"], ["Cone", "360°"]]) {
    await visitor.choose("View", shape);
    await visitor.settle();
    assert.equal(await visitor.view.locator("[name=angleShown]").innerText(), angle);
  }
  assert.match(await visitor.view.locator("pre:visible").innerText(), /Angle: angle/);
});

test("a second finger does not turn the die", async (t) => {
  const visitor = await visit(t, "die", smallPhone);
  const picture = async () => (await visitor.settle(), visitor.canvas.evaluate((/** @type {HTMLCanvasElement} */ c) => c.toDataURL()));
  const [before, device] = [await picture(), await visitor.page.context().newCDPSession(visitor.page)];
  const [first, second] = [{ id: 0, x: 100, y: 200 }, { id: 1, x: 280, y: 300 }];
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first] });
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first, second] });
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [first, { ...second, x: 240 }] });
  assert((await picture()) === before, "the second finger has turned it");
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ ...first, x: 150 }, { ...second, x: 240 }] });
  assert((await picture()) !== before, "the first finger has not turned it");
});

/** Opens a view on a server of its own. @param {TestContext} t @param {string} view @param {BrowserContextOptions} options */
async function visitAlone(t, view, options = {}) {
  const own = await startServer();
  t.after(own.stop);
  const visitor = await Visitor.arrive(t, browser, `${own.address}#${view}`, options);
  visitor.mayLoseServer = true;
  return { own, visitor };
}

test("on a phone, a stopped server gets a message in view and the old answer fades", async (t) => {
  const { own, visitor } = await visitAlone(t, "field", smallPhone);
  await visitor.page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  assert.deepEqual(await own.stop(), [0, null]);
  await visitor.slide("heading", 200);
  await visitor.alert.filter({ hasText: "does not answer" }).waitFor();
  assert(await visitor.inView(visitor.alert));
  assert(Number(await visitor.view.locator("[name=headline]").evaluate((element) => getComputedStyle(element).opacity)) < 0.5);
  await visitor.photograph("phone stopped");
});

test("an idle page notices a suspended server, and its return", async (t) => {
  const { own, visitor } = await visitAlone(t, "die");
  own.suspend();
  await visitor.alert.filter({ hasText: "does not answer" }).waitFor();
  own.resume();
  await visitor.alert.waitFor({ state: "hidden" });
});

test("what was changed while the server was away is answered when it is back", async (t) => {
  const { own, visitor } = await visitAlone(t, "gaze");
  await own.stop();
  await visitor.choose("Y walls", "Absorb");
  await visitor.alert.waitFor();
  t.after((await startServer(new URL(own.address).port)).stop);
  assert.match(await visitor.headline(), /^Absorbed at /);
  assert(await visitor.alert.isHidden());
});
