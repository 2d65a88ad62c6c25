// The views. Each is `{name, title, element, draw(form)}`, with the `kind` of document that it edits, if any.

import { state } from "./state.js";

export const views = [];

export const currentView = () => views.find(({ name }) => name === state.view) ?? views[0];
