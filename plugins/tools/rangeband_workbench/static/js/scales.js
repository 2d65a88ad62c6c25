// Round numbers for grids and axes.

/** The least of 1, 2, 5, 10, 20, 50 and so on, up or down, that reaches `rough`. */
export function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return [1, 2, 5, 10].find((times) => times * power >= rough) * power;
}
