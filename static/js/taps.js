// The second half of a double tap must not answer a question that the child has not yet seen.
// For a moment after a tap that sends something, the page takes no taps. The server drops nothing for being quick.
(() => {
  const AFTER_TAP_MS = 400;
  const AFTER_REPLY_MS = 250;
  const root = document.documentElement;
  let timer;
  let until = 0;
  let byTap = false;
  let lastTap = -Infinity;

  function pause(ms) {
    until = Math.max(until, Date.now() + ms);
    root.classList.add("no-taps");
    clearTimeout(timer);
    timer = setTimeout(() => root.classList.remove("no-taps"), until - Date.now());
  }

  function sentByTap() {
    byTap = performance.now() - lastTap < 100;
    if (!byTap) return;
    pause(AFTER_TAP_MS);
    // The reply may be a whole new page.
    try { sessionStorage.noTapsUntil = until; } catch { /* Storage can be turned off. */ }
  }

  addEventListener("click", (event) => {
    if (!event.detail) return;
    lastTap = performance.now();
    if (event.target.closest?.(".onward a")) sentByTap();
  }, true);
  addEventListener("submit", ({ target }) => target.matches("#answer, [data-one-tap]") && sentByTap(), true);
  document.addEventListener("htmx:after:swap", () => {
    if (byTap) pause(AFTER_REPLY_MS);
    byTap = false;
  });
  // An ignored tap does not take the focus from the answer either.
  addEventListener("mousedown", (event) => root.classList.contains("no-taps") && event.preventDefault(), true);
  // Nor does a key that is held down press whatever comes next.
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && !event.target.matches("textarea") && event.preventDefault(), true);

  try {
    const left = sessionStorage.noTapsUntil - Date.now();
    if (left > 0) pause(Math.min(left, AFTER_TAP_MS));
  } catch { /* As above. */ }
})();
