/** The review screen: connects keys and clicks to the session, and redraws. */

import { ApiError } from "../api.js";
import { element, find } from "../dom.js";
import { tidied } from "../editor/units.js";
import { store, tried } from "../outbox/leftovers.js";
import { commandOf } from "./keys.js";
import { showControls, showKeys, showReadings } from "./panel.js";
import { Session } from "./session.js";
import { counted, shown, Table } from "./table.js";

/** Nobody has read a screen of lines in less: such an Enter was meant for the screen before. */
const GLANCE_MS = 400;
/** A longer pause counts as this long. */
const IDLE_MS = 30000;

const session = new Session(JSON.parse(find("#settings").textContent ?? ""), store);
const field = /** @type {HTMLInputElement} */ (find("#value"));
const table = new Table(find("#lines"), session.settings.passage, { click, seen: draw });
let drawn = session.sheet;
let busy = false;
let [appeared, acted, activeMs] = [0, 0, 0];

function draw() {
  if (drawn !== session.sheet) {
    drawn = session.sheet;
    table.build(drawn);
    showReadings(session, run);
    appeared = acted = performance.now();
  }
  table.update(drawn, field.value);
  showControls(session, busy);
}

function focus() {
  (session.over ? find("#end-next") : field).focus({ preventScroll: true });
}

/** @param {unknown} error */
function explain(error) {
  if (!(error instanceof ApiError) || error.status >= 500) {
    return "The server does not answer. What is on screen is kept: press Enter in a moment.";
  }
  if (error.status === 409) return `${error.message} Nothing was saved. These are the lines now.`;
  if (error.status === 401) return "You are signed out. Sign in in another tab, then try again.";
  return error.message;
}

/** The values whose lines have left the screen unsaved, each with a way to its message. */
function overtaken() {
  const items = session.overtaken.splice(0).map(({ line, value }) => {
    const link = { class: "text", href: table.address(line), target: "_blank" };
    const place = element("a", link, `${line.left} ${line.match} ${line.right}`);
    return element("li", {}, shown(value), " in ", place);
  });
  const lead = " These values of yours belong to lines that are no longer here:";
  return items.length ? [lead, element("ul", {}, ...items)] : [];
}

/** Runs one exchange with the server, which ends by saying what it did. */
async function exchange(/** @type {() => Promise<string>} */ work) {
  [busy, find("#problem").hidden] = [true, true];
  draw();
  try {
    find("#status").textContent = await work();
    await session.fill();
  } catch (error) {
    find("#problem").replaceChildren(explain(error), ...overtaken());
    find("#problem").hidden = false;
  }
  busy = false;
  if (drawn !== session.sheet || !find("#problem").hidden) scrollTo(0, 0);
  draw();
  focus();
}

function take() {
  const typed = tidied(field.value);
  if (typed) session.sheet.set(() => typed);
  field.value = "";
}

/** @param {number} steps */
function move(steps) {
  session.sheet.move(steps);
  table.reveal(session.sheet);
}

/** @type {Record<string, (key: string) => void>} */
const ON_A_ROW = {
  up: () => move(-1),
  down: () => move(1),
  toggle: () => session.sheet.toggle(),
  keep: () => session.sheet.set(({ line }) => line.match),
  empty: () => session.sheet.set(() => ""),
  pick(key) {
    const reading = session.readings[Number(key) - 1];
    if (reading) session.sheet.set(() => reading.target);
  },
  edit() {
    field.value = field.placeholder;
  },
  skip() {
    const changed = session.sheet.changed.length;
    if (changed && !confirm(`Drop the values that you gave to ${counted(changed, "line")}?`))
      return;
    session.skip();
    exchange(async () => "Skipped.");
  },
};

/** @type {Record<string, () => void>} */
const ANYWHERE = {
  nextWord: () => find("#next-word").click(),
  decide() {
    if (session.sheet.lines.length && performance.now() - appeared < GLANCE_MS) return;
    exchange(async () => {
      const count = await session.decide(Math.round(activeMs));
      activeMs = 0;
      return count ? `Saved ${counted(count, "line")}.` : "";
    });
  },
  undo() {
    if (!session.decided.length) return;
    exchange(async () => {
      const { restored, edited_since } = await session.undo();
      const kept = edited_since ? ` ${edited_since} edited since and left alone.` : "";
      return `Undid ${counted(restored, "line")}.${kept}`;
    });
  },
};

/** @param {string} command @param {string} [key] */
function run(command, key = "") {
  if (busy) return;
  activeMs += Math.min(performance.now() - acted, IDLE_MS);
  acted = performance.now();
  if (command === "cancel" || !session.sheet.lines.length) field.value = "";
  take();
  if (session.sheet.lines.length) ON_A_ROW[command]?.(key);
  ANYWHERE[command]?.();
  draw();
  focus();
}

/** @param {number} index @param {Element} target */
function click(index, target) {
  if (busy) return draw();
  take();
  session.sheet.cursor = index;
  run(target.closest(".tick") ? "toggle" : target.closest(".value") ? "edit" : "");
}

document.addEventListener("keydown", (event) => {
  const command = commandOf(event, field.value !== "");
  const elsewhere = event.target !== field && event.target !== document.body;
  if (elsewhere && !event.ctrlKey && !event.metaKey) return;
  if (command === undefined) {
    if (!elsewhere && event.key.length === 1 && !event.ctrlKey && !event.metaKey) focus();
    return;
  }
  event.preventDefault();
  if (command) run(command, event.key);
});
// A held Enter must not run on from the last screen into the next word.
find("#end-next").addEventListener("keydown", (event) => event.repeat && event.preventDefault());
field.addEventListener("beforeinput", (event) => busy && event.preventDefault());
field.addEventListener("input", draw);
for (const name of ["decide", "skip", "undo"]) {
  find(`#${name}`).addEventListener("click", () => run(name));
}
addEventListener("beforeunload", (event) => {
  if (session.unsaved || field.value) event.preventDefault();
});

showKeys();
exchange(async () => {
  await tried;
  await session.fill();
  return "";
});
