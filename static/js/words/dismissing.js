/** Says "It is right" without leaving one's place in a long list. */

import { element } from "../dom.js";

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.matches("[data-dismiss]")) return;
  event.preventDefault();
  const options = { method: "POST", body: new FormData(form), headers: { Accept: "text/plain" } };
  const answer = await fetch(form.action, { ...options, redirect: "manual" }).catch(() => null);
  // Whatever went wrong, the plain form's answer explains it.
  if (answer?.status !== 204) return form.submit();
  const row = form.closest("tr");
  form.replaceWith(element("span", { class: "badge good", role: "status" }, "found right"));
  row?.nextElementSibling?.querySelector("button")?.focus();
});
