// Which part of the table a map shows. The table's y runs up, and the screen's runs down.

const MARGIN = 48;
const FURTHEST = 0.01;
const NEAREST = 200;
const LEAST_SPAN = 8;

export class Camera {
  centre = [0, 0];
  scale = 20; // Pixels to a unit of length.
  size = [0, 0];

  toScreen([x, y]) {
    const [width, height] = this.size;
    return [width / 2 + (x - this.centre[0]) * this.scale, height / 2 - (y - this.centre[1]) * this.scale];
  }

  toTable([x, y]) {
    const [width, height] = this.size;
    return [this.centre[0] + (x - width / 2) / this.scale, this.centre[1] - (y - height / 2) / this.scale];
  }

  zoom(times) {
    this.scale = Math.min(Math.max(this.scale * times, FURTHEST), NEAREST);
  }

  /** Moves the table so that `point` lies under the screen's `place`. */
  hold(point, place) {
    const under = this.toTable(place);
    this.centre = this.centre.map((length, axis) => length + point[axis] - under[axis]);
  }

  fit(points) {
    if (points.length === 0) return;
    const scales = [0, 1].map((axis) => {
      const lengths = points.map((point) => point[axis]);
      const [least, most] = [Math.min(...lengths), Math.max(...lengths)];
      const room = this.size[axis] - 2 * Math.min(MARGIN, this.size[axis] / 9);
      this.centre[axis] = (least + most) / 2;
      return Math.max(room, 1) / Math.max(most - least, LEAST_SPAN);
    });
    this.scale = Math.min(...scales);
    this.zoom(1);
  }
}
