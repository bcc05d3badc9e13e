/** What every page shares: live job progress, confirmations and the account menu. */

import { ApiError, request } from "./api.js";
import { find } from "./dom.js";

const POLL_MS = 700;

/** @param {Element} box */
async function follow(box) {
  try {
    const job = await request("GET", box.getAttribute("data-job") ?? "");
    if (job.state !== "queued" && job.state !== "running") return location.reload();
    find("progress", box).setAttribute("value", job.progress);
    if (job.state === "running") find("[data-step]", box).textContent = job.step || "Starting";
  } catch (error) {
    if (error instanceof ApiError && error.status < 500) return location.reload();
    find("[data-step]", box).textContent = "The server does not answer";
  }
  setTimeout(follow, POLL_MS, box);
}

for (const box of document.querySelectorAll("[data-job]")) follow(box);

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", (event) => {
  const menu = document.querySelector(".menu[open]");
  if (menu && !event.composedPath().includes(menu)) menu.removeAttribute("open");
});
