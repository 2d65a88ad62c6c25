// The open house rule, and so the rules in force.

import { DocumentKind } from "./documents/kinds.js";
import { state, update } from "./state.js";

/** To choose a house rule, or to work on one, puts it in force. */
class HouseRules extends DocumentKind {
  open(id) {
    super.open(id);
    update({ houseOff: false });
  }

  toEdit() {
    if (state.houseOff) update({ houseOff: false });
    return super.toEdit();
  }
}

export const house = new HouseRules("house", "house rule");

export const houseInForce = () => Boolean(house.current) && !state.houseOff;

/** The rules in force, as every question names them. */
export const rules = () => ({ ruleset: state.ruleset, house: houseInForce() ? house.text : "" });
