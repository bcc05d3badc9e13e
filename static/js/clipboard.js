/** Copies an element's text to the clipboard, and says on a button how that went. */

/** @param {HTMLElement} text @param {HTMLElement} button */
export async function copy(text, button) {
  getSelection()?.selectAllChildren(text);
  try {
    await navigator.clipboard.writeText(text.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    // Browsers offer the clipboard only over HTTPS and on localhost.
    button.textContent = "Press Ctrl+C";
  }
}
