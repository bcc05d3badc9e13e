/** Copies a link, a token or the quality statement to the clipboard. */

import { find } from "../dom.js";

for (const box of document.querySelectorAll(".copy")) {
  const text = find("[data-copy]", box);
  const button = find("button", box);
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(text.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // Browsers offer the clipboard only over HTTPS and on localhost.
      button.textContent = "Press Ctrl+C";
    }
  });
}
