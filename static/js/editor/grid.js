/** Draws the passage as interlinear text, and keeps the cursor in view. */

import { element, find } from "../dom.js";
import { doubtOf } from "./doubts.js";
import { changedRuns } from "./letters.js";
import { isProtected, shownValue, sourceOf, wording } from "./units.js";

/** @import {Session} from "./session.js" */
/** @import {Line, Message, Passage, Place, Unit} from "./types.js" */
/** @typedef {{node: HTMLElement, units: HTMLElement, meta: HTMLElement, drawn: string[], badges: string}} Row */

/** The current message rests at this share of the height, so that the eye need not follow it. */
const REST = 0.3;
const MARGIN = 24;

export class Grid {
  scroller = find("#text");
  sheet = find("#messages");
  /** @type {Map<Message, Row>} */
  #rows = new Map();
  /** @type {HTMLElement | undefined} */
  cursor;
  /** @type {Row | undefined} */
  #current;

  /** @param {Passage} passage */
  show(passage) {
    this.#rows.clear();
    this.sheet.classList.toggle(
      "attributed",
      passage.messages.some((m) => m.speaker || m.time),
    );
    const rows = passage.messages.map((m) => (m.tokens.length ? this.#row(m) : plainLine(m)));
    const beside = (/** @type {Line[]} */ lines, /** @type {string} */ command) =>
      lines.map((line) => plainLine(line, { "data-command": command }));
    this.sheet.replaceChildren(
      ...beside(passage.before, "pageUp"),
      ...rows,
      ...beside(passage.after, "pageDown"),
    );
  }

  /** @param {Message} message */
  #row(message) {
    const units = element("div", { class: "units", dir: directionOf(message.text) });
    const meta = element("div", { class: "badges" });
    const note = message.note ? [element("p", { class: "note" }, message.note)] : [];
    const node = element(
      "div",
      { class: "message", "data-id": String(message.id) },
      who(message),
      element("div", {}, ...note, units),
      meta,
    );
    this.#rows.set(message, { node, units, meta, drawn: [], badges: "" });
    this.draw(message);
    return node;
  }

  /** Touches only the units that look different now. @param {Message} message */
  draw(message, parked = false) {
    const row = this.#rows.get(message);
    if (!row) return;
    message.units.forEach((unit, index) => {
      const classes = classesOf(message, unit);
      const look = JSON.stringify([unit.start, unit.end, shownValue(message, unit), classes]);
      if (row.drawn[index] === look) return;
      const [old, cell] = [row.units.children[index], unitCell(message, unit, classes)];
      if (old) old.replaceWith(cell);
      else row.units.append(cell);
      row.drawn[index] = look;
    });
    while (row.units.children.length > message.units.length) row.units.lastChild?.remove();
    row.drawn.length = message.units.length;
    const badges = badgesOf(message, parked);
    if (row.badges === JSON.stringify(badges)) return;
    row.badges = JSON.stringify(badges);
    row.node.dataset.state = message.state;
    row.meta.replaceChildren(
      ...badges.map(([text, kind]) => element("span", { class: kind }, text)),
    );
  }

  /** The cell under the cursor was used for typing, and must be drawn anew. @param {Message} message */
  forget(message) {
    this.#rows.get(message)?.drawn.fill("", ...this.#cursorRange());
  }

  /** @returns {[number, number]} */
  #cursorRange() {
    const index = [...(this.cursor?.parentNode?.children ?? [])].indexOf(this.cursor ?? this.sheet);
    return [index, index + 1];
  }

  /** @param {Session} session @param {boolean} follow Whether to scroll to the cursor. */
  place({ message, index }, follow) {
    const row = this.#rows.get(message);
    if (!row) return;
    const cell = /** @type {HTMLElement} */ (row.units.children[index]);
    const arrived = row !== this.#current;
    if (arrived) this.#current?.node.classList.remove("current");
    if (cell !== this.cursor) this.cursor?.classList.remove("cursor");
    row.node.classList.add("current");
    cell.classList.add("cursor");
    [this.#current, this.cursor] = [row, cell];
    if (follow) this.#reveal(row.node, cell, arrived);
    this.noteSeen(message);
  }

  /** @param {HTMLElement} message @param {HTMLElement} cell @param {boolean} arrived */
  #reveal(message, cell, arrived) {
    const view = this.scroller.getBoundingClientRect();
    if (arrived) {
      const { top, height } = message.getBoundingClientRect();
      const rest = Math.max(MARGIN, Math.min(REST * view.height, view.height - height - MARGIN));
      this.scroller.scrollTop += top - view.top - rest;
    }
    const { top, bottom } = cell.getBoundingClientRect();
    if (top < view.top || bottom > view.bottom) this.scroller.scrollTop += top - view.top - MARGIN;
  }

