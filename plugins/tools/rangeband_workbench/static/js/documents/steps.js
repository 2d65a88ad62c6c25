// Undo and redo. A step says what to put where to get a neighbouring text, so a long document's history stays small.
// Every function returns a new document, or the same one if there is nothing to do.

const MOST_STEPS = 500;
const MOST_CHARACTERS = 2_000_000;
const BLOCK = 8192;

/** Edits with the same `gesture`, such as one drag or one run of typing, are undone together. */
export function edited(doc, text, gesture = null) {
  if (text === doc.text) return doc;
  const start = gesture !== null && gesture === doc.gesture ? undone(doc) : doc;
  if (text === start.text) return { ...start, future: [], gesture: null };
  return { ...doc, text, past: trimmed([...start.past, stepBetween(text, start.text)]), future: [], gesture };
}

export function undone(doc) {
  if (doc.past.length === 0) return doc;
  const text = taken(doc.past.at(-1), doc.text);
  const future = [...doc.future, stepBetween(text, doc.text)];
  return { ...doc, text, past: doc.past.slice(0, -1), future, gesture: null };
}

export function redone(doc) {
  if (doc.future.length === 0) return doc;
  const text = taken(doc.future.at(-1), doc.text);
  const past = [...doc.past, stepBetween(text, doc.text)];
  return { ...doc, text, past, future: doc.future.slice(0, -1), gesture: null };
}

/** The one stretch of `from` that must be replaced to give `to`. Both are texts, or both lists of lines. */
export function stepBetween(from, to) {
  const shorter = Math.min(from.length, to.length);
  let start = 0;
  // A long game changes only at its end, and whole blocks compare far faster than their characters.
  while (start + BLOCK < shorter && from.slice(start, start + BLOCK) === to.slice(start, start + BLOCK)) start += BLOCK;
  while (start < shorter && from[start] === to[start]) start++;
  let tail = 0;
  while (start + tail < shorter && from[from.length - 1 - tail] === to[to.length - 1 - tail]) tail++;
  return { start, end: from.length - tail, text: to.slice(start, to.length - tail) };
}

function taken(step, text) {
  return text.slice(0, step.start) + step.text + text.slice(step.end);
}

/** The oldest steps go first, and the newest always stays. */
function trimmed(steps) {
  const kept = steps.slice(-MOST_STEPS);
  let size = kept.reduce((sum, step) => sum + step.text.length, 0);
  while (size > MOST_CHARACTERS && kept.length > 1) size -= kept.shift().text.length;
  return kept;
}
