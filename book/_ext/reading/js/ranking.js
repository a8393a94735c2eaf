// MiniSearch finds and scores the entries that have all the words. We put phrases first.

import { fold, phraseAt, split } from "./words.js";

/**
 * @typedef {object} Hit
 * @property {Entry} entry
 * @property {Passage} passage Where the entry matches best.
 * @property {string} words The words that matched, as the passage spells them.
 * @property {number} rank 3 for a phrase in the title, 2 in prose, 1 in code, 0 for no phrase.
 */

const STOP_WORD = /^(a|an|and|are|do|does|for|how|in|is|of|the|to|what|why)$/i; // count only in a phrase

const stemmer = new Stemmer();
/** @type {Map<string, string>} */
const stems = new Map();

/** @param {string} word */
function stem(word) {
  // The book writes "optimise", and a reader may not.
  const known = stems.get(word) ?? stemmer.stemWord(fold(word).replace(/iz(?=[aei])/, "is"));
  stems.set(word, known);
  return known;
}

/** @param {string[]} pieces Prose and TeX by turns. */
const prose = (pieces) => pieces.filter((_, i) => i % 2 === 0).join(" ");

const index = new MiniSearch({
  fields: ["title", "text", "code"],
  tokenize: split,
  processTerm: (/** @type {string} */ word) => (STOP_WORD.test(word) ? null : stem(word)),
  searchOptions: { combineWith: "AND", boost: { title: 3, code: 0.3 } },
});
index.addAll(
  ENTRIES.map(({ title, passages }, id) => {
    const [text, code] = [false, true].map((code) =>
      passages.filter((passage) => passage.code === code).map(({ pieces }) => prose(pieces)).join(" "),
    );
    return { id, title: prose(title), text, code };
  }),
);

/**
 * @param {Entry} entry
 * @param {string[]} wanted The stems of the query.
 * @param {string[]} terms The stems that MiniSearch found in the entry.
 * @returns {Hit}
 */
function locate(entry, wanted, terms) {
  const hits = entry.passages.map((passage) => {
    const words = split(prose(passage.pieces));
    const phrase = phraseAt(words.map(stem), wanted).slice(0, wanted.length).map((i) => words[i]);
    const loose = [...new Set(words.filter((word) => terms.includes(stem(word))))];
    const rank = phrase.length ? (passage.code ? 1 : 2) : 0;
    const count = new Set(loose.map(stem)).size;
    return { entry, passage, rank, count, words: (rank ? phrase : loose).join(" ") };
  });
  const [best] = hits.sort((a, b) => b.rank - a.rank || b.count - a.count);
  return phraseAt(split(prose(entry.title)).map(stem), wanted).length ? { ...best, rank: 3 } : best;
}

/**
 * The hits, best first. When there are none, `near` is true and they are for similar words.
 * @param {string} query
 */
export function search(query) {
  const exact = index.search(query);
  const results = exact.length ? exact : index.search(query, { prefix: true, fuzzy: 0.2 });
  const wanted = split(query).map(stem);
  const hits = results.map(({ id, terms }) => locate(ENTRIES[id], wanted, terms));
  return { near: !exact.length, hits: hits.sort((a, b) => b.rank - a.rank) };
}
