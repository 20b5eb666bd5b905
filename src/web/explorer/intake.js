// The ways to give the page some games: by dropping, pasting, typing or choosing a file.

import { html } from "jouseki/shared/dom.js";

/** @typedef {(body: Blob) => void} Receiver */

/**
 * Passes on what is dropped anywhere on the page, or pasted outside its fields.
 * @param {Receiver} receive
 */
export function listenForGames(receive) {
  const hint = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const take = (event, data) => {
    event.preventDefault();
    hint(false);
    if (data) receive(data.files[0] ?? new Blob([data.getData("text")]));
  };
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hint(true);
  });
  addEventListener("dragleave", () => hint(false));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("paste", (event) => {
    if (!document.activeElement?.matches("input, textarea")) take(event, event.clipboardData);
  });
}

/** @param {Receiver} receive */
export function intakeForm(receive) {
  const text = html("textarea", {
    name: "text",
    rows: 1,
    "aria-label": "A game",
    placeholder: "Paste a game",
  });
  const file = html("input", {
    name: "file",
    type: "file",
    hidden: true,
    onchange: ({ target }) => {
      if (target.files[0]) receive(target.files[0]);
      target.value = "";
    },
  });
  /** @type {import("jouseki/shared/dom.js").Attributes[]} */
  const [review, choose] = [
    { class: "primary", onclick: ({ target }) => receive(new Blob([target.form.text.value])) },
    { onclick: ({ target }) => target.form.file.click() },
  ];
  return html(
    "form",
    { class: "intake" },
    text,
    file,
    html("button", { type: "button", ...review }, "Review"),
    html("button", { type: "button", ...choose }, "File…"),
  );
}
