/** Draws everything on the review screen but its lines. */

import { element, find } from "../dom.js";
import { KEYS } from "./keys.js";
import { counted, shown } from "./table.js";

/** @import {Session} from "./session.js" */

/** @param {Session} session @param {boolean} busy */
export function showControls(session, busy) {
  const { sheet } = session;
  const chosen = sheet.chosen.length;
  const empty = !sheet.lines.length;
  const decide = find("#decide");
  decide.textContent = chosen ? `Decide ${counted(chosen, "line")}` : "Go on";
  decide.toggleAttribute("disabled", busy || session.over);
  find("#skip").toggleAttribute("disabled", busy || empty);
  find("#undo").toggleAttribute("disabled", busy || !session.decided.length);
  find("#undecided").textContent = session.undecided.toLocaleString("en");
  find("#memory").hidden = !session.modelMissing;
  find("#choosing").hidden = session.over;
  find("#end").hidden = !session.over;
  find("#again").hidden = !session.skipped;
  find("#end-reason").textContent = endReason(session);
  if (!empty) describeCursor(session);
}

/** @param {Session} session */
function endReason({ skipped, undecided }) {
  const left = skipped ? `You left ${counted(skipped, "line")} undecided. ` : "";
  const elsewhere =
    undecided > skipped
      ? "The other undecided ones are for the editor: they are in someone else’s work, " +
        "or in passages that are annotated twice or without suggestions."
      : "";
  return `There are no more lines of this word for you. ${left}${elsewhere}`;
}

/** @param {Session} session */
function describeCursor({ sheet: { row } }) {
  const label = "lines" in row ? "Normalization of the group" : "Normalization of the line";
  const spoken =
    "lines" in row
      ? `Group ${row.suggested}, ${counted(row.lines.length, "line")}`
      : `${row.line.left} ${row.line.match} ${row.line.right}: ${row.value || "empty"}, ` +
        (row.ticked ? "ticked" : "not ticked");
  find("#scope").textContent = label;
  find("#value").setAttribute("placeholder", "lines" in row ? row.suggested : row.value);
  if (find("#current").textContent !== spoken) find("#current").textContent = spoken;
}

/** @param {Session} session @param {(command: string, key: string) => void} run */
export function showReadings({ readings }, run) {
  /** @param {string} command @param {string} key @param {...(Node | string)} content */
  const choice = (command, key, ...content) => {
    const button = element("button", {}, element("kbd", {}, key.slice(0, 3)), ...content);
    button.addEventListener("click", () => run(command, key));
    return element("li", {}, button);
  };
  find("#readings").replaceChildren(
    ...readings.map(({ target, gold }, at) => {
      const count = element("small", {}, gold ? `${gold.toLocaleString("en")}× in gold` : "");
      return choice("pick", `${at + 1}`, shown(target), count);
    }),
    choice("keep", "0", "Keep the original"),
    choice("empty", "Delete", "Make it empty"),
  );
}

export function showKeys() {
  const listed = KEYS.filter(({ commands }) => !(commands[0] || commands[1] || commands.Delete));
  find("#keys").replaceChildren(
    ...listed.flatMap(({ label, does }) => [
      element("dt", {}, element("kbd", {}, label)),
      element("dd", {}, does),
    ]),
  );
}
