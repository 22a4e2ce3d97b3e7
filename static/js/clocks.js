// Shows time running down. The server keeps the real clock, and the page only counts from what it was told.
(() => {
  let ticking;
  const inMinutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

  document.addEventListener("page:changed", () => {
    clearInterval(ticking);
    const clock = document.querySelector("[data-seconds-left]");
    if (!clock) return;
    const end = (clock.endsAt ??= performance.now() + 1000 * clock.dataset.secondsLeft);
    ticking = setInterval(() => {
      const seconds = Math.max(0, Math.ceil((end - performance.now()) / 1000));
      clock.textContent = clock.textContent.includes(":") ? inMinutes(seconds) : seconds;
      if (performance.now() < end + 100 || document.querySelector(".htmx-request")) return;
      clearInterval(ticking);
      if ("thenReload" in clock.dataset) location.reload();
    }, 200);
  });
})();
