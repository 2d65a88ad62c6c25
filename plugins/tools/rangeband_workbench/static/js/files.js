// Opening and saving files. The browser does both: the server never sees a path.

import { html } from "./dom.js";
import { toast } from "./notices.js";

const MOST_BYTES = 8_000_000;

/** Asks for a TOML file, and gives `use` its text and its name. */
export function openFile(use) {
  const picker = html("input", { type: "file", accept: ".toml,.txt" });
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    if (file.size > MOST_BYTES) return toast(`${file.name} is too large for the workbench.`);
    let text;
    try {
      text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    } catch {
      return toast(`${file.name} is not UTF-8 text. Save it again with the encoding UTF-8.`);
    }
    use(text.replace(/\r\n?/g, "\n"), file.name);
  });
  picker.click();
}

export function saveFile(name, text, type = "application/toml") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** What to call the open document's file. The browser takes out what a file's name cannot hold. */
export const fileName = (kind) => `${(kind.current?.name ?? kind.noun).toLowerCase().replaceAll(" ", "-")}.toml`;

/** `rules/wet.toml` gives `wet`. */
export const stem = (ruleset) => ruleset.split(/[\\/]/).at(-1).replace(/\.toml$/i, "");
