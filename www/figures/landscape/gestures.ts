import { least, mean, tickStep } from "d3-array";
import { clamp } from "../../kit/axes.ts";
import { pointerAt } from "../../kit/canvas.ts";
import { holds, type Point, panned, pointAt, rounded, zoomed } from "../../state/landscape/frame.ts";
import type { Scene } from "../../state/landscape/scene.ts";
import { pixelOf } from "./marks.ts";

/** How near to a start, in pixels, a press takes hold of it. */
const GRIP = 16;
export const ZOOM_STEP = 1.5;

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export const KEYS_HELP =
  "Arrow keys move the start, and with Shift the map. Plus and minus zoom, and 0 resets. L goes to the next landmark. " +
  "Enter adds a path, N chooses the next, Delete removes it, and Space plays the race.";

/** Turns pointers, the wheel and keys on a map into changes of its scene. */
export class Gestures {
  readonly #scene: Scene;
  readonly #pointers = new Map<number, Point>();
  #mode: "start" | "view" = "start";
  /** From the pointer to the start that it holds. */
  #grip: Point = [0, 0];
  /** Takes back what a first finger did, if a second follows it. */
  #undo?: () => void;
  #landmark = -1;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  #pointOf([x, y]: Point): Point {
    const side = this.#scene.pixels.value;
    return pointAt(this.#scene.view.value, [clamp(x / side, 0, 1), clamp(y / side, 0, 1)]);
  }

  down(event: PointerEvent, pans: boolean): void {
    if (event.button > 1) return;
    const scene = this.#scene;
    const pixel = pointerAt(event);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixel);
    if (this.#pointers.size > 1) this.#undo?.();
    this.#undo = undefined;
    this.#mode = this.#pointers.size > 1 || pans || event.shiftKey || event.button === 1 ? "view" : "start";
    if (this.#mode === "view") return;

    const [paths, path] = [scene.paths.value, scene.path.value];
    const start = path?.start.value;
    this.#undo = (): void => {
      scene.paths.value = paths;
      if (path && start) path.start.value = start;
    };
    const offsets = paths.map((other) => {
      const [x, y] = pixelOf(scene, other.start.value);
      return { other, offset: [x - pixel[0], y - pixel[1]] as const };
    });
    const near = least(offsets, ({ other, offset }) => Math.hypot(...offset) - Number(other === path));
    if (near && Math.hypot(...near.offset) <= GRIP) {
      scene.chosen.chosen.value = near.other.slot;
      this.#grip = near.offset;
    } else {
      this.#grip = [0, 0];
      scene.point(this.#pointOf(pixel));
    }
  }

  move(event: PointerEvent): void {
    const scene = this.#scene;
    const pixel = pointerAt(event);
    if (!this.#pointers.has(event.pointerId)) {
      scene.hover.value = rounded(scene.view.value, this.#pointOf(pixel));
      return;
    }
    const before = this.#span();
    this.#pointers.set(event.pointerId, pixel);
    if (this.#mode === "start") {
      scene.point(this.#pointOf([pixel[0] + this.#grip[0], pixel[1] + this.#grip[1]]));
      return;
    }
    const [{ centre, spread }, side] = [this.#span(), scene.pixels.value];
    const view = zoomed(
      scene.view.value,
      before.spread && spread ? spread / before.spread : 1,
      this.#pointOf(before.centre),
    );
    scene.chosen.view.value = panned(view, [
      (before.centre[0] - centre[0]) / side,
      (centre[1] - before.centre[1]) / side,
    ]);
  }

  up(event: PointerEvent): void {
    this.#pointers.delete(event.pointerId);
  }

  /** A plain wheel scrolls the page until the map has the focus. A trackpad's pinch comes with Ctrl. */
  wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !(event.currentTarget as Element).matches(":focus")) return;
    event.preventDefault();
    const turn = clamp(event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1), -150, 150);
    const { chosen, view } = this.#scene;
    chosen.view.value = zoomed(view.value, Math.exp(-turn / 500), this.#pointOf(pointerAt(event)));
  }

  /** Returns whether the key meant anything. A `fixed` map has one path and one view. */
  key(event: KeyboardEvent, fixed: boolean): boolean {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const scene = this.#scene;
    const [arrow, view, paths, { chosen }] = [ARROWS[event.key], scene.view.value, scene.paths.value, scene];
    const zoom = (factor: number) => (): void => {
      chosen.view.value = zoomed(view, factor, holds(view, scene.cursor) ? scene.cursor : undefined);
    };
    const actions: Record<string, () => unknown> = {
      "+": zoom(ZOOM_STEP),
      "=": zoom(ZOOM_STEP),
      "-": zoom(1 / ZOOM_STEP),
      0: () => (chosen.view.value = null),
      l: () => this.#nextLandmark(),
      n: () =>
        (chosen.chosen.value =
          (paths.find(({ slot }) => slot > (scene.path.value?.slot ?? 0)) ?? paths[0])?.slot ?? 0),
      enter: () => scene.addPath(),
      delete: () => scene.removePath(scene.path.value),
      backspace: () => scene.removePath(scene.path.value),
      " ": () => scene.race.toggle(),
    };
    const action = fixed ? undefined : actions[event.key.toLowerCase()];
    if (arrow && event.shiftKey && !fixed) chosen.view.value = panned(view, [arrow[0] / 10, arrow[1] / 10]);
    else if (arrow) this.#nudge(arrow, fixed);
    else if (action) action();
    else return false;
    event.preventDefault();
    return true;
  }

  #nudge(arrow: Point, fixed: boolean): void {
    const scene = this.#scene;
    const [view, [x, y]] = [scene.view.value, scene.path.value?.start.value ?? scene.cursor];
    const step = tickStep(0, 2 * view.radius, 64);
    const start = rounded(view, [x + arrow[0] * step, y + arrow[1] * step]);
    if (!fixed || holds(view, start)) this.#goTo(start);
  }

  #nextLandmark(): void {
    const landmarks = this.#scene.landmarks.value ?? [];
    const landmark = landmarks[++this.#landmark % landmarks.length];
    if (landmark) this.#goTo([landmark.x, landmark.y]);
  }

  /** The view follows a start that leaves it. */
  #goTo(start: Point): void {
    const scene = this.#scene;
    const { x, y, radius } = scene.view.value;
    const follow = (centre: number, to: number): number =>
      Math.abs(to - centre) > radius ? to - Math.sign(to - centre) * 0.8 * radius : centre;
    scene.moveStart(start);
    if (!holds(scene.view.value, start))
      scene.chosen.view.value = { x: follow(x, start[0]), y: follow(y, start[1]), radius };
  }

  /** The middle of the pointers that are down, and how far apart the first two are. */
  #span(): { centre: Point; spread: number } {
    const all = [...this.#pointers.values()];
    const [a, b = a] = all as [Point, Point?];
    return {
      centre: [mean(all, ([x]) => x) ?? 0, mean(all, ([, y]) => y) ?? 0],
      spread: Math.hypot(a[0] - b[0], a[1] - b[1]),
    };
  }
}