  /** Note which of the message's units are in view. @param {Message} message */
  noteSeen(message) {
    const cells = this.#rows.get(message)?.units.children;
    if (!cells || message.units.every((unit) => message.seen.has(unit.start))) return;
    const view = this.scroller.getBoundingClientRect();
    message.units.forEach((unit, index) => {
      if (message.seen.has(unit.start)) return;
      const { top, bottom } = cells[index].getBoundingClientRect();
      const inView = top >= view.top - 1 && bottom <= view.bottom + 1;
      // A unit may be taller than the window.
      if (inView || cells[index] === this.cursor) message.seen.add(unit.start);
    });
  }

  /** @param {Element} target @returns {Place | undefined} */
  placeOf(target) {
    const message = target.closest(".message")?.getAttribute("data-id");
    const token = target.closest(".unit")?.getAttribute("data-token");
    return message
      ? { message: Number(message), token: token ? Number(token) : undefined }
      : undefined;
  }
}

/** `dir="auto"` would skip the units, which isolate their text. @param {string} text */
function directionOf(text) {
  const letter = /\p{L}/u.exec(text)?.[0] ?? "";
  return /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u.test(letter) ? "rtl" : "ltr";
}

/** @param {Message} message @param {Unit} unit */
function classesOf(message, unit) {
  const doubt = doubtOf(message, unit);
  const unchanged = shownValue(message, unit) === sourceOf(message, unit);
  const states = {
    unit: true,
    doubt: doubt !== "" && doubt !== "blind",
    blank: doubt === "blind",
    disputed: doubt === "dispute",
    decided: unit.target !== null,
    unchanged,
    protected: unchanged && isProtected(message, unit),
    merged: unit.end - unit.start > 1,
    proposed: unit.proposed,
  };
  return Object.entries(states).flatMap(([name, on]) => (on ? [name] : []));
}

/** @param {Message} message @param {Unit} unit @param {string[]} classes */
function unitCell(message, unit, classes) {
  const source = sourceOf(message, unit);
  const target = classes.includes("disputed")
    ? answersSideBySide(message, unit)
    : marked(source, shownValue(message, unit));
  return element(
    "span",
    { class: classes.join(" "), "data-token": String(unit.start) },
    element("span", { class: "source" }, source),
    element("span", { class: "target" }, ...target),
  );
}

/** @param {string} source @param {string} target */
export function marked(source, target) {
  const runs = changedRuns(source, target).filter((run) => run.text);
  return runs.map(({ text, changed }) => (changed ? element("b", {}, text) : text));
}

/** @param {Message} message @param {Unit} unit */
function answersSideBySide(message, unit) {
  const dispute = message.disputes.find(({ start }) => start === unit.start);
  return (dispute?.alternatives ?? []).map((answer, index) =>
    element("span", { class: "answer" }, element("kbd", {}, `${index + 1}`), wording(answer)),
  );
}

/** @param {Message} message @param {boolean} parked @returns {[string, string][]} */
function badgesOf(message, parked) {
  const language = message.language || message.source_language;
  const comments = message.comments.length;
  /** @type {[unknown, string, string][]} */
  const all = [
    [parked, "not saved", "badge error"],
    [message.state === "finished" && !parked, "done", "finished"],
    [message.state === "excluded", "excluded", "badge"],
    [message.reopened, "reopened", "badge warning"],
    [language, language, "badge"],
    [comments, comments === 1 ? "1 comment" : `${comments} comments`, "badge"],
  ];
  return all.filter(([shown]) => shown).map(([, text, kind]) => [text, kind]);
}

/** @param {Line} line */
function who({ speaker, time }) {
  const clock = /T(\d\d:\d\d)/.exec(time)?.[1] ?? time;
  const when = time ? [element("time", { title: time.replace("T", " ") }, clock)] : [];
  return element("div", { class: "who" }, element("bdi", { title: speaker }, speaker), ...when);
}

/** A line that takes no units, or belongs to a neighbouring passage. @param {Line} line */
function plainLine(line, attributes = {}) {
  const text = element("p", { class: "text", dir: "auto" }, line.text);
  return element("div", { class: "line", ...attributes }, who(line), text);
}
