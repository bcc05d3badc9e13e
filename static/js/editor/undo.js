/** The steps that Ctrl+Z walks back through. They are plain data, so that a reload keeps them. */

/** @import {Version} from "./types.js" */
/** @typedef {{passage: number, message: number, original: string, token: number, before: Version, after: Version}} Step */

const KEPT_UNITS = 8000;

export class UndoStack {
  /** @param {{done?: Step[], undone?: Step[]}} [saved] */
  constructor({ done = [], undone = [] } = {}) {
    this.done = done;
    this.undone = undone;
  }

  /** @param {Step} step */
  record(step) {
    this.done.push(step);
    this.undone = [];
    let size = this.done.reduce((sum, { after }) => sum + after.units.length, 0);
    while (size > KEPT_UNITS && this.done.length > 1)
      size -= this.done.shift()?.after.units.length ?? 0;
  }

  /**
   * The next step back (-1) or forward (1): the state that it expects and the one that it brings.
   * `take` moves past it; `drop` forgets it.
   * @param {number} direction
   */
  next(direction) {
    const [from, to] = direction < 0 ? [this.done, this.undone] : [this.undone, this.done];
    const step = from.at(-1);
    if (!step) return undefined;
    const [expected, wanted] =
      direction < 0 ? [step.after, step.before] : [step.before, step.after];
    const drop = () => from.pop();
    return { step, expected, wanted, drop, take: () => drop() && to.push(step) };
  }
}
