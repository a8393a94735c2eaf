// What every page of the book runs.

import { offerDownloads } from "./downloads.js";
import { printLight } from "./printing.js";
import { keepPunctuation } from "./punctuation.js";
import { watchScrolling } from "./scrolling.js";

const article = /** @type {HTMLElement} */ (document.querySelector("main"));

offerDownloads();
printLight();
keepPunctuation(article);
addEventListener("load", async () => {
  await MathJax.startup.promise;
  watchScrolling(article);
});

// Search shows an excerpt of each page by fetching it, which a browser forbids from file://.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
