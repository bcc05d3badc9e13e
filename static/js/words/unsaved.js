/** Asks before leaving a form whose text has not been saved. */

import { find } from "../dom.js";

const form = find("form[data-unsaved]");
let unsaved = form.dataset.unsaved === "yes";

form.addEventListener("input", () => {
  unsaved = true;
});
form.addEventListener("submit", () => {
  unsaved = false;
});
addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
