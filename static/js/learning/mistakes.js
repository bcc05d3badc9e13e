/** Saves an error's type as soon as it is chosen. */

import { request } from "../api.js";
import { find } from "../dom.js";

/** Arrow keys choose one type after another, and the last choice must be the last one saved. */
let saving = Promise.resolve();

/**
 * @param {HTMLSelectElement} select
 * @param {HTMLElement} status
 */
async function save(select, status) {
  const chosen = select.value;
  try {
    await request("PUT", select.dataset.url ?? "", { error_type: chosen });
    select.dataset.saved = chosen;
    status.textContent = "saved";
  } catch {
    select.value = select.dataset.saved ?? "";
    status.textContent = "not saved: try again";
  }
}

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.dataset.url && target.parentElement) {
    const status = find("[role=status]", target.parentElement);
    saving = saving.then(() => save(target, status));
  }
});
