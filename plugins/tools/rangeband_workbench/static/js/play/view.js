// Play: a game at the table, on a phone or a tablet beside the dice.

import { createDocumentBar } from "../documents/bar.js";
import { html } from "../dom.js";
import { fileName, saveFile } from "../files.js";
import { rules } from "../house.js";
import { failed, problem, toast } from "../notices.js";
import { button, refill } from "../parts.js";
import { dock, drawDock } from "./dock.js";
import { act, boardChannel, forgetKeys, games, isActing, nameOfRulesInForce, opened, rulesOf } from "./game.js";
import { drawLog, logPanel } from "./log.js";
import { isReady, order, setOrder, unitNamed } from "./order.js";
import { drawOverrule, overrule, overruleDialog } from "./overrule.js";
import { drawSheet } from "./sheet.js";
import { drawStart, isStarting, openText, showStart, startPanel } from "./start.js";
import { drawTableTop, refitMap, tableTop } from "./table-top.js";
import { drawUnits, sides } from "./units.js";
import { drawWinning, showWinning, winningDialog } from "./winning.js";

const bar = createDocumentBar(games, { create: showStart, open: openText, download, restart: null, undoElsewhere: true });
const trouble = html("div", { id: "play-trouble", role: "status" });
const clock = html("h2", { id: "clock" });
const notes = html("div", { class: "notes" });
const questions = html("div", { class: "buttons" }, button("Every shot", () => overrule()), button("Who is winning?", showWinning));
const boardPanel = html("section", { class: "panel", id: "board" }, html("header", {}, clock, questions), tableTop, sides, notes);
const table = html("div", { class: "table" }, html("div", { class: "stack" }, boardPanel, logPanel), dock);
const element = html("div", { id: "play", class: "view" }, bar.element, trouble, startPanel, table, overruleDialog, winningDialog);

let board = null; // The latest answer about the game that is `shown`.
let shown = null;

const latestBoard = boardChannel(boardPanel);

function download() {
  saveFile(fileName(games), games.text);
  const game = opened();
  if (game?.key && rulesOf(game)?.house) toast(`The game names ${game.named} as its rules. Download that from Tinker too.`);
}

/** Why the game cannot be shown, or how its rules differ from those that are chosen above. */
function notice(game) {
  if (!game) return null;
  if (failed(game)) return { failure: game };
  const own = rulesOf(game);
  const instead = nameOfRulesInForce();
  if (!own) return { instead, text: `This game is played under ${game.named}, which is not here. Open that file in Tinker.` };
  if (board && failed(board)) return { failure: board };
  const isChosen = own.house.trim() === rules().house.trim() && (own.house || own.ruleset === rules().ruleset);
  return isChosen ? null : { instead, text: `This game is played under ${game.named}.` };
}

function explain({ failure, text, instead }) {
  if (failure) return problem(failure, button("Try again", forgetKeys));
  const change = button(`Play on under ${instead}`, () => act("naming", { ruleset: instead }));
  return html("div", { class: "notice warn" }, html("p", {}, text), change);
}

function draw(form) {
  const { current, listed } = games;
  if (shown !== current?.id) showAnother();
  bar.element.hidden = listed.length === 0;
  bar.element.classList.toggle("no-game", !current);
  bar.draw();
  startPanel.hidden = !isStarting();
  const game = isStarting() ? null : opened();
  element.ariaBusy = game === undefined || isActing();
  if (isStarting()) drawStart(form);
  else board = latestBoard() ?? board;
  refill(trouble, notice(game), (found) => found && explain(found));
  const hasRules = game === undefined || (game?.key && rulesOf(game));
  table.hidden = !hasRules || !board || failed(board);
  if (!table.hidden) drawTable();
  element.classList.toggle("in-play", !table.hidden);
  element.classList.toggle("firing", !table.hidden && isReady());
  element.classList.toggle("spraying", Boolean(order().spray));
}

function showAnother() {
  [shown, board] = [games.current?.id, null];
  refitMap();
}

function drawTable() {
  const { shooter, target } = order();
  if ([shooter, target].some((name) => name && !unitNamed(board, name))) return setOrder();
  clock.textContent = board.clock;
  refill(notes, board.notes, (lines) => lines.map((line) => html("p", {}, line)));
  drawUnits(board);
  drawTableTop(board, drawSheet(board));
  drawDock(board);
  drawLog(board);
  drawOverrule();
  drawWinning(board);
}

export const playView = { name: "play", title: "Play", element, kind: games, draw };
