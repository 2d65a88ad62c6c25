// Documents packed into a link: JSON, compressed, in base64url. A link holds only text, and nothing in it is run.

const LONGEST_LINK = 32_000; // Characters of packed documents.
const MOST_UNPACKED = 500_000; // Bytes.
export const LONGEST_NAME = 80;
const KINDS = ["house", "scene", "roster"];
const FORMAT = "deflate"; // It has a checksum, so a link that was cut short is noticed.

/** Its message is for the user. */
export class LinkError extends Error {}

export const canLink = (kind) => KINDS.includes(kind);

/** `documents` each have a `kind`, a `name` and a `text`. */
export async function pack(documents) {
  const json = new Blob([JSON.stringify(documents.map(({ kind, name, text }) => ({ kind, name, text })))]);
  if (json.size > MOST_UNPACKED) throw tooLarge(MOST_UNPACKED, "bytes of text");
  const compressed = await new Response(json.stream().pipeThrough(new CompressionStream(FORMAT))).arrayBuffer();
  const binary = Array.from(new Uint8Array(compressed), (byte) => String.fromCharCode(byte)).join("");
  const packed = btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (packed.length > LONGEST_LINK) throw tooLarge(LONGEST_LINK, "characters");
  return packed;
}

export async function unpack(packed) {
  if (packed.length > LONGEST_LINK) throw tooLarge(LONGEST_LINK, "characters");
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const compressed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
    const documents = JSON.parse(await inflated(compressed));
    if (documents.length <= KINDS.length && documents.every(isDocument)) return documents;
  } catch (error) {
    if (error instanceof LinkError) throw error;
  }
  throw new LinkError("This link is damaged, or was cut short, so its documents were not opened.");
}

/** Stops at the limit, however much more there would be. */
async function inflated(compressed) {
  const reader = compressed.stream().pipeThrough(new DecompressionStream(FORMAT)).getReader();
  const chunks = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MOST_UNPACKED) throw tooLarge(MOST_UNPACKED, "bytes of text");
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}

function isDocument({ kind, name, text }) {
  return canLink(kind) && typeof name === "string" && typeof text === "string";
}

function tooLarge(limit, unit) {
  return new LinkError(`This is past a link's limit of ${limit.toLocaleString("en")} ${unit}. Send it as a file.`);
}
