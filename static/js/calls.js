// Keeps the strip that calls a pupil to a game or a live lesson up to date. Asking for it says that the pupil is here.
(() => {
  const HERE_EVERY_MS = 30000;
  const POLL_MS = 3000;
  let called = false;
  let asking = false;
  let lastAsked = 0;
  try { lastAsked = Number(sessionStorage.callsAskedAt ?? 0); } catch { /* Storage can be turned off. */ }

  async function tick() {
    const strip = document.getElementById("calls");
    const due = Math.abs(Date.now() - lastAsked) > (streamIsHeard() ? HERE_EVERY_MS : POLL_MS);
    if (!strip || document.hidden || asking || !(called || due)) return;
    [called, asking, lastAsked] = [false, true, Date.now()];
    try {
      sessionStorage.callsAskedAt = lastAsked;
    } catch { /* As above. */ }
    const reply = await fetch(strip.dataset.url).catch(() => null);
    const html = reply?.ok ? await reply.text().catch(() => "") : "";
    asking = false;
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content.getElementById("calls");
    // A button that is replaced between press and release never gets its click.
    if (!fresh || fresh.dataset.shows === strip.dataset.shows) return;
    Object.assign(strip.dataset, { seen: fresh.dataset.seen, shows: fresh.dataset.shows });
    strip.replaceChildren(...fresh.childNodes);
  }

  document.addEventListener("stream:called", () => {
    called = true;
    tick();
  });
  setInterval(tick, 500);
})();
