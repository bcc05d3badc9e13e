/** The buttons that copy a link, a token or the quality statement. */

import { copy } from "../clipboard.js";
import { find } from "../dom.js";

for (const box of document.querySelectorAll(".copy")) {
  const button = find("button", box);
  button.addEventListener("click", () => copy(find("[data-copy]", box), button));
}
