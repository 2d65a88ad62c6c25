// Switching lines of TOML on and off with the comment mark.

const OFF = "# ";
// After the mark: a header, a key, or the rest of a value that runs over several lines. Anything else is prose.
const RULE = /^(\s|[[\]{}"']|[\w-]+(\s*\.\s*("[^"]*"|'[^']*'|[\w-]+))*\s*=|[\d+-][\d.]*,?$)/;
const EXTENDS = /^\s*extends\s*=/i;

const isOff = (line) => line.startsWith(OFF) && RULE.test(line.slice(OFF.length));

/** If any of the rules is off, they all go on. Otherwise they all go off, but for `extends`, which the rest need. */
export function switched(text) {
  const lines = text.split("\n");
  const on = (line) => (isOff(line) ? line.slice(OFF.length) : line);
  const off = (line) => (/^\s*(#|$)/.test(line) || EXTENDS.test(line) ? line : OFF + line);
  return lines.map(lines.some(isOff) ? on : off).join("\n");
}
