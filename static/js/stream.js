// The page's one stream of events. It passes each on as "stream:changed" or "stream:called".
// Browsers allow six connections to a host, so only a page that is in view holds one.
(() => {
  const FIRST_EVENT_MS = 2500;
  const HEARTBEAT_MS = 20000;
  let stream = null;
  let tickets = "";
  let heardUntil = 0;

  // If it is not, as behind a proxy that buffers it, the listeners poll.
  window.streamIsHeard = () => performance.now() < heardUntil;

  function connect() {
    const live = document.querySelector("[data-live]");
    const calls = document.getElementById("calls");
    const wanted = document.hidden ? "" : (live?.dataset.stream ?? "") + (calls?.dataset.ticket ?? "");
    if (wanted === tickets) return;
    stream?.close();
    tickets = wanted;
    if (!wanted) return;
    const url = new URL((live ?? calls).dataset.stream, location);
    if (calls) url.searchParams.set("calls", calls.dataset.ticket);
    if (calls) url.searchParams.set("seen", calls.dataset.seen);
    heardUntil = performance.now() + FIRST_EVENT_MS;
    stream = new EventSource(url);
    stream.onerror = () => (heardUntil = 0);
    stream.onmessage = ({ data }) => {
      heardUntil = performance.now() + HEARTBEAT_MS;
      document.dispatchEvent(new Event(`stream:${data}`));
    };
  }

  for (const name of ["page:changed", "visibilitychange"]) document.addEventListener(name, connect);
})();
