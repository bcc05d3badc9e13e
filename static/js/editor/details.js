/** The lower part of the side panel: gold examples, comments, history and guidelines. */

import { element, find } from "../dom.js";
import { sourceOf, wording } from "./units.js";

/** @import {Server} from "./server.js" */
/** @import {Comment, Message, Unit, Version} from "./types.js" */
/** @typedef {Version & {author: string, capacity: string, created: string}} PastVersion */
/** @typedef {Record<"before" | "source" | "after" | "target", string> & Record<"passage" | "message" | "token", number>} Example */

/** Someone who is moving quickly is not reading the panel, and should not wait for it. */
const REST_MS = 180;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Details {
  tab = "examples";
  /** The history on show, newest first. @type {PastVersion[]} */
  history = [];
  #drawn = "";
  #timer = 0;

  /** @param {Server} server */
  constructor(server) {
    this.server = server;
  }

  /** @param {string} tab */
  open(tab) {
    this.tab = tab;
    for (const button of document.querySelectorAll("#details nav button")) {
      const name = button.getAttribute("data-command");
      button.setAttribute("aria-pressed", String(name === tab));
      find(`#${name}`).hidden = name !== tab;
    }
  }

  /** The open questions, if this person curates. @param {Message} message */
  answerable({ comments }) {
    if (!("curates" in this.server.data)) return [];
    const answered = new Set(comments.map(({ answers }) => answers));
    return comments.filter(({ id, kind }) => id && kind === "question" && !answered.has(id));
  }

  /** @param {Message} message @param {Unit} unit */
  draw(message, unit) {
    /** @type {Record<string, unknown>} */
    const subject = { examples: [unit.start, unit.end], history: message.revision };
    const look = JSON.stringify([this.tab, message.id, subject[this.tab], message.comments.length]);
    if (look === this.#drawn) return;
    this.#drawn = look;
    clearTimeout(this.#timer);
    const count = find("#comment-count");
    if (count.textContent !== `${message.comments.length || ""}`) {
      count.textContent = `${message.comments.length || ""}`;
    }
    if (this.tab === "comments")
      find("#thread").replaceChildren(...thread(message, this.answerable(message)));
    if (this.tab === "examples")
      this.#later("No other gold has this spelling yet.", () => this.#examples(message, unit));
    if (this.tab === "history")
      this.#later("Nothing has been saved here yet.", () => this.#history(message));
  }

  /** @param {string} empty @param {() => Promise<HTMLElement[]>} load */
  #later(empty, load) {
    const [box, look] = [find(`#${this.tab}`), this.#drawn];
    box.replaceChildren();
    this.#timer = setTimeout(async () => {
      const rows = await load().catch(() => [hint("The server does not answer.")]);
      if (look === this.#drawn) box.replaceChildren(...(rows.length ? rows : [hint(empty)]));
    }, REST_MS);
  }

  /** @param {Message} message @param {Unit} unit */
  async #examples(message, { start, end }) {
    if (message.blind) return [hint("This passage comes without examples.")];
    /** @type {Example[]} */
    const examples = await this.server.get("examples", message.id, { start, end });
    return examples.flatMap(
      ({ passage, token, before, source, after, target, ...example }, index) => {
        const href = this.server.url("link", passage, { message: example.message, token });
        const line = [`${before} `, element("mark", {}, source), ` ${after}`];
        const link = element("a", { class: "example text", href, target: "_blank" }, ...line);
        const heading = element("h3", { class: "text" }, target || "∅");
        return examples[index - 1]?.target === target ? [link] : [heading, link];
      },
    );
  }

  /** @param {Message} message */
  async #history(message) {
    const look = this.#drawn;
    /** @type {PastVersion[]} */
    const history = await this.server.get("history", message.id);
    if (look === this.#drawn) this.history = history;
    return history.map(({ author, capacity, created, state, units }, index) => {
      const who =
        capacity === "import"
          ? "imported"
          : (message.capacity === "curator" ? "" : author) || capacity;
      const command = { "data-command": "restore", "data-value": String(index) };
      const restore = element("button", { type: "button", class: "small", ...command }, "Restore");
      const byline = hint(`${who} · ${WHEN.format(new Date(created))} · ${state}`);
      const text = element("p", { class: "text" }, wording(units));
      return element("article", {}, element("header", {}, byline, index ? restore : ""), text);
    });
  }
}

/** @param {string} text */
const hint = (text) => element("p", { class: "hint" }, text);

/** @param {Message} message @param {Comment[]} answerable */
function thread(message, answerable) {
  const comments = message.comments.map((comment) => {
    const { id, author, kind, token, text, created } = comment;
    const word =
      token === null ? "" : ` on “${sourceOf(message, { start: token, end: token + 1 })}”`;
    const byline = hint(
      `${author ? `${author} · ` : ""}${kind}${word} · ${WHEN.format(new Date(created))}`,
    );
    const command = { "data-command": "answer", "data-value": String(id) };
    const answer = element("button", { type: "button", class: "small", ...command }, "Answer");
    const header = element("header", {}, byline, answerable.includes(comment) ? answer : "");
    return element("article", {}, header, element("p", { class: "comment" }, text));
  });
  return comments.length ? comments : [hint("Nobody has commented on this message.")];
}
