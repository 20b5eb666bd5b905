// Starts the trainer in a file of its own, which has the course inside it as gzip in Base64.

import { html, show } from "jouseki/shared/dom.js";
import { mountTrainer } from "jouseki/trainer/trainer.js";

/** @returns {Promise<import("jouseki/trainer/course.js").Course>} */
async function unpackCourse() {
  const packed = atob(JSON.parse(document.getElementById("data")?.textContent ?? ""));
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const say = (/** @type {string} */ text) => show(page, html("p", { class: "panel" }, text));

say("Loading…");
unpackCourse().then(
  (course) => mountTrainer(page, course),
  () => say("The trainer cannot start. Either its file is damaged, or this browser is too old."),
);
