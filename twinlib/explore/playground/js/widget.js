// A playground in Jupyter. It asks nothing of the kernel.

import { html } from "../../js/dom.js";
import { playground } from "./app.js";

/** @import { Description, Kit } from "./app.js" */

/** @param {Omit<Kit, "book">} kit */
export const widget = (kit) => ({
  /** @param {{model: {get: (key: "description") => Description}, el: HTMLElement}} context */
  render({ model, el }) {
    const root = el.appendChild(html("figure", { class: "twinlib-explorer twinlib-playground mathjax_ignore" }));
    return playground(root, model.get("description"), { ...kit, book: "" }).close;
  },
});
