// A kind of document, as a view uses it: the one that is open, and what can be done to it.

import { offered } from "../rulesets.js";
import { state, update } from "../state.js";
import { uniqueId } from "../storage.js";
import { edited, redone, undone } from "./steps.js";
import { addDocument, changeDocument, documentById, documentsOf } from "./store.js";

const PAUSE = 1000; // Milliseconds without typing that end a step of undo.

export class DocumentKind {
  /** The text that is shown while the game has no document of this kind. The first edit makes it one. */
  starter = "";
  #typing = { field: null, time: 0, gesture: null };
  #lastEdit = Promise.resolve();

  /** `noun` is what people call one, such as "house rule". */
  constructor(name, noun) {
    this.name = name;
    this.noun = noun;
    this.title = noun[0].toUpperCase() + noun.slice(1);
  }

  /** The chosen game's documents. Those of rules that are no longer on offer would otherwise be out of reach. */
  get listed() {
    return documentsOf(this.name).filter((doc) => doc.game === state.ruleset || offered.lacks(doc.game));
  }

  /** The document that this tab chose, or else the game's latest, or else `undefined`. */
  get current() {
    const usable = this.listed.filter((doc) => !doc.deleted);
    return usable.find((doc) => doc.id === state.open[this.name]) ?? usable.find((doc) => doc.game === state.ruleset);
  }

  get text() {
    return this.current?.text ?? this.starter;
  }

  open(id) {
    if (documentById(id).deleted) changeDocument(id, (doc) => ({ ...doc, deleted: false }));
    update({ open: { ...state.open, [this.name]: id } });
  }

  /** Adds a document to the chosen game, opens it, and gives its id. */
  add(text, name = this.title) {
    const id = addDocument({ kind: this.name, game: state.ruleset, name, text });
    this.open(id);
    return id;
  }

  /** The id of the document that an edit goes to. */
  toEdit() {
    return this.current?.id ?? this.add(this.starter);
  }

  /** Edits that share a `gesture` are one step of undo. */
  edit(text, gesture = null) {
    if (text === this.text) return;
    editDocument(this.toEdit(), text, gesture);
  }

  /** The gesture of a key that is pressed now: a run of typing in one `field` is one step. */
  typing(field = "") {
    const last = this.#typing;
    const goesOn = last.field === field && Date.now() - last.time < PAUSE;
    this.#typing = { field, time: Date.now(), gesture: goesOn ? last.gesture : uniqueId() };
    return this.#typing.gesture;
  }

  /**
   * Edits the open document with text that takes time to come, and gives the answer that brought it.
   * `rewrite(text)` promises `{text}` or a failure. Such edits run in turn, each on the text as it then stands.
   */
  editBy(rewrite, gesture = null) {
    const id = this.toEdit();
    const run = () => rewriteDocument(id, rewrite, gesture);
    this.#lastEdit = this.#lastEdit.then(run, run);
    return this.#lastEdit;
  }

  undo() {
    this.#change(undone);
  }

  redo() {
    this.#change(redone);
  }

  /** Sets the open document's `name`, `game` or `deleted`. */
  set(details) {
    this.#change((doc) => ({ ...doc, ...details }));
  }

  #change(change) {
    if (this.current) changeDocument(this.current.id, change);
  }
}

async function rewriteDocument(id, rewrite, gesture) {
  const before = documentById(id).text;
  const answer = await rewrite(before);
  if (documentById(id).text !== before) return rewriteDocument(id, rewrite, gesture);
  if (answer.text !== undefined) editDocument(id, answer.text, gesture);
  return answer;
}

function editDocument(id, text, gesture) {
  changeDocument(id, (doc) => edited(doc, text, gesture));
}
