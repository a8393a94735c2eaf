// The controls of one panel: its method and kernel above the picture, its parameters below.

import { html } from "../../js/dom.js";
import { checkbox, menu, slider } from "./inputs.js";
import { hasTwoPlanes, KERNELS, METHODS, PARAMETERS, parametersOf, RULES } from "./settings.js";

/** @import { Settings } from "./maths/types.js" */
/** @import { Parameter } from "./settings.js" */
/** @import { Store } from "./state.js" */

/** The change that sets some of panel i's settings. @type {(store: Store, i: number, changes: Partial<Settings>) => {panels: Settings[]}} */
export const adjust = ({ state: { panels } }, i, changes) => ({ panels: panels.with(i, { ...panels[i], ...changes }) });

/** @type {(store: Store, i: number) => {head: HTMLElement, controls: HTMLElement, show: (settings: Settings) => void}} */
export function dials(store, i) {
  const set = (/** @type {Partial<Settings>} */ changes) => store.change(adjust(store, i, changes));
  const method = menu("Method", Object.fromEntries(Object.keys(METHODS).map((name) => [name, name])), (method) => set({ method }));
  const kernel = menu("Kernel", KERNELS, (kernel) => set({ kernel }));
  const rule = menu("Decision rule", RULES, (rule) => set({ rule }));
  const apart = checkbox("a price for each plane", (on) => set({ C2: on ? store.state.panels[i].C : 0 }));
  const [title, about] = [html("strong"), html("small")];
  const sliders = /** @type {Parameter[]} */ (Object.keys(PARAMETERS)).map((name) =>
    ({ name, ...slider(store, PARAMETERS[name], (value) => adjust(store, i, { [name]: value })) }));
  const more = html("div", { class: "pg-row" }, rule, apart.node);

  /** @param {Settings} settings */
  function show(settings) {
    [method.value, kernel.value, rule.value] = [settings.method, settings.kernel, settings.rule];
    apart.input.checked = settings.C2 > 0;
    const fixedKernel = store.shows("kernel") ? "" : `, ${Reflect.get(KERNELS, settings.kernel)}`;
    title.textContent = settings.method + fixedKernel;
    about.textContent = METHODS[settings.method].about;
    method.hidden = about.hidden = !store.shows("method");
    title.hidden = store.shows("method");
    kernel.hidden = !store.shows("kernel");
    more.hidden = !hasTwoPlanes(settings) || !store.shows("rule");
    apart.node.hidden = settings.method === "GEPSVM" || !store.shows("C");
    const used = parametersOf(settings);
    for (const { name, node, show } of sliders) {
      node.hidden = !used.includes(name) || !store.shows(name === "C2" ? "C" : name);
      if (!node.hidden) show(settings[name], name === "C" && used.includes("C2") ? "C₁" : undefined);
    }
  }

  return {
    head: html("div", { class: "pg-head" }, method, title, kernel, about),
    controls: html("div", { class: "tw-controls" }, ...sliders.map(({ node }) => node), more),
    show,
  };
}
