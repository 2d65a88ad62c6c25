// Where the names on a map go, so that none lies on another or on a figure. All lengths are pixels.

const LETTER = 7.2; // The width of a letter, near enough.
const WIDE_LETTER = /\p{Script=Han}|\p{Script=Hiragana}|\p{Script=Katakana}|\p{Script=Hangul}/u;
const HEIGHT = 15;
const GAPS = [2, 18, 36, 56];
const WAYS = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];

/**
 * Gives each of `labels`, which have `at`, `radius` and `text`, the `centre` of the nearest free place.
 * Earlier ones choose first, and one with no room is left out. One that is `far` needs a line to its piece.
 */
export function placeLabels(labels, [width, height]) {
  const taken = labels.map(({ at, radius }) => ({ centre: at, half: [radius, radius] }));
  const inSight = ({ centre: [x, y], half }) => x >= half[0] && x <= width - half[0] && y >= half[1] && y <= height - half[1];
  const isFree = (box) => inSight(box) && !taken.some((other) => overlap(box, other));
  const placed = [];
  for (const label of labels) {
    const box = placesFor(label).find(isFree);
    if (!box) continue;
    taken.push(box);
    placed.push({ ...label, centre: box.centre, far: box.far });
  }
  return placed;
}

function placesFor({ at, radius, text }) {
  const letters = [...text].reduce((sum, letter) => sum + (WIDE_LETTER.test(letter) ? 2 : 1), 0);
  const half = [(letters * LETTER) / 2, HEIGHT / 2];
  return GAPS.flatMap((gap) =>
    WAYS.map((way) => {
      const centre = at.map((place, axis) => place + way[axis] * (radius + gap + half[axis]));
      return { centre, half, far: gap > GAPS[0] };
    }),
  );
}

function overlap(one, other) {
  return [0, 1].every((axis) => Math.abs(one.centre[axis] - other.centre[axis]) < one.half[axis] + other.half[axis]);
}
