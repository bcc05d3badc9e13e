/** One screen of a word's lines: their groups, ticks and values, and the cursor. No DOM. */

/**
 * @typedef {object} Served
 * @property {{message: number, token: number, passage: number, document: string, left: string, match: string, right: string}} line
 * @property {number | null} base_revision
 * @property {string} suggested
 * @property {number} confidence
 * @property {number | null} model
 * @property {boolean} doubtful
 * @property {boolean} merge
 */
/** @typedef {Served & {value: string, ticked: boolean, seen: boolean}} Line */
/** @typedef {{suggested: string, lines: Line[]}} Group */
/** @typedef {Line | Group} Row */

/** @param {Row} row */
export const linesOf = (row) => ("lines" in row ? row.lines : [row]);

/** @param {Served} line */
export const placeOf = ({ line }) => `${line.message}.${line.token}`;

export class Sheet {
  /**
   * @param {Served[]} served
   * @param {Line[]} earlier The same lines as the person left them, if they are shown again.
   */
  constructor(served, earlier = []) {
    const before = new Map(earlier.map((line) => [placeOf(line), line]));
    /** @type {Line[]} */
    this.lines = served.map((line) => ({
      ...line,
      value: before.get(placeOf(line))?.value ?? line.suggested,
      ticked: before.get(placeOf(line))?.ticked ?? !line.merge,
      seen: false,
    }));
    const suggestions = [...new Set(served.map((line) => line.suggested))];
    /** @type {Group[]} */
    this.groups = suggestions
      .map((suggested) => ({
        suggested,
        lines: this.lines.filter((line) => line.suggested === suggested),
      }))
      .sort((a, b) => b.lines.length - a.lines.length);
    /** @type {Row[]} */
    this.rows = this.groups.flatMap((group) => [group, ...group.lines]);
    this.cursor = 1;
  }

  get row() {
    return this.rows[this.cursor];
  }

  /** The lines that Enter decides. */
  get chosen() {
    return this.lines.filter((line) => line.seen && line.ticked);
  }

  /** The lines to which the person has given a value of their own. */
  get changed() {
    return this.lines.filter((line) => line.value !== line.suggested);
  }

  /** @param {number} steps */
  move(steps) {
    this.cursor = Math.max(0, Math.min(this.cursor + steps, this.rows.length - 1));
  }

  toggle() {
    const lines = linesOf(this.row);
    const ticked = !lines.every((line) => line.ticked);
    for (const line of lines) line.ticked = ticked;
  }

  /** A line is ticked by getting a value; in a group, an unticked line stays as it is. */
  set(/** @type {(line: Line) => string} */ value) {
    const all = linesOf(this.row);
    const ticked = all.filter((line) => line.ticked);
    for (const line of ticked.length ? ticked : all)
      [line.value, line.ticked] = [value(line), true];
  }

  decisions() {
    return this.chosen.map(({ line, base_revision, value, suggested, confidence, model }) => ({
      message: line.message,
      token: line.token,
      base_revision,
      target: value,
      suggested,
      confidence,
      model,
    }));
  }

  /**
   * What is left after deciding: the lines that were never on screen.
   * @param {Record<number, number>} revisions The new ones, by message.
   */
  rest(revisions) {
    const unseen = this.lines.filter((line) => !line.seen);
    const rebased = unseen.map((line) => ({
      ...line,
      base_revision: revisions[line.line.message] ?? line.base_revision,
    }));
    return new Sheet(rebased, unseen);
  }
}
