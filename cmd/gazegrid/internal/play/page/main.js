// Shows the view that the address names, and gives it the frames.

import { dieView } from "./die.js";
import { fieldView } from "./field.js";
import { gazeView } from "./gaze.js";
import { complain } from "./engine.js";
import { find } from "./panel.js";

/**
 * A view, called once a frame while it is shown.
 * @callback View
 * @param {number} seconds since the last frame
 * @returns {void}
 */

const makers = { field: fieldView, gaze: gazeView, die: dieView };

/** @type {{name: string, section: HTMLElement, frame: View}[]} */
const views = await Promise.all(
  Object.entries(makers).map(async ([name, make]) => {
    const section = find(document, `[data-view=${name}]`, HTMLElement);
    return { name, section, frame: await make(section) };
  }),
).catch((error) => {
  complain(error);
  throw error;
});

let shown = views[0];

function showNamedView() {
  shown = views.find((view) => location.hash === `#${view.name}`) ?? views[0];
  for (const view of views) {
    view.section.hidden = view !== shown;
    find(document, `nav [href="#${view.name}"]`, HTMLElement).ariaCurrent = view === shown ? "page" : null;
  }
}

/** @param {number} last when the frame before began, in milliseconds */
function animate(last) {
  requestAnimationFrame((now) => {
    const longestStep = 0.1; // so that nothing leaps after the tab was in the background
    shown.frame(Math.min(Math.max(now - last, 0) / 1000, longestStep));
    animate(now);
  });
}

addEventListener("hashchange", showNamedView);
showNamedView();
animate(performance.now());
