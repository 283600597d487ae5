// Names and words as a line must write them.
const ONE_WORD = /^[\p{L}\p{M}\p{N}_-]+$/u;

export const quote = (text) => `"${text.trim().replace(/\s+/g, " ").replaceAll('"', '""')}"`;

export const spell = (name) => (ONE_WORD.test(name) ? name : quote(name));
