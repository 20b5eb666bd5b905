// Asks the server. Its answers are described in answers.d.ts.

/** @import { About, Games, Holes, Prepared, View } from "jouseki/explorer/answers.js" */
/** @import { Course } from "jouseki/trainer/course.js" */

/**
 * @typedef {object} Answers by path
 * @property {About} about
 * @property {View} view
 * @property {View} deepen
 * @property {Games} games
 * @property {Prepared<Holes>} holes
 * @property {Prepared<Course>} training
 */

/** @typedef {{ message: string, refused: boolean }} Failure A refusal will not pass with time. */

/**
 * @template Answer
 * @typedef {{ answer: Answer, failure?: never } | { answer?: never, failure: Failure }} Outcome
 */

const SILENT = "jouseki does not answer. If you have stopped it, start it again and open its link.";
const POLL_MILLISECONDS = 300;

/**
 * A request with a body is a POST.
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {string} query
 * @param {Blob | string} [body]
 * @returns {Promise<Outcome<Answers[Path]>>}
 */
export async function ask(path, query = "", body = undefined) {
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(`${path}?${query}`, { method, body });
    const answer = await response.json();
    return response.ok ? { answer } : { failure: { message: answer.error, refused: true } };
  } catch {
    return { failure: { message: SILENT, refused: false } };
  }
}

/** Waits until it is time to ask again for what the engine is working on. */
export function pause() {
  return new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
}

/**
 * Asks again until the engine has the scores for an answer, or until it is no longer wanted.
 * @template {"holes" | "training"} Path
 * @param {Path} path
 * @param {string} query
 * @param {(scored: number) => boolean} goesOn hears how many positions the engine has scored
 * @returns {Promise<Outcome<NonNullable<Answers[Path]["found"]>> | null>}
 */
export async function askUntilFound(path, query, goesOn) {
  for (let poll = ""; ; poll = "&poll=1") {
    const { answer, failure } = await ask(path, query + poll);
    if (failure) return { failure };
    if (answer.found) return { answer: answer.found };
    if (answer.engine?.error) return { failure: { message: answer.engine.error, refused: false } };
    await pause();
    if (!goesOn(answer.engine?.scored ?? 0)) return null;
  }
}
