// The page's one stream of events. It passes each on as "stream:changed" for live.js or "stream:called" for notices.js.
// Browsers allow six connections to a host, so only a page that is in view holds one.
(() => {
  const FIRST_EVENT_MS = 2500;
  const HEARTBEAT_MS = 20000;
  const REOPEN_MS = 5000;
  let reopening = null;
  let stream = null;
  let watching = "";
  let heardUntil = 0;

  // Whether events are getting through. If they are not, as behind a proxy that buffers them, the listeners poll.
  function streamIsHeard() {
    return performance.now() < heardUntil;
  }

  // A text that differs whenever another stream is needed. It is empty if none is.
  function whatToWatch(live, notices) {
    if (document.hidden) return "";
    const liveStream = live?.dataset.stream ?? "";
    const noticesTicket = notices?.dataset.ticket ?? "";
    return liveStream + noticesTicket;
  }

  // The address of one stream for both the live element and the notices. Either may be missing.
  function streamAddress(live, notices) {
    const url = new URL((live ?? notices).dataset.stream, location);
    if (notices) {
      url.searchParams.set("calls", notices.dataset.ticket);
      url.searchParams.set("seen", notices.dataset.seen);
    }
    return url;
  }

  // Opens the stream, and passes its events on.
  function openStream(url) {
    heardUntil = performance.now() + FIRST_EVENT_MS;
    stream = new EventSource(url);
    stream.onerror = () => {
      heardUntil = 0;
      // After a refusal, such as a proxy's 502, a browser does not try again by itself.
      if (stream.readyState === EventSource.CLOSED) reopening = setTimeout(reopen, REOPEN_MS);
    };
    stream.onmessage = (message) => {
      heardUntil = performance.now() + HEARTBEAT_MS;
      document.dispatchEvent(new Event(`stream:${message.data}`));
    };
  }

  function reopen() {
    watching = "";
    connect();
  }

  // Opens, changes or closes the stream to suit what the page now shows.
  function connect() {
    const live = document.querySelector("[data-live]");
    const notices = document.getElementById("calls");
    const wanted = whatToWatch(live, notices);
    if (wanted === watching) return;
    clearTimeout(reopening);
    stream?.close();
    watching = wanted;
    if (wanted) openStream(streamAddress(live, notices));
  }

  document.addEventListener("page:changed", connect);
  document.addEventListener("visibilitychange", connect);
  // For live.js and notices.js.
  window.streamIsHeard = streamIsHeard;
})();
