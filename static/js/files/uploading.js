/** Sends files as soon as they are dropped, and refreshes the preview when a choice changes. */

import { find } from "../dom.js";

const MAX_FILES = 100;
const MAX_BYTES = 2 ** 30;
const CHANGED = "normapp-changed-choice";

/** @param {File[]} files */
function refusal(files) {
  const large = files.find((file) => file.size > MAX_BYTES);
  if (large) return `${large.name} is larger than the limit of 1 GiB. Split it.`;
  return files.length > MAX_FILES ? `Choose at most ${MAX_FILES} files at a time.` : "";
}

const drop = document.querySelector("form.drop");
if (drop instanceof HTMLFormElement) {
  const input = /** @type {HTMLInputElement} */ (find("[type=file]", drop));
  for (const type of ["dragenter", "dragleave", "drop"]) {
    input.addEventListener(type, () => drop.classList.toggle("over", type === "dragenter"));
  }
  input.addEventListener("change", () => {
    if (!input.files?.length) return;
    const reason = refusal([...input.files]);
    find("[role=status]", drop).textContent = reason || "Uploading…";
    if (!reason) drop.requestSubmit();
  });
}

const preview = document.querySelector("form[data-preview]");
if (preview instanceof HTMLFormElement) {
  preview.addEventListener("change", (event) => {
    sessionStorage.setItem(CHANGED, /** @type {HTMLElement} */ (event.target).id);
    preview.requestSubmit();
  });
  document.getElementById(sessionStorage.getItem(CHANGED) ?? "")?.focus();
  sessionStorage.removeItem(CHANGED);
}
