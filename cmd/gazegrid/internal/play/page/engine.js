// Talks to the engine. The page only draws: every answer comes from Go.

import { find } from "./panel.js";

const trouble = find(document, "#trouble", HTMLElement);

/** @param {unknown} error */
export function complain(error) {
  trouble.textContent = error instanceof TypeError ? "The engine does not answer. Is gazegrid play still running?" : String(error);
  trouble.hidden = false;
}

/**
 * @param {string} path
 * @param {string} [body] a question as JSON
 * @returns {Promise<any>}
 */
export async function request(path, body) {
  const response = await fetch(`api/${path}`, body ? { method: "POST", headers: { "Content-Type": "application/json" }, body } : {});
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * Returns a function to call with the question of each frame. It asks only what is new, and one
 * thing at a time, so a fast mouse builds no queue. An answer is handed over with its own question.
 * @template Question, Answer
 * @param {HTMLElement} section is marked busy while what it shows is out of date
 * @param {string} path
 * @param {(question: Question, answer: Answer) => void} receive
 * @returns {(question: Question) => void}
 */
export function asker(section, path, receive) {
  let asked = "";
  let waiting = false;
  return async (question) => {
    const body = JSON.stringify(question);
    section.ariaBusy = String(waiting || body !== asked);
    if (waiting || body === asked) return;
    [asked, waiting] = [body, true];
    try {
      receive(question, await request(path, body));
      trouble.hidden = true;
    } catch (error) {
      complain(error);
    }
    waiting = false;
  };
}
