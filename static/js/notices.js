// Keeps a pupil's notices up to date: a challenge to a game, or a live lesson that has begun.
// Asking for them also tells the server that the pupil is here.
(() => {
  const HERE_EVERY_MS = 30000;
  const POLL_MS = 3000;
  const TICK_MS = 500;
  let hasNews = false;
  let asking = false;
  let lastAskedAt = recallLastAsked();

  // When this tab last asked, perhaps on an earlier page.
  function recallLastAsked() {
    try {
      return Number(sessionStorage.callsAskedAt ?? 0);
    } catch {
      // Storage can be turned off.
      return 0;
    }
  }

  // Notes that this tab is asking now, so that its next page need not ask at once.
  function noteAsked() {
    lastAskedAt = Date.now();
    try {
      sessionStorage.callsAskedAt = lastAskedAt;
    } catch {
      // Storage can be turned off.
    }
  }

  // Whether it is time to ask. Without a stream of events, that is much sooner.
  function isDue() {
    const interval = window.streamIsHeard() ? HERE_EVERY_MS : POLL_MS;
    return hasNews || Math.abs(Date.now() - lastAskedAt) > interval;
  }

  // The strip of notices as the server has it now, or null if the request failed.
  async function fetchStrip(url) {
    try {
      const reply = await fetch(url);
      if (!reply.ok) return null;
      const template = document.createElement("template");
      template.innerHTML = await reply.text();
      return template.content.getElementById("calls");
    } catch {
      return null;
    }
  }

  // Asks for the notices if that is due, and shows them if they have changed.
  async function updateIfDue() {
    const strip = document.getElementById("calls");
    if (!strip || document.hidden || asking || !isDue()) return;
    hasNews = false;
    noteAsked();
    asking = true;
    const fresh = await fetchStrip(strip.dataset.url);
    asking = false;
    // A button that is replaced between press and release never gets its click.
    if (!fresh || fresh.dataset.shows === strip.dataset.shows) return;
    strip.dataset.seen = fresh.dataset.seen;
    strip.dataset.shows = fresh.dataset.shows;
    strip.replaceChildren(...fresh.childNodes);
  }

  document.addEventListener("stream:called", () => {
    hasNews = true;
    updateIfDue();
  });
  setInterval(updateIfDue, TICK_MS);
})();
