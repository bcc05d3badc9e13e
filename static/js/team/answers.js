/** Keeps the tab of new answers up to date, since the editor stays open for hours. */

import { request } from "../api.js";
import { find } from "../dom.js";

const POLL_MS = 60_000;
const tab = find("[data-answers]");

setInterval(async () => {
  if (document.hidden) return;
  const found = await request("GET", tab.dataset.answers ?? "").catch(() => null);
  if (!found) return;
  find(".badge", tab).textContent = `${found.unread} new answer${found.unread === 1 ? "" : "s"}`;
  tab.hidden = !found.unread;
}, POLL_MS);
