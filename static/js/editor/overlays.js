/** What is built from the table of keys: the F1 overlay, the panel's buttons and the `.` menu. */

import { element, find } from "../dom.js";
import { KEYS } from "./keys.js";

const afterDot = KEYS.filter(({ label }) => label.startsWith(". "));

export const DOT_MENU = afterDot
  .map((key) => `${key.label[2]} ${key.does.toLowerCase()}`)
  .join(" · ");

export function drawKeys() {
  const rows = KEYS.filter((key) => !afterDot.includes(key)).map((key) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, element("kbd", {}, key.label)),
      element("td", {}, key.does),
      element("td", {}, key.doesWhileTyping ?? ""),
    ),
  );
  find("#keys tbody").replaceChildren(...rows);
  find("#dot-keys").replaceChildren(
    ...afterDot.map((key) => element("li", {}, element("kbd", {}, key.label), ` ${key.does}`)),
  );
  const buttons = KEYS.flatMap(({ button, label, does, onUnit = {} }) => {
    const attributes = { "data-command": Object.values(onUnit)[0], title: `${does} (${label})` };
    return button ? [element("button", { type: "button", ...attributes }, button)] : [];
  });
  find("#commands").replaceChildren(...buttons);
}

/**
 * Ask for one line or text in a dialog of the page; resolves to undefined if it is cancelled.
 * @param {string} id @param {string} [value] Without it, what was typed last time is still there.
 * @returns {Promise<string | undefined>}
 */
export function askInDialog(id, value) {
  const dialog = /** @type {HTMLDialogElement} */ (find(`#${id}`));
  const field = /** @type {HTMLInputElement} */ (find("input, textarea", dialog));
  if (value !== undefined) field.value = value;
  dialog.showModal();
  field.select();
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    field.form?.requestSubmit();
  };
  find("[data-cancel]", dialog).onclick = () => dialog.close();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(undefined);
    dialog.onsubmit = (event) => {
      event.preventDefault();
      resolve(field.value.trim());
      field.value = "";
      dialog.close();
    };
  });
}
