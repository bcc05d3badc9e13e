/**
 * The one text field. It always has the focus and lies unseen over the cursor's unit, so that a
 * dead key or an input method composes into it from the first stroke.
 */

import { element, find } from "../dom.js";
import { lookupKey } from "./units.js";

const COMPLETIONS = 5;
const PAUSE_MS = 60;

export class Typing {
  input = /** @type {HTMLInputElement} */ (find("#entry"));
  #list = find("#completions");
  active = false;
  /** What the person typed, which choosing a completion covers. */
  #typed = "";
  /** @type {string[]} */
  #candidates = [];
  /** @type {string[]} */
  #fromGold = [];
  /** @type {string[]} */
  #offered = [];
  #chosen = -1;
  #timer = 0;

  /** @param {(prefix: string) => Promise<string[]>} complete Looks a beginning up in the gold. */
  constructor(complete) {
    this.complete = complete;
  }

  get text() {
    return this.input.value;
  }

  /** Without `text`, the field already holds the first letter. @param {string[]} candidates @param {string} [text] */
  begin(candidates, text) {
    this.active = true;
    this.#candidates = candidates;
    if (text !== undefined) this.input.value = text;
    this.input.classList.add("active");
    this.changed();
  }

  end() {
    const { text } = this;
    this.active = false;
    this.input.value = "";
    this.input.classList.remove("active");
    this.#fromGold = [];
    this.changed();
    return text;
  }

  changed() {
    const typed = this.text;
    [this.#typed, this.#chosen] = [typed, -1];
    this.#offer();
    clearTimeout(this.#timer);
    if (typed.length < 2) return;
    this.#timer = setTimeout(async () => {
      const found = await this.complete(typed).catch(() => []);
      // The list must not move under someone who is choosing from it.
      if (typed !== this.#typed || this.#chosen >= 0) return;
      this.#fromGold = found;
      this.#offer();
    }, PAUSE_MS);
  }

  /** Put a completion in the field; one is never taken without being chosen. @param {number} step */
  choose(step) {
    const count = this.#offered.length + 1;
    this.#chosen = ((this.#chosen + 1 + step + count) % count) - 1;
    this.input.value = this.#offered[this.#chosen] ?? this.#typed;
    this.#draw();
  }

  #offer() {
    const key = lookupKey(this.#typed);
    const all = [...new Set([...this.#candidates, ...this.#fromGold])];
    const fitting = all.filter((word) => word !== this.#typed && lookupKey(word).startsWith(key));
    this.#offered = key ? fitting.slice(0, COMPLETIONS) : [];
    this.#draw();
  }

  #draw() {
    const options = this.#offered.map((word, index) => {
      const state = { "aria-selected": String(index === this.#chosen), "data-command": "complete" };
      const attributes = { id: `completion-${index}`, role: "option", "data-value": word };
      return element("li", { ...attributes, ...state }, word);
    });
    this.#list.replaceChildren(...options);
    this.#list.hidden = !options.length;
    this.input.setAttribute("aria-expanded", String(options.length > 0));
    this.input.setAttribute("aria-activedescendant", options[this.#chosen]?.id ?? "");
  }

  /** Lie over a unit's value, which meanwhile makes room for the text. @param {HTMLElement} cell */
  cover(cell) {
    const target = find(".target", cell);
    if (this.active) {
      cell.classList.add("typing");
      target.textContent = this.text;
    }
    const box = target.getBoundingClientRect();
    const sheet = find("#sheet").getBoundingClientRect();
    const [left, top] = [box.left - sheet.left, box.top - sheet.top];
    const size = { width: `${box.width}px`, height: `${box.height}px` };
    Object.assign(this.input.style, { translate: `${left}px ${top}px`, ...size });
    if (this.active) this.#list.style.translate = `${left}px ${top + box.height + 4}px`;
  }
}
