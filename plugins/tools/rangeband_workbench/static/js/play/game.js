// The open game. Its text is the command line's file, and each action is an edit of it.
//
// The text is sent once, for a key. After that a question carries the key, and an action brings back a new ending.

import { ask, channel } from "../api.js";
import { DocumentKind } from "../documents/kinds.js";
import { documentsOf } from "../documents/store.js";
import { fileName } from "../files.js";
import { house, rules } from "../house.js";
import { failed, reasonOf, toast } from "../notices.js";
import { state, update } from "../state.js";

const TEXTS_KNOWN = 3;

/** Undo and redo are the game's own, so that they carry on in a terminal. */
class Games extends DocumentKind {
  undo() {
    if (this.current) act("undo");
  }

  redo() {
    if (this.current) act("redo");
  }
}

export const games = new Games("game", "game");

let known = []; // Each is `{text, opening, opened, boards}`: a promise of what the text is, and then its answer.
let acting = 0;

export const isActing = () => acting > 0;

function know(entry) {
  known = [{ boards: new Map(), ...entry }, ...known].slice(0, TEXTS_KNOWN);
  return known[0];
}

function entryFor(text) {
  const found = known.find((entry) => entry.text === text);
  if (found) return found;
  const entry = know({ text });
  entry.opening = ask("open-game", { ruleset: state.ruleset, text }).then((answer) => {
    entry.opened = answer;
    update({});
    return answer;
  });
  return entry;
}

/** What a game's text is: `{key, named, file, offered}`, or a failure. */
export const opening = (text) => entryFor(text).opening;

/** The same for the open game, or `undefined` until the answer has come. */
export const opened = () => entryFor(games.text).opened;

export function forgetKeys() {
  known = [];
  update({});
}

/** The rules that a game names, if they are here. As in a terminal, it is played under no others. */
export function rulesOf({ named, file, offered }) {
  const isNamed = (doc) => !doc.deleted && [named, file].includes(fileName({ current: doc }));
  const own = house.listed.find(isNamed) ?? (offered ? undefined : documentsOf("house").find(isNamed));
  if (own) return { ruleset: own.game, house: own.text };
  return offered && { ruleset: offered, house: "" };
}

/** What a game that is begun now calls its rules. */
export const nameOfRulesInForce = () => (rules().house.trim() ? fileName(house) : state.ruleset);

/** As `channel`, for questions about the open game. It asks nothing until the game has its key. */
export function gameChannel(name, panel, show) {
  const send = channel(name, panel, (answer, question, latest) => {
    if (answer.lost) return toast(answer.error); // To show it would redraw, and so ask again for ever.
    if (!answer.forgotten) show(answer, question, latest);
    else if (question.key === opened()?.key) forgetKeys();
  });
  return (question = {}) => {
    const game = opened();
    if (game?.key && rulesOf(game)) send({ ...rulesOf(game), key: game.key, ...question });
  };
}

const byRules = ({ ruleset, house: text }) => `${ruleset}\n${text}`;

/** Gives a function that tells how the open game stands, or asks and gives `undefined` until the answer has come. */
export function boardChannel(panel) {
  const askBoard = gameChannel("board", panel, (answer, question) => {
    known.find((entry) => entry.opened?.key === question.key)?.boards.set(byRules(question), answer);
    update({});
  });
  return () => {
    const { opened: game, boards } = entryFor(games.text);
    const under = game?.key && rulesOf(game);
    return (under && boards.get(byRules(under))) || askBoard();
  };
}

const tell = (failure) => toast(reasonOf(failure));

/** Makes an action after any that are under way, and tells whether it was made. If not, `blame` hears why. */
export async function act(command, given = {}, blame = tell) {
  acting++;
  update({});
  const answer = await games.editBy((text) => played(text, command, given));
  acting--;
  update({});
  if (failed(answer)) blame(answer);
  return !failed(answer);
}

async function played(text, command, given) {
  const game = await opening(text);
  if (failed(game)) return game;
  const renamed = command === "naming";
  const under = renamed ? rules() : rulesOf(game);
  if (!under) return { error: `The game's rules, ${game.named}, are not here.` };
  const answer = await ask("act", { ...under, key: game.key, command, given });
  if (answer.forgotten) {
    known = [];
    return played(text, command, given);
  }
  if (failed(answer)) return answer;
  const after = { ...game, key: answer.key };
  const edited = text.slice(0, text.length - answer.cut) + answer.ending;
  const boards = new Map([[byRules(under), answer.board]]);
  if (!renamed) know({ text: edited, opened: after, opening: Promise.resolve(after), boards });
  return { text: edited };
}
