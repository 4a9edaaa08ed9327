// The controls and readouts beside a canvas.

/** @typedef {"absorptive" | "reflective" | "periodic"} Wall */
/** @typedef {[Wall, Wall]} Walls across x and across y */

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(parent, selector, kind) {
  const element = parent.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page lacks ${selector}.`);
  return element;
}

export class Panel {
  /** @param {HTMLElement} section */
  constructor(section) {
    this.form = find(section, "form", HTMLFormElement);
    const walls = this.form.querySelector(".walls");
    if (walls instanceof HTMLElement) walls.append(wallChoice("x", walls.dataset.x), wallChoice("y", walls.dataset.y));
  }

  /** @param {string} name */
  slider(name) {
    return find(this.form, `[name=${name}]`, HTMLInputElement);
  }

  /** @param {string} name of a slider */
  number(name) {
    return this.slider(name).valueAsNumber;
  }

  /** @param {string} name of a row of choices */
  choice(name) {
    return find(this.form, `[name=${name}]:checked`, HTMLInputElement).value;
  }

  walls() {
    return /** @type {Walls} */ ([this.choice("x"), this.choice("y")]);
  }

  /** @param {Record<string, string>} texts by the names of outputs. That of a slider is also what a screen reader says for it. */
  show(texts) {
    for (const [name, text] of Object.entries(texts)) {
      const output = find(this.form, `output[name=${name}]`, HTMLOutputElement);
      if (output.value === text) continue;
      output.value = text;
      if (output.previousElementSibling instanceof HTMLInputElement) output.previousElementSibling.ariaValueText = text;
    }
  }
}

/**
 * @param {string} axis
 * @param {string | undefined} picked
 */
function wallChoice(axis, picked) {
  const choice = document.importNode(find(document, "#wall", HTMLTemplateElement).content, true);
  find(choice, "legend", HTMLElement).textContent = `${axis.toUpperCase()} walls`;
  for (const input of choice.querySelectorAll("input")) {
    input.name = axis;
    input.checked = input.value === picked;
  }
  return choice;
}

/** @param {number} n */
export const grouped = (n) => n.toLocaleString("en-GB");

/**
 * @param {number} n
 * @param {string} noun
 */
export const counted = (n, noun) => `${grouped(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1e-6) return "under 1 µs";
  return seconds < 1e-3 ? `${Math.round(seconds * 1e6)} µs` : `${(seconds * 1e3).toFixed(1)} ms`;
}
