// Following a pointer along an element, on a page that a finger also scrolls.

const SLACK = 8; // Pixels that a finger may stray in a tap.

/**
 * Calls `at` with how far along `element` the pointer is, from 0 to 1.
 * A finger counts once it moves sideways, or lifts in a tap. The element needs `touch-action: pan-y`,
 * so that the browser takes an upright stroke for scrolling, and cancels the pointer.
 */
export function followSideways(element, at) {
  let press = null;

  function report({ clientX }) {
    const { left, width } = element.getBoundingClientRect();
    at(Math.min(Math.max((clientX - left) / width, 0), 1));
  }

  const strayed = (event) => [Math.abs(event.clientX - press.x), Math.abs(event.clientY - press.y)];

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    press = { x: event.clientX, y: event.clientY, following: event.pointerType === "mouse" };
    if (press.following) report(event);
  });

  element.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    const [across, down] = strayed(event);
    press.following ||= across > SLACK && across > 2 * down;
    if (press.following) report(event);
  });

  element.addEventListener("pointerup", (event) => {
    if (press && Math.max(...strayed(event)) <= SLACK) report(event);
    press = null;
  });

  element.addEventListener("pointercancel", () => {
    press = null;
  });
}
