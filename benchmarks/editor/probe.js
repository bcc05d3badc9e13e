/** Runs in the page before the editor does: reads what is on screen, and takes the times. */

(() => {
  let times = { key: [], next_passage: [], save: [] };
  let lastEnter;

  // A message posted from an animation frame arrives once that frame has been painted.
  const timeUntilPainted = (name, since) =>
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => times[name].push(performance.now() - since);
      port2.postMessage(null);
    });

  addEventListener(
    "keydown",
    (event) => {
      if (!document.querySelector("#messages")) return;
      if (event.key === "Enter") lastEnter = event.timeStamp;
      timeUntilPainted("key", event.timeStamp);
    },
    true,
  );

  addEventListener("DOMContentLoaded", () => {
    const messages = document.querySelector("#messages");
    const observer = new MutationObserver(
      () => lastEnter && timeUntilPainted("next_passage", lastEnter),
    );
    if (messages) observer.observe(messages, { childList: true });
  });

  const plainFetch = window.fetch;
  window.fetch = async (url, options) => {
    const sent = performance.now();
    const response = await plainFetch(url, options);
    if (options?.method === "PUT") times.save.push(performance.now() - sent);
    return response;
  };

  const texts = (selector) => [...document.querySelectorAll(selector)].map((n) => n.textContent);

  window.lookAtScreen = () => {
    const taken = times;
    times = { key: [], next_passage: [], save: [] };
    const message = document.querySelector(".message.current");
    if (!message) return { times: taken };
    const units = [...message.querySelectorAll(".unit")];
    return {
      times: taken,
      position: texts("#position")[0],
      waiting: texts("#model")[0].startsWith("waiting"),
      done: message.dataset.state === "finished",
      sources: texts(".message.current .source"),
      values: texts(".message.current .target"),
      doubts: units.map((unit) => unit.classList.contains("doubt")),
      cursor: units.findIndex((unit) => unit.classList.contains("cursor")),
      candidates: texts('#candidates [data-command="pick"] .value'),
      completions: texts("#completions li"),
    };
  };
})();
