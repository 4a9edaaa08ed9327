// Talks to the engine. The page only draws: every answer comes from Go.

import { find } from "./panel.js";

const trouble = find(document, "#trouble", HTMLElement);

/** In milliseconds: the longest wait for an answer, and the pause before a question is repeated. */
const [patience, pause] = [4000, 1500];

/** @param {unknown} error */
export function complain(error) {
  const silent = error instanceof TypeError || error instanceof DOMException;
  trouble.textContent = silent ? "The engine does not answer, so this is out of date. Is gazegrid play still running?" : String(error);
  trouble.hidden = false;
}

/**
 * @param {string} path
 * @param {string} [body] a question as JSON
 * @returns {Promise<any>}
 */
export async function request(path, body) {
  const question = { method: "POST", headers: { "Content-Type": "application/json" }, body, signal: AbortSignal.timeout(patience) };
  const response = await fetch(`api/${path}`, body ? question : {});
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * Returns a function to call with the question of each frame. It asks one thing at a time, so a fast
 * mouse builds no queue. It repeats a question after each pause, and so notices when the engine
 * goes and when it is back. A new answer is handed over with its own question.
 * @template Question, Answer
 * @param {HTMLElement} section is marked busy while what it shows is out of date
 * @param {string} path
 * @param {(question: Question, answer: Answer) => void} receive
 * @returns {(question: Question) => void}
 */
export function asker(section, path, receive) {
  let answered = "";
  let waiting = false;
  let nextRepeat = 0;
  return async (question) => {
    const body = JSON.stringify(question);
    const isNew = body !== answered;
    section.ariaBusy = String(isNew);
    const isDue = (isNew && trouble.hidden) || performance.now() >= nextRepeat;
    if (waiting || !isDue) return;
    waiting = true;
    if (isNew) answered = "";
    try {
      const answer = await request(path, body);
      if (isNew) receive(question, answer);
      answered = body;
      trouble.hidden = true;
    } catch (error) {
      complain(error);
    }
    waiting = false;
    nextRepeat = performance.now() + pause;
  };
}
