// Starts the page: loads the form of the rules in force, and hands each change to the view on show.

import { ask, channel } from "./api.js";
import * as cards from "./cards.js";
import { byId } from "./dom.js";
import { drawHeader, startHeader } from "./header.js";
import { toast } from "./notices.js";
import * as scene from "./scene/view.js";
import * as shoot from "./shoot/view.js";
import { followHouseRule, lastStateOf, onChange, rules, state, update } from "./state.js";
import * as tinker from "./tinker/view.js";

const views = { shoot, tinker, scene, cards };
const shelf = await ask("rulesets");
let form = null;

const askForm = channel("form", document.querySelector("main"), (answer, question, latest) => {
  if (!latest || answer.lost) return;
  if (answer.error) return answerToBadRules(answer, question);
  // While a house rule is half typed, its own inputs stay on the form.
  if (!answer.sound && form?.ruleset === answer.ruleset) return;
  const otherGame = form?.ruleset === question.ruleset && `${form.game}` !== `${answer.game}`;
  const inputs = otherGame ? null : state.inputs;
  form = answer;
  if (question.house && form.ruleset !== state.ruleset) followHouseRule(form.ruleset, inputs);
  else update({ ruleset: form.ruleset, inputs });
});

function answerToBadRules(answer, question) {
  toast(answer.error);
  if (!shelf.rulesets.some(({ name }) => name === question.ruleset)) update({ ruleset: shelf.rulesets[0].name });
  else if (question.house) askForm({ ...question, house: "" });
}

function draw() {
  askForm(rules());
  drawHeader(form);
  for (const name in views) byId(name).hidden = name !== state.view;
  if (form?.ruleset !== state.ruleset) return;
  if (state.inputs === null) update({ inputs: form.first_shot });
  else views[state.view].draw(form, shelf);
}

startHeader(shelf);
onChange(draw);
update(state.ruleset ? {} : lastStateOf(shelf.rulesets[0].name));
