// Making elements. Text only ever enters the page as a text node.

/** @typedef {Record<string, string | number | undefined | (() => unknown)>} Attributes */

/**
 * Give a node its attributes and children. A function under the name `onclick` listens for clicks.
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {(text: string, onclick: () => unknown) => HTMLButtonElement} */
export const button = (text, onclick) => html("button", { type: "button", onclick }, text);

/**
 * A colour of palette.py, which follows the page's theme.
 * @param {string} name
 */
export const colour = (name) => `var(--tw-${name})`;

/**
 * Estimate the width of the longest text. Text that is hidden cannot be measured.
 * @param {string[]} texts
 * @param {number} em
 */
export const widest = (texts, em) => 0.58 * em * Math.max(0, ...texts.map((text) => text.length));
