/** Brings the page in line with the session. */

import { find } from "../dom.js";
import { Parked } from "../outbox/parked.js";
import { Details } from "./details.js";
import { Grid } from "./grid.js";
import { Panel } from "./panel.js";
import { chainOf } from "./saving.js";
import { Status, say } from "./status.js";
import { Typing } from "./typing.js";

/** @import {Outbox} from "../outbox/outbox.js" */
/** @import {Server} from "./server.js" */
/** @import {Session} from "./session.js" */
/** @import {Message} from "./types.js" */

/** A hidden tab paints nothing. */
const LONGEST_FRAME_MS = 50;

/** Resolves once the next frame is painted. */
export const painted = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_FRAME_MS);
  });

export class Screen {
  grid = new Grid();
  panel = new Panel();
  status = new Status();
  parked = new Parked(find("#parked"), false);
  /** @type {Session | undefined} */
  #session;

  /** @param {Server} server @param {Outbox} outbox */
  constructor(server, outbox) {
    this.outbox = outbox;
    this.details = new Details(server);
    this.typing = new Typing(async (prefix) => {
      const passage = this.#session?.passage;
      if (!passage || passage.blind) return [];
      const found = await server.post("completions", passage.id, { prefix });
      return found.map((/** @type {{target: string}} */ { target }) => target);
    });
  }

  /**
   * Writes come before measuring, so that a key costs one layout.
   * @param {Session} session
   * @param {Iterable<Message>} changed Beside the current message.
   * @param {boolean} follow Whether to scroll to the cursor.
   */
  draw(session, changed, follow) {
    const { message, unit, passage } = session;
    if (passage !== this.#session?.passage) this.grid.show(passage);
    this.#session = session;
    for (const other of new Set([...changed, message])) {
      this.grid.draw(other, this.outbox.parked.has(chainOf(other)));
    }
    this.panel.draw(message, unit);
    this.details.draw(message, unit);
    this.status.drawPlace(session);
    this.notify(session.notice);
    this.grid.place(session, follow);
    if (this.grid.cursor) this.typing.cover(this.grid.cursor);
  }

  /** @param {string} text */
  notify(text) {
    say(find("#notice"), text);
  }

  drawSaving() {
    this.status.drawSaving(this.outbox);
    this.parked.draw(this.outbox);
  }
}
