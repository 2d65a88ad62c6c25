// The rulesets on offer, once the first answer has listed them.

export const offered = {
  rulesets: [],
  broken: [],

  /** The offered spelling of a name, or `undefined`. */
  find(typed) {
    const names = this.rulesets.map(({ name }) => name);
    return names.find((name) => name === typed) ?? names.find((name) => name.toLowerCase() === typed.toLowerCase());
  },

  lacks(name) {
    return this.rulesets.length > 0 && !this.rulesets.some((each) => each.name === name);
  },
};
