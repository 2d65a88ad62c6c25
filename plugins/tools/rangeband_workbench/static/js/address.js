// The page's state as the part of the address after #, which a browser never sends to a server.

const TEXTS = ["ruleset", "event", "dice", "seed", "sceneDice", "sceneSeed", "measure", "vary", "values", "until"];
const FLAGS = ["houseOff", "estimate"];
const WRITTEN = { house: "House rule", roster: "Roster", scene: "Scene" }; // Kinds of document, and their first names.
const INPUT = "in.";
const PACKED = "with";

/** `packed` is the documents that the address brings, as link.js packs them. */
export function toAddress(state, packed = "") {
  const query = new URLSearchParams();
  for (const name of TEXTS) if (state[name]) query.set(name, state[name]);
  for (const [name, value] of Object.entries(state.inputs ?? {})) query.set(INPUT + name, value);
  if (state.inputs && !Object.keys(state.inputs).length) query.set(INPUT, ""); // A cleared form, and not a missing one.
  for (const name of FLAGS) if (state[name]) query.set(name, "yes");
  if (packed) query.set(PACKED, packed);
  return `#${state.view}?${query}`;
}

/** An address may also bring documents `written` out in full, as the first workbench's did. */
export function fromAddress(hash) {
  const [, view, rest] = hash.match(/^#?([^?]*)\??(.*)$/s);
  const query = new URLSearchParams(rest);
  const inputs = [...query].filter(([key]) => key.startsWith(INPUT)).map(([key, text]) => [key.slice(INPUT.length), text]);
  const place = {
    view,
    inputs: inputs.length ? Object.fromEntries(inputs.filter(([name]) => name)) : null,
    ...Object.fromEntries(TEXTS.map((name) => [name, query.get(name) ?? ""])),
    ...Object.fromEntries(FLAGS.map((name) => [name, query.has(name)])),
  };
  const kinds = Object.keys(WRITTEN).filter((kind) => query.has(kind));
  return {
    place,
    written: kinds.map((kind) => ({ kind, name: WRITTEN[kind], text: query.get(kind) })),
    packed: query.get(PACKED),
    bare: [...query.keys()].every((key) => key === "ruleset"),
  };
}
