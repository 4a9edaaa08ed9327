// Starts the real command and a real browser, and uses the page as a person would.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const path = require("node:path");
const { chromium } = require("playwright-core");

/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/** @typedef {[number, number]} Point */

async function startServer(port = "0") {
  const server = spawn(String(process.env.GAZEGRID), ["play", "--port", port], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const [printed] = await once(server.stdout, "data");
  const stop = () => server.kill("SIGCONT") && server.kill("SIGINT") && exited;
  return { address: String(printed).trim(), stop, suspend: () => server.kill("SIGSTOP"), resume: () => server.kill("SIGCONT") };
}

const startBrowser = () => chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

class Visitor {
  /**
   * Opens a page, and fails the test if it has an error or asks another site for anything.
   * @param {TestContext} test @param {Browser} browser @param {string} address @param {BrowserContextOptions} options
   */
  static async arrive(test, browser, address, options) {
    const page = await browser.newPage({ viewport: { width: 1200, height: 740 }, reducedMotion: "reduce", ...options });
    const visitor = new Visitor(page);
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => visitor.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && visitor.faults.push(message.text()));
    page.on("request", (request) => new URL(request.url()).origin === new URL(address).origin || visitor.faults.push(request.url()));
    test.after(async () => {
      const faults = visitor.faults.filter((fault) => !(visitor.mayLoseServer && fault.includes("net::ERR_")));
      await page.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(address);
    await visitor.view.locator("[name=headline]:not(:empty)").waitFor();
    return visitor;
  }

  /** @type {string[]} */
  faults = [];
  mayLoseServer = false;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.view = page.locator("section:visible");
    this.alert = page.locator("[role=alert]");
    this.canvas = this.view.locator("canvas");
  }

  /** Waits until the picture shows the answer to all that was done so far. */
  async settle() {
    const twoFrames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    await this.page.evaluate(twoFrames);
    await this.page.locator("section[aria-busy=false]:visible").waitFor();
  }

  async headline() {
    await this.settle();
    return this.view.locator("[name=headline]").innerText();
  }

  async story() {
    await this.settle();
    return (await this.view.locator(".story li").allInnerTexts()).map((text) => text.split("\n")[0]);
  }

  /** @param {string} group @param {string} name */
  choose(group, name) {
    return this.view.getByRole("group", { name: group }).getByLabel(name).click();
  }

  /** @param {string} name @param {number} value */
  slide(name, value) {
    return this.view.locator(`input[name=${name}]`).fill(String(value));
  }

  /** Returns the map from the world, 100 a side with y up, to the window. */
  async mapping() {
    const box = await this.canvas.boundingBox();
    assert(box);
    const scale = (0.9 * Math.min(box.width, box.height)) / 100;
    /** @param {Point} point @returns {Point} */
    return ([x, y]) => [box.x + box.width / 2 + (x - 50) * scale, box.y + box.height / 2 - (y - 50) * scale];
  }

  /** @param {Point} point in the world */
  async moveTo(point) {
    await this.page.mouse.move(...(await this.mapping())(point), { steps: 4 });
  }

  /** @param {Point} from @param {Point} to */
  async drag(from, to) {
    await this.moveTo(from);
    await this.page.mouse.down();
    await this.moveTo(to);
    await this.page.mouse.up();
  }

  /** @param {Point} from @param {Point} to */
  async swipe(from, to) {
    const [toWindow, device] = [await this.mapping(), await this.page.context().newCDPSession(this.page)];
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
      const [x, y] = toWindow([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
      await device.send("Input.dispatchTouchEvent", { type: share === 0 ? "touchStart" : "touchMove", touchPoints: [{ x, y }] });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /**
   * Names the colour that the canvas has at each point of the world.
   * @param {Point[]} points
   */
  async coloursAt(points) {
    await this.settle();
    return this.canvas.evaluate((/** @type {HTMLCanvasElement} */ canvas, spots) => {
      const { left, top } = canvas.getBoundingClientRect();
      return spots.map(([x, y]) => {
        const pixel = canvas.getContext("2d")?.getImageData((x - left) * devicePixelRatio, (y - top) * devicePixelRatio, 1, 1);
        const [red, , blue] = pixel?.data ?? [];
        const warmth = red - blue;
        return warmth > 120 ? "orange" : warmth > 20 ? "tinted" : warmth < -60 ? "blue" : "plain";
      });
    }, points.map(await this.mapping()));
  }

  /** Says whether all of something is in the window, with nothing over its middle. @param {Locator} part */
  inView(part) {
    return part.evaluate((element) => {
      const { x, top, bottom, width } = element.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight && element.contains(document.elementFromPoint(x + width / 2, (top + bottom) / 2));
    });
  }

  /** @param {string} name */
  async photograph(name) {
    if (await this.alert.isHidden()) await this.settle();
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}

module.exports = { Visitor, startBrowser, startServer };
