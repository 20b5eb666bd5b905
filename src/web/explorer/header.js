// The bar at the top, where the rule and the margin are changed and the trainer is opened.

import { html, show, update } from "jouseki/shared/dom.js";

/** @import { About, View } from "jouseki/explorer/answers.js" */
/** @import { Explorer } from "jouseki/explorer/explorer.js" */

export class Header {
  #explorer;
  /** The view's rule and margin when the fields were last filled. */
  #filledWith = "";

  #names = html("select", {
    id: "rule",
    "aria-label": "Rule",
    onchange: () => this.#chooseRule(),
  });
  #notation = html("input", {
    id: "notation",
    "aria-label": "The rule's name or notation",
    title: "Type any rule's name or notation, and press Enter",
    autocapitalize: "off",
    spellcheck: "false",
    onchange: () => this.#explorer.changeRule(this.#notation.value.trim()),
  });
  #margin = html("input", {
    id: "margin",
    type: "number",
    min: 0,
    onchange: () => this.#explorer.go({ margin: this.#margin.value }),
  });
  #modes = html("nav", { class: "switch" });

  element = html(
    "header",
    {},
    html("h1", {}, "jouseki"),
    this.#names,
    this.#notation,
    html("label", { title: "Points within the margin of zero are even" }, "Margin", this.#margin),
    this.#modes,
  );

  /**
   * @param {Explorer} explorer
   * @param {About["rules"]} rules
   */
  constructor(explorer, rules) {
    this.#explorer = explorer;
    const options = rules.map(({ name, title }) => html("option", { value: name }, title));
    show(this.#names, html("option", { value: "" }, "Another rule…"), ...options);
  }

  draw() {
    const { view, address, isCurrent } = this.#explorer;
    /** @type {(name: string, tab: string, isOn: boolean) => Node} */
    const mode = (name, tab, isOn) => {
      const onclick = () => this.#explorer.go({ tab });
      return html("button", { id: name, "aria-pressed": String(isOn), onclick }, name);
    };
    const trains = address.tab === "train";
    update(this.#modes, mode("explore", "", !trains), mode("train", "train", trains));
    if (!isCurrent) this.#filledWith = "";
    else if (view) this.#fill(view);
  }

  /**
   * A field that is being typed in is left alone while the engine's values arrive.
   * @param {View} view
   */
  #fill({ rule, margin }) {
    const settings = `${rule.title} ${rule.notation} ${margin}`;
    if (settings === this.#filledWith) return;
    this.#filledWith = settings;
    const named = [...this.#names.options].find(({ text }) => text === rule.title);
    this.#names.value = named?.value ?? "";
    this.#notation.value = rule.notation;
    this.#margin.value = String(margin);
    this.element.classList.toggle("written-out", !named);
    document.title = `${rule.title} · jouseki`;
  }

  #chooseRule() {
    // The list would otherwise take the page's keys for the first letters of its rules.
    this.#names.blur();
    if (this.#names.value) this.#explorer.changeRule(this.#names.value);
    else this.#writeOut();
  }

  #writeOut() {
    this.element.classList.add("written-out");
    this.#notation.focus();
    this.#notation.select();
  }
}
