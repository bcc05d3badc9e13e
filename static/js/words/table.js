/** Draws a sheet of lines, and notes which of them come on screen. */

import { element, find } from "../dom.js";
import { linesOf } from "./sheet.js";

/** @import {Group, Line, Row, Sheet} from "./sheet.js" */

/** A line that the window's edge cuts further than this has not been read. */
const IN_VIEW = 0.8;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} target */
export const shown = (target) =>
  element("span", { class: target ? "text" : "muted" }, target || "empty");

export class Table {
  /** @type {Map<Row, HTMLElement>} */
  #rows = new Map();
  /** @type {IntersectionObserver | undefined} */
  #observer;

  /**
   * @param {HTMLElement} table
   * @param {string} passageUrl With 0 for the passage's id.
   * @param {{click: (index: number, target: Element) => void, seen: () => void}} on
   */
  constructor(table, passageUrl, on) {
    this.table = table;
    this.passageUrl = passageUrl;
    this.on = on;
  }

  /** @param {Sheet} sheet */
  build(sheet) {
    this.#observer?.disconnect();
    this.#rows = new Map(
      sheet.rows.map((row) => [row, "lines" in row ? this.#heading(row) : this.#line(row)]),
    );
    this.table.replaceChildren(element("tbody", {}, ...this.#rows.values()));
    const rows = new Map([...this.#rows].map(([row, node]) => [node, row]));
    this.#observer = new IntersectionObserver(
      (entries) => {
        for (const { target, intersectionRatio } of entries) {
          const row = rows.get(/** @type {HTMLElement} */ (target));
          if (row && "seen" in row && intersectionRatio >= IN_VIEW) row.seen = true;
        }
        this.on.seen();
      },
      { threshold: IN_VIEW },
    );
    for (const [index, node] of [...this.#rows.values()].entries()) {
      this.#observer.observe(node);
      node.addEventListener("click", ({ target }) => {
        if (target instanceof Element && !target.closest("a")) this.on.click(index, target);
      });
    }
  }

  /** @param {Sheet} sheet @param {string} typed What is being typed for the cursor's row. */
  update(sheet, typed) {
    for (const [row, node] of this.#rows) {
      const ticks = linesOf(row).map((line) => line.ticked);
      const box = /** @type {HTMLInputElement} */ (find("input", node));
      box.checked = ticks.every(Boolean);
      box.indeterminate = !box.checked && ticks.some(Boolean);
      node.classList.toggle("cursor", row === sheet.row);
      if ("lines" in row) continue;
      const reached = row === sheet.row || (row.ticked && linesOf(sheet.row).includes(row));
      const value = typed && reached ? typed : row.value;
      node.classList.toggle("unticked", !row.ticked);
      node.classList.toggle("changed", value !== row.suggested);
      find(".value", node).replaceChildren(shown(value));
    }
  }

  /** @param {Sheet} sheet */
  reveal(sheet) {
    this.#rows.get(sheet.row)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Group} group */
  #heading({ suggested, lines }) {
    const count = element("span", { class: "muted" }, counted(lines.length, "line"));
    return element(
      "tr",
      { class: "group" },
      tick(`All lines suggested as ${suggested || "empty"}`),
      element("th", { colspan: "5", scope: "rowgroup" }, shown(suggested), " ", count),
    );
  }

  /** Where the editor shows the line. @param {Line["line"]} line */
  address({ passage, message, token }) {
    return `${this.passageUrl.replace(/\/0\/$/, `/${passage}/`)}?message=${message}&token=${token}`;
  }

  /** @param {Line} row */
  #line({ line, merge, doubtful, confidence }) {
    const href = this.address(line);
    const title = `Open in the editor: ${line.document}`;
    const note = merge ? "merge?" : doubtful ? `? ${Math.floor(confidence * 100)}\u202f%` : "";
    const why = merge
      ? "The model would merge it: open it in the editor"
      : "The suggestion is unsure";
    const badge = element("span", { class: "badge warning", title: why }, note);
    return element(
      "tr",
      { class: "line" },
      tick(`${line.left} ${line.match} ${line.right}`),
      context("before", line.left),
      element(
        "td",
        { class: "match" },
        element("a", { class: "text", href, title, tabindex: "-1" }, line.match),
      ),
      context("after", line.right),
      element("td", { class: "value" }),
      element("td", { class: "note" }, note && badge),
    );
  }
}

/** @param {string} label */
function tick(label) {
  const box = element("input", { type: "checkbox", "aria-label": label, tabindex: "-1" });
  return element("td", { class: "tick" }, box);
}

/** @param {string} side @param {string} text */
function context(side, text) {
  return element(
    "td",
    { class: side },
    element("div", {}, element("span", { class: "text" }, text)),
  );
}
