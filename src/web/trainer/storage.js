// What the browser keeps for the trainer. If it refuses, that lasts until the page is closed.

const PREFIX = "jouseki trainer: ";

export class Store {
  /** @type {Map<string, string>} */
  #unsaved = new Map();
  isLasting = true;

  /** @param {string} name */
  read(name) {
    try {
      return this.#unsaved.get(name) ?? localStorage.getItem(PREFIX + name);
    } catch {
      this.isLasting = false;
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    try {
      localStorage.setItem(PREFIX + name, text);
      this.#unsaved.delete(name);
    } catch {
      this.#unsaved.set(name, text);
      this.isLasting = false;
    }
  }
}
