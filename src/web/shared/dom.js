// Making elements. A string that is given as a child is always text, and never markup.

/** @typedef {Node | string | null | false} Child */
/** @typedef {Record<string, string | number | boolean | null | ((event: any) => void)>} Attributes */

/** @type {WeakMap<EventTarget, Map<string, (event: Event) => void>>} */
const listeners = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  if (event.currentTarget) listeners.get(event.currentTarget)?.get(event.type)?.(event);
}

/**
 * Replaces an element's listeners.
 * @param {Element} element
 * @param {Map<string, (event: Event) => void>} byType
 */
function listen(element, byType) {
  listeners.set(element, byType);
  for (const type of byType.keys()) element.addEventListener(type, dispatch);
}

/**
 * An attribute that is null or false is left out. One such as `onclick` is a listener.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {E}
 */
function fill(element, attributes, children) {
  let byType;
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value === "function") (byType ??= new Map()).set(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== null && value !== false) element.setAttribute(name, String(value));
  }
  if (byType) listen(element, byType);
  for (const child of children) if (child !== null && child !== false) element.append(child);
  return element;
}

/**
 * Replaces what an element holds. A child that is null or false is left out.
 * @param {Element} element
 * @param {Child[]} children
 */
export function show(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

/**
 * Like `show`, but an element that is there already is changed to match its new version, so that
 * it keeps the focus, the pointer and its scroll position. Versions have the same tag and the same
 * `data-key`, if any. The children must be newly made, and may not end up in the page themselves.
 * @param {Element} element
 * @param {Child[]} children
 */
export function update(element, ...children) {
  const focused = document.activeElement;
  adopt(element, html("div", {}, ...children));
  // An element that moves among its siblings loses the focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}

/**
 * @param {Node} node
 * @param {Node} other
 */
function isVersionOf(node, other) {
  const keyOf = (/** @type {Node} */ any) => any instanceof Element && any.getAttribute("data-key");
  return node.nodeName === other.nodeName && keyOf(node) === keyOf(other);
}

/**
 * Makes an element's children match those of a model.
 * @param {Element} element
 * @param {Element} model
 */
function adopt(element, model) {
  const wanted = [...model.childNodes];
  for (const node of [...element.childNodes]) {
    if (!wanted.some((fresh) => isVersionOf(node, fresh))) node.remove();
  }
  /** @type {Node | null} The children before this one are done. */
  let next = element.firstChild;
  for (const fresh of wanted) {
    let version = next;
    while (version && !isVersionOf(version, fresh)) version = version.nextSibling;
    if (version) imitate(version, fresh);
    if (version && version === next) next = version.nextSibling;
    else element.insertBefore(version ?? fresh, next);
  }
  while (element.childNodes.length > wanted.length) element.lastChild?.remove();
}

/**
 * Makes a node match its new version.
 * @param {Node} node
 * @param {Node} model
 */
function imitate(node, model) {
  if (node instanceof Element && model instanceof Element) {
    for (const name of node.getAttributeNames()) {
      if (!model.hasAttribute(name)) node.removeAttribute(name);
    }
    for (const name of model.getAttributeNames()) {
      const value = model.getAttribute(name) ?? "";
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    }
    const byType = listeners.get(model);
    if (byType) listen(node, byType);
    else listeners.delete(node);
    adopt(node, model);
  } else if (node.nodeValue !== model.nodeValue) {
    node.nodeValue = model.nodeValue;
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}
