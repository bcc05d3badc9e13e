/** Ties the parts together: an edit is applied, drawn, remembered for undo, and sent. */

import { CONFLICT, Outbox } from "../outbox/outbox.js";
import { send } from "../outbox/sending.js";
import { keepsake, outboxStore } from "../outbox/storage.js";
import { Attention } from "./attention.js";
import { Feed, taught } from "./feed.js";
import { adopt } from "./passages.js";
import { chainOf, Saving } from "./saving.js";
import { painted, Screen } from "./screen.js";
import { Session } from "./session.js";
import { Travel } from "./travel.js";
import { UndoStack } from "./undo.js";
import { proposalFor, sameWork, versionOf } from "./units.js";

/** @import {Entry} from "../outbox/outbox.js" */
/** @import {Server} from "./server.js" */
/** @import {Message, Passage, Place, Version} from "./types.js" */

export class Editor {
  attention = new Attention(() => performance.now());
  /** @type {Session | undefined} */
  session;
  /** The messages to draw anew. @type {Set<Message>} */
  #changed = new Set();
  /** By request, the spellings to ask about once it is saved. @type {Map<string, string[]>} */
  #lessons = new Map();
  #undoing = false;
  #parked = 0;

  /** @param {Server} server @param {string} account Names this person's data in the browser. */
  constructor(server, account) {
    this.server = server;
    this.outbox = new Outbox(outboxStore(account), send, {
      acknowledged: (entry, answer) => this.#acknowledged(entry, answer),
      changed: () => this.#outboxChanged(),
      idle: painted,
    });
    this.saving = new Saving(this.outbox, server);
    this.feed = new Feed(server, this.saving, {
      mayChange: (message, news) =>
        !this.#typingIn(message) && this.attention.mayChange(message, news),
      mayOffer: (message, proposal) => this.attention.mayOffer(message, proposal),
      updated: (changed) => this.#updated(changed),
    });
    this.screen = new Screen(server, this.outbox);
    this.travel = new Travel(this);
    const [owner, redaction] = [
      `${account}-${server.url("passage")}`,
      Number(server.data.redaction),
    ];
    this.keptSteps = keepsake("sessionStorage", `undo-${owner}`, redaction);
    this.keptTyping = keepsake("localStorage", `typing-${owner}`, redaction);
    this.steps = new UndoStack(this.keptSteps.read());
  }

  /** @param {Message} message */
  #typingIn(message) {
    return this.screen.typing.active && message === this.session?.message;
  }

  /** @param {Passage} passage @param {Place} [place] */
  enter(passage, place) {
    this.feed.enter(passage);
    const listener = { edited: this.#edited.bind(this), left: this.travel.leave.bind(this.travel) };
    this.session = new Session(passage, listener, place);
    this.#changed = new Set(this.outbox.parked.size ? passage.messages : []);
    this.draw(true);
    return this.session;
  }

  /** @param {boolean} follow Whether to scroll to the cursor. */
  draw(follow) {
    const { session } = this;
    if (!session) return;
    const { message, unit } = session;
    this.attention.rest(message, unit.start);
    this.screen.draw(session, this.#changed, follow);
    this.#changed.clear();
    this.travel.noteAddress();
    if (unit.end - unit.start > 1 && !proposalFor(message, unit)) {
      this.feed.suggestForMerged(message, unit);
    }
  }

  /** @param {Message} message @param {Version} before @param {number} token @param {boolean} restores */
  #edited(message, before, token, restores) {
    const passage = /** @type {Passage} */ (this.feed.current);
    const step = {
      passage: passage.id,
      message: message.id,
      original: message.text,
      token,
      before,
      after: versionOf(message),
    };
    if (!this.#undoing) this.steps.record(step);
    this.saving.save(passage, message, restores);
    this.#lessons.set(this.outbox.last(chainOf(message))?.id ?? "", taught(message, before.units));
    this.#changed.add(message);
  }

  /** @param {Entry} entry @param {any} answer */
  #acknowledged(entry, { revision, model }) {
    if (revision === undefined) return;
    this.saving.acknowledged(entry, revision);
    for (const passage of this.feed.passages) {
      const message = passage.messages.find((other) => chainOf(other) === entry.chain);
      if (!message) continue;
      // A request that an earlier page left behind may have been overtaken since.
      if (revision < (message.revision ?? 0)) this.feed.refresh(passage);
      message.revision = revision;
    }
    const words = this.#lessons.get(entry.id);
    this.#lessons.delete(entry.id);
    if (words?.length) this.feed.learn(words);
    // While saves of the passage before are under way, that one would be handed out again.
    if (words && entry.passage === this.feed.current?.id) this.feed.prefetch();
    this.feed.noticeModel(model);
    if (this.session) this.screen.details.draw(this.session.message, this.session.unit);
  }

  #outboxChanged() {
    this.screen.drawSaving();
    if (this.outbox.parked.size !== this.#parked) {
      this.#parked = this.outbox.parked.size;
      this.#updated([]);
    }
    this.travel.resume();
  }

  /** @param {Message[]} changed Those whose units were replaced. */
  #updated(changed) {
    const { session } = this;
    if (!session) return;
    for (const message of session.messages) this.#changed.add(message);
    const here = changed.includes(session.message);
    if (here) session.go({ token: this.travel.pinned ? session.token : undefined });
    this.draw(here);
  }

  /** Let the saved state stand. @param {string} chain */
  giveUp(chain) {
    const [failure, mine] = [this.outbox.parked.get(chain), this.outbox.last(chain)];
    const passage = this.feed.passages.find(({ id }) => id === mine?.passage);
    const message = passage?.messages.find((other) => chainOf(other) === chain);
    if (message && failure?.status === CONFLICT) adopt(message, failure.details);
    this.outbox.resolve(chain);
    if (passage && failure?.status !== CONFLICT)
      this.travel.to(passage.id, { message: mine?.message });
  }

  /** @param {number} direction Back is -1. */
  async undo(direction) {
    const next = this.steps.next(direction);
    const name = direction < 0 ? "undo" : "redo";
    if (!next) return this.tell(`There is nothing to ${name}.`);
    const { step, expected, wanted } = next;
    const place = { message: step.message, token: step.token };
    if (step.passage === this.session?.passage.id) this.session.go(place);
    else if (!(await this.travel.to(step.passage, place))) return;
    const session = /** @type {Session} */ (this.session);
    const { id, text } = session.message;
    if (id !== step.message || text !== step.original || !sameWork(session.message, expected)) {
      next.drop();
      return this.tell(`This message was changed elsewhere since, so there is no ${name} here.`);
    }
    next.take();
    this.#undoing = true;
    session.restore(wanted);
    this.#undoing = false;
    this.draw(true);
  }

  /** @param {string} notice */
  tell(notice) {
    if (this.session) this.session.notice = notice;
    this.screen.notify(notice);
  }
}
