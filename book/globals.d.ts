// What the book's scripts use from those of Sphinx, MathJax and reveal.js, which share their page.

declare const DOCUMENTATION_OPTIONS: Record<string, unknown>;
declare const MathJax: { startup: { promise: Promise<void> } };
declare const Reveal: { next(): void; prev(): void };
