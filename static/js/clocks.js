// Shows time running down. The server keeps the real clock, and the page only counts from what it was told.
(() => {
  const TICK_MS = 200;
  // So that the server's time has surely run out too.
  const GRACE_MS = 100;
  const LAST_SECONDS = 20;
  let timer;

  // Seconds as a clock shows them, such as "1:05".
  function inMinutes(seconds) {
    const minutes = Math.floor(seconds / 60);
    const rest = String(seconds % 60).padStart(2, "0");
    return `${minutes}:${rest}`;
  }

  // Shows the time left in the form that the server chose. At the end, reloads the page if the clock asks for that.
  function tick(clock) {
    const msLeft = clock.endsAt - performance.now();
    const seconds = Math.max(0, Math.ceil(msLeft / 1000));
    clock.textContent = clock.textContent.includes(":") ? inMinutes(seconds) : seconds;
    clock.classList.toggle("running-out", seconds <= LAST_SECONDS);
    if (msLeft > -GRACE_MS || document.querySelector(".htmx-request")) return;
    clearInterval(timer);
    if ("thenReload" in clock.dataset) location.reload();
  }

  // Starts the page's running clock, if it has one. A clock that outlives a change of the page keeps its end.
  function startClock() {
    clearInterval(timer);
    const clock = document.querySelector("[data-seconds-left]");
    if (!clock) return;
    clock.endsAt ??= performance.now() + 1000 * clock.dataset.secondsLeft;
    timer = setInterval(() => tick(clock), TICK_MS);
  }

  document.addEventListener("page:changed", startClock);
})();
