// Starts the page: loads the form of the rules in force, and hands each change to the view on show.

import { fromAddress } from "./address.js";
import { ask, channel } from "./api.js";
import { cardsView } from "./cards.js";
import { migrateFirstStorage } from "./documents/migration.js";
import { loadDocuments, unsavedDocuments } from "./documents/store.js";
import { byId } from "./dom.js";
import { isNeeded } from "./form.js";
import { drawHeader, offerRulesets, startHeader } from "./header.js";
import { house, rules } from "./house.js";
import { startNavigation } from "./navigation.js";
import { toast } from "./notices.js";
import { playView } from "./play/view.js";
import { offered } from "./rulesets.js";
import { sceneView } from "./scene/view.js";
import { shootView } from "./shoot/view.js";
import { lastStateOf, onChange, state, update } from "./state.js";
import { tinkerView } from "./tinker/view.js";
import { currentView, views } from "./views.js";

const main = document.querySelector("main");
let form = null;
let formOwner = null; // The house rule that the form was made for.

const askForm = channel("form", main, (answer, question, latest) => {
  if (!latest || answer.lost) return;
  if (answer.error) return toast(answer.error);
  const owner = question.house ? house.current.id : null;
  const sameRules = form?.ruleset === answer.ruleset && formOwner === owner;
  // While a house rule is half typed, its own inputs stay on the form.
  if (sameRules && (!answer.sound || JSON.stringify(answer) === JSON.stringify(form))) return;
  const otherGame = form?.ruleset === question.ruleset && form.game !== answer.game && !fits(state.inputs, answer);
  [form, formOwner] = [answer, owner];
  if (question.house && form.ruleset !== state.ruleset) followHouseRule(otherGame);
  else update(otherGame ? { inputs: null } : {});
});

function fits(inputs, { fields }) {
  const known = ([name, text]) => fields.some((field) => field.name === name && (name !== "weapon" || field.choices.includes(text)));
  return Object.entries(inputs ?? {}).every(known) && fields.filter(isNeeded).every(({ name }) => inputs?.[name]);
}

/** The house rule now extends another ruleset. It joins that one's documents, and takes the page there. */
function followHouseRule(otherGame) {
  const { id } = house.current;
  const last = lastStateOf(form.ruleset);
  const inputs = otherGame ? last.inputs : state.inputs;
  house.set({ game: form.ruleset });
  update({ ...last, inputs, open: { ...last.open, house: id }, houseOff: state.houseOff }, { step: true });
}

let drawing = false;

/** One action may make several changes, and only their result is drawn. */
function drawSoon() {
  if (drawing) return;
  drawing = true;
  queueMicrotask(() => {
    drawing = false;
    draw();
  });
}

function draw() {
  const view = currentView();
  // The house rule's own view shows its inputs even while it is switched off.
  askForm(view.kind === house ? { ruleset: state.ruleset, house: house.current?.text ?? "" } : rules());
  drawHeader(form);
  drawUnsaved();
  showOnly(view);
  // Until its form comes, the view still shows the last game, and typing there would edit this one's document.
  main.inert = form?.ruleset !== state.ruleset;
  if (main.inert) return;
  const open = { ...state.open };
  for (const { kind } of views) if (kind?.current) open[kind.name] = kind.current.id;
  // Settled here, so that a newer document from another tab does not take this one's place.
  const settled = { view: view.name, inputs: state.inputs ?? form.first_shot, open };
  if (JSON.stringify({ ...state, ...settled }) !== JSON.stringify(state)) update(settled);
  else view.draw(form);
}

function showOnly(view) {
  for (const each of views) each.element.hidden = each !== view;
}

function drawUnsaved() {
  const names = unsavedDocuments().map(({ name }) => name);
  byId("unsaved").hidden = !names.length;
  byId("unsaved").textContent = `This browser could not store ${names.join(", ")}. Download your work before you leave.`;
}

/** Ctrl+Z is the open document's, unless the caret is in a field that is no part of it. */
function undoByKeys(event) {
  const { kind } = currentView();
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const ownUndo = event.target.matches("input, textarea") && !event.target.closest(".document");
  if (!kind || ownUndo || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) kind.redo();
  else kind.undo();
}

views.push(shootView, tinkerView, sceneView, cardsView, playView);
main.append(playView.element);
startHeader();
state.view = fromAddress(location.hash).place.view;
showOnly(currentView());

const [listed] = await Promise.all([ask("rulesets"), loadDocuments().then(migrateFirstStorage)]);
if (!listed.error) {
  Object.assign(offered, listed);
  offerRulesets();
  await startNavigation();
  onChange(drawSoon);
  addEventListener("keydown", undoByKeys);
  draw();
}
