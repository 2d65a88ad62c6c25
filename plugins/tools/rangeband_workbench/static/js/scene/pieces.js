// The things on the map, each known by a key: firer, aim, width, figure:2, wall:0, or wall:0:1 for a wall's point.
// Every function returns a new scene.

const GRAIN = 0.25;
const FIRST_WIDTH = 0.5; // Of a new cone: narrow, since rules limit how wide one may be.

export const snap = (length) => Math.round(length / GRAIN) * GRAIN;
const shifted = ([x, y], [dx, dy]) => [+(x + dx).toFixed(3), +(y + dy).toFixed(3)];

export function parts(key) {
  const [kind, index, point] = key.split(":");
  return { kind, index: Number(index), point: point === undefined ? null : Number(point) };
}

/** The scene with a piece moved by `by`, a pair of lengths. */
export function moved(scene, key, by) {
  const { kind, index, point } = parts(key);
  if (kind === "firer") return { ...scene, at: shifted(scene.at, by) };
  if (kind === "figure") return withFigure(scene, index, { at: shifted(scene.figures[index].at, by) });
  if (kind === "aim" || kind === "cone") return withSpray(scene, { toward: shifted(scene.spray.toward, by) });
  if (kind === "width") {
    const [x, y] = heading(scene);
    return withSpray(scene, { width: Math.max(0, (Number.parseFloat(scene.spray.width) || 0) + snap(2 * (by[1] * x - by[0] * y))) });
  }
  const wall = scene.walls[index].map((each, place) => (point === null || point === place ? shifted(each, by) : each));
  return { ...scene, walls: scene.walls.with(index, wall) };
}

/** The way that the spray points, as a pair of length 1. */
export function heading({ at, spray }) {
  const angle = Math.atan2(spray.toward[1] - at[1], spray.toward[0] - at[0]);
  return [Math.cos(angle), Math.sin(angle)];
}

/** A cone over a figure is aimed a little beyond it, so that a finger can tell the handle from the figure. */
export function sprayOver(from, to, width = FIRST_WIDTH) {
  const toward = to.map((length, axis) => +(length + (length - from[axis]) / 8).toFixed(3));
  return { toward, width };
}

export function bandThatReaches(bands, from, to) {
  const distance = Math.hypot(to[0] - from[0], to[1] - from[1]);
  return (bands.find(({ reach }) => distance <= reach) ?? bands.at(-1))?.name;
}

export const withSpray = (scene, change) => ({ ...scene, spray: { ...scene.spray, ...change } });

export function withFigure(scene, index, change) {
  const old = scene.figures[index];
  const figure = { ...old, ...change };
  const target = scene.target === old.name ? figure.name : scene.target;
  const idle = scene.idle?.target === old.name ? { target: figure.name } : scene.idle;
  return { ...scene, target, idle, figures: scene.figures.with(index, figure) };
}

export function withNewFigure(scene, [x, y]) {
  let number = scene.figures.length + 1;
  while (scene.figures.some(({ name }) => name === `Figure ${number}`)) number++;
  return aimed({ ...scene, figures: [...scene.figures, { name: `Figure ${number}`, at: [x, y] }] });
}

export const withNewWall = (scene, [x, y]) => ({ ...scene, walls: [...(scene.walls ?? []), [[x, y - 2], [x, y + 2]]] });

export function without(scene, key) {
  const { kind, index } = parts(key);
  const list = `${kind}s`;
  return aimed({ ...scene, [list]: scene[list].toSpliced(index, 1) });
}

/** A scene with no spray keeps a target, while it has anyone. */
function aimed(scene) {
  const stands = scene.spray || scene.figures.some(({ name }) => name === scene.target);
  return stands ? scene : { ...scene, target: scene.figures[0]?.name };
}

export function exists(scene, key) {
  const { kind, index } = parts(key);
  return ["figure", "wall"].includes(kind) && index < scene[`${kind}s`]?.length;
}

export function everyPoint({ at, figures, walls = [], spray }) {
  return [...(at ? [at] : []), ...figures.map((figure) => figure.at), ...walls.flat(), ...(spray ? [spray.toward] : [])];
}
