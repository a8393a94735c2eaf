// The state as the text after the # of a link. docs/playground.md gives the format.

import { sample, SETS } from "./sets.js";
import { DEFAULTS, KERNELS, METHODS, PARAMETERS, RULES } from "./settings.js";
import { LARGEST, MOST_POINTS, viewOf } from "./state.js";

/** @import { Settings } from "./maths/types.js" */
/** @import { Parameter } from "./settings.js" */
/** @import { State } from "./state.js" */

const PANELS = ["a", "b"];

/** @param {State} state */
export function writeLink({ points, source, panels, view, hide, selected, map, together, challenge }) {
  const fields = ["v=1"];
  panels.forEach(({ method, ...settings }, i) => {
    fields.push(`${PANELS[i]}=${method}`);
    for (const [name, value] of Object.entries(settings))
      if (String(value) !== String(Reflect.get(DEFAULTS, name))) fields.push(`${PANELS[i]}.${name}=${value}`);
  });
  if (source) fields.push(`set=${[source.name, source.size, source.noise, source.seed]}`);
  if (!source || String(sample(source)) !== String(points)) fields.push(`points=${points}`);
  if (String(view) !== String(viewOf(points))) fields.push(`view=${view}`);
  if (hide.length) fields.push(`hide=${hide}`);
  if (selected >= 0) fields.push(`selected=${selected}`);
  if (map) fields.push("map=1");
  if (together) fields.push("together=1");
  if (challenge) fields.push(`challenge=${challenge}`);
  return [...fields, "end=1"].join("&");
}

/** @type {(holds: boolean, fault: string) => void} */
function insist(holds, fault) {
  if (!holds) throw new Error(`This link is damaged: ${fault}.`);
}

/** @type {(text: string | undefined, name: string, low: number, high: number, whole?: boolean) => number} */
function number(text, name, low, high, whole = false) {
  const x = text?.trim() ? Number(text) : NaN;
  const kind = whole ? "whole number" : "number";
  insist(low <= x && x <= high && (!whole || Number.isInteger(x)), `${name} must be a ${kind} from ${low} to ${high}`);
  return x;
}

/** @type {(text: string | null, name: string, choices: object) => string} */
function oneOf(text, name, choices) {
  insist(Object.hasOwn(choices, String(text)), `${name} must be one of ${Object.keys(choices).join(", ")}`);
  return String(text);
}

/** @type {(fields: URLSearchParams, panel: string) => Settings} */
function readSettings(fields, panel) {
  const settings = {
    ...DEFAULTS,
    method: oneOf(fields.get(panel), "the method", METHODS),
    kernel: oneOf(fields.get(`${panel}.kernel`) ?? DEFAULTS.kernel, "the kernel", KERNELS),
    rule: oneOf(fields.get(`${panel}.rule`) ?? DEFAULTS.rule, "the rule", RULES),
    centres: readRows(fields.get(`${panel}.centres`), 2),
  };
  for (const [name, { symbol, low, high, step }] of Object.entries(PARAMETERS)) {
    const text = fields.get(`${panel}.${name}`);
    // A figure of the book may go beyond the ends of a slider.
    const [least, most] = step ? [low, name === "k" ? MOST_POINTS : high] : [1e-10, 1e6];
    if (text !== null) settings[/** @type {Parameter} */ (name)] = number(text, symbol, least, most, step === 1);
  }
  return settings;
}

/** @param {string[]} texts */
const readSource = ([name, size, noise, seed]) => ({
  name: oneOf(name, "the set", SETS),
  size: number(size, "the size", 2, MOST_POINTS, true),
  noise: number(noise, "the noise", 0, 10),
  seed: number(seed, "the seed", 0, 1e9, true),
});

/** Points, with a label if the width is 3. @type {(text: string | null, width: number) => number[][]} */
function readRows(text, width) {
  const texts = text ? text.split(",") : [];
  insist(texts.length <= width * MOST_POINTS, `it has more than ${MOST_POINTS} points`);
  const rows = [];
  for (let i = 0; i < texts.length; i += width) {
    const x = [i, i + 1].map((j) => number(texts[j], "a coordinate", -LARGEST, LARGEST));
    insist(width === 2 || ["1", "-1"].includes(texts[i + 2]), "a label must be 1 or -1");
    rows.push(width === 2 ? x : [...x, Number(texts[i + 2])]);
  }
  return rows;
}

/** Throws an error, with a message for the reader, if the text is no state. @type {(text: string) => State} */
export function readLink(text) {
  const fields = new URLSearchParams(text);
  const list = (/** @type {string} */ name) => (fields.get(name) || undefined)?.split(",") ?? [];
  if (Number(fields.get("v")) > 1) throw new Error("This link was made by a later edition of the book.");
  insist(fields.has("end"), "its end is missing");
  insist(fields.has("set") || fields.has("points"), "it has no points");
  const source = fields.has("set") ? readSource(list("set")) : null;
  const points = source && !fields.has("points") ? sample(source) : readRows(fields.get("points"), 3);
  const view = fields.has("view") ? list("view").map((x) => number(x, "the view", -1e9, 1e9)) : viewOf(points);
  insist(view.length === 4 && view[0] < view[1] && view[2] < view[3], "the view is empty");
  return {
    points,
    source,
    panels: PANELS.filter((panel, i) => !i || fields.has(panel)).map((panel) => readSettings(fields, panel)),
    view,
    hide: list("hide").filter((name) => /^\w+$/.test(name)),
    selected: number(fields.get("selected") ?? "-1", "the selected point", -1, points.length - 1, true),
    map: fields.get("map") === "1",
    together: fields.get("together") === "1" && fields.has("b"),
    challenge: fields.get("challenge")?.match(/^\w+$/)?.[0] ?? "",
  };
}
