// The second half of a double tap must not answer a question that the child has not yet seen.
// For a moment after a tap that sends something, the page takes no taps. The server drops nothing for being quick.
(() => {
  const AFTER_TAP_MS = 400;
  const AFTER_REPLY_MS = 250;
  // A form that is sent this soon after a tap was sent by it.
  const SAME_TAP_MS = 100;
  const root = document.documentElement;
  let timer;
  let pausedUntil = 0;
  let sentByTap = false;
  let lastTapAt = -Infinity;

  // Makes the page take no taps for at least this long.
  function pauseTaps(ms) {
    pausedUntil = Math.max(pausedUntil, Date.now() + ms);
    root.classList.add("no-taps");
    clearTimeout(timer);
    timer = setTimeout(() => root.classList.remove("no-taps"), pausedUntil - Date.now());
  }

  // Pauses taps if what is being sent was sent by one. The pause is stored, since the reply may be a whole new page.
  function noteSending() {
    sentByTap = performance.now() - lastTapAt < SAME_TAP_MS;
    if (!sentByTap) return;
    pauseTaps(AFTER_TAP_MS);
    try {
      sessionStorage.noTapsUntil = pausedUntil;
    } catch {
      // Storage can be turned off.
    }
  }

  // Carries on a pause that the last page began.
  function resumePause() {
    try {
      const msLeft = sessionStorage.noTapsUntil - Date.now();
      if (msLeft > 0) pauseTaps(Math.min(msLeft, AFTER_TAP_MS));
    } catch {
      // Storage can be turned off.
    }
  }

  // Notes the time of a tap. A click that came from the keyboard has no detail, and is not one.
  function noteTap(event) {
    if (!event.detail) return;
    lastTapAt = performance.now();
    if (event.target.closest?.(".onward a")) noteSending();
  }

  // Notes the sending of an answer, or of another form that one tap sends.
  function noteSubmit(event) {
    // Where only a result is typed, keys are kept and not paused, and a second tap on Go sends nothing.
    if (event.target.matches("#answer:not([data-sum]), [data-one-tap]")) noteSending();
  }

  // Gives the child a moment to see the reply to her tap.
  function pauseAfterReply() {
    if (sentByTap) pauseTaps(AFTER_REPLY_MS);
    sentByTap = false;
  }

  // Stops an ignored tap from taking the focus from the answer.
  function keepFocus(event) {
    if (root.classList.contains("no-taps")) event.preventDefault();
  }

  // Stops an Enter that is held down from pressing whatever comes next.
  function ignoreHeldEnter(event) {
    if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
  }

  addEventListener("click", noteTap, { capture: true });
  addEventListener("submit", noteSubmit, { capture: true });
  addEventListener("mousedown", keepFocus, { capture: true });
  addEventListener("keydown", ignoreHeldEnter, { capture: true });
  document.addEventListener("htmx:after:swap", pauseAfterReply);
  resumePause();
})();
