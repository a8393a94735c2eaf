// Taking the playground away: as a link, as Python, or as a picture.

import { button, html, svg } from "../../js/dom.js";
import { copyButton } from "../../js/tools.js";
import { checkbox } from "./inputs.js";
import { writeLink } from "./link.js";
import { nice } from "./numbers.js";
import { python } from "./python.js";
import { KERNELS, PARAMETERS, parametersOf } from "./settings.js";

/** @import { Card } from "./card.js" */
/** @import { State, Store } from "./state.js" */

const HIDEABLE = {
  data: "other data", points: "editing points", method: "method", kernel: "kernel",
  ...Object.fromEntries(Object.entries(PARAMETERS).filter(([name]) => name !== "C2").map(([name, { symbol }]) => [name, symbol])),
  rule: "rule", layers: "layers", map: "map", challenges: "challenges", share: "sharing",
};

/** The address of the playground's page in this state. @type {(book: string, state: State) => string} */
export const address = (book, state) => new URL(`${book}playground.html#${writeLink(state)}`, location.href).href;

/** A copy of a picture that needs no style sheet. @param {SVGSVGElement} picture */
function selfContained(picture) {
  const copy = /** @type {SVGElement} */ (picture.children[0].cloneNode(true));
  const originals = picture.querySelectorAll("path, rect, text");
  copy.querySelectorAll("path, rect, text").forEach((node, i) => {
    const style = getComputedStyle(originals[i]);
    const names = node.matches("text") ? ["fill", "font-size", "dominant-baseline"] : ["fill", "stroke", "stroke-opacity", "stroke-linejoin"];
    for (const name of names) node.setAttribute(name, style.getPropertyValue(name));
    node.removeAttribute("style");
  });
  return copy;
}

/** The pictures side by side, each under its settings, as an SVG file. @type {(state: State, cards: Card[]) => string} */
function svgFile({ panels }, cards) {
  const { width, height } = cards[0].view.picture.viewBox.baseVal;
  const { color, backgroundColor, fontSize } = getComputedStyle(cards[0].node);
  const top = 2 * parseFloat(fontSize);
  const groups = cards.map((card, i) => {
    const values = parametersOf(panels[i]).map((name) => `${PARAMETERS[name].symbol} = ${nice(panels[i][name])}`);
    const title = [panels[i].method, Reflect.get(KERNELS, panels[i].kernel), ...values].join(", ");
    return svg("g", { transform: `translate(${i * width},${top})` },
      svg("text", { x: width / 2, y: -top / 4, "text-anchor": "middle", "font-size": fontSize, fill: color }, title),
      selfContained(card.view.picture));
  });
  const size = { width: cards.length * width, height: top + height };
  const whole = svg("svg", { ...size, viewBox: `0 0 ${size.width} ${size.height}`, "font-family": "sans-serif" },
    svg("rect", { ...size, fill: backgroundColor }), ...groups);
  return new XMLSerializer().serializeToString(whole);
}

/**
 * @param {Store} store
 * @param {Card[]} cards
 * @param {string} book Where the book's pages are, or "" if there is no page to link to.
 */
export function sharePane(store, cards, book) {
  const boxes = Object.entries(HIDEABLE).map(([name, label]) => ({ name, ...checkbox(label) }));
  const link = copyButton("Copy link", () => {
    const ticked = boxes.filter(({ input }) => input.checked).map(({ name }) => name);
    return address(book, { ...store.state, hide: [...new Set([...store.state.hide, ...ticked])] });
  });
  const code = copyButton("Copy Python", () =>
    python(store.state.points, store.state.panels, cards.map((card) => card.fitter.report?.centres ?? [])));
  const drawing = () => svgFile(store.state, cards);
  const save = button("Save SVG", () =>
    html("a", { download: "playground.svg", href: `data:image/svg+xml,${encodeURIComponent(drawing())}` }).click());
  const exercise = html("div", { class: "pg-row", role: "group", "aria-label": "Hide in the link" },
    html("small", {}, "To set an exercise, hide in the link:"), ...boxes.map(({ node }) => node));
  link.hidden = exercise.hidden = !book;
  return [html("div", { class: "pg-row" }, link, code, copyButton("Copy SVG", drawing), save), exercise];
}
