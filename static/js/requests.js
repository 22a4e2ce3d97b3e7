// What happens around a request: failures are told, verdicts are read out, and nothing is sent twice.
// Other scripts listen for "page:changed", which this one sends when a page has loaded or its content is replaced.
(() => {
  const SEND_AGAIN_AFTER_MS = 3000;
  const FIRST_READING_MS = 300;
  const trouble = document.getElementById("trouble");
  const announcer = document.getElementById("announce");

  // Whether htmx's event is about a request that the page made by itself.
  function isBackground(event) {
    return event.detail?.ctx?.sourceElement?.hasAttribute("data-quiet");
  }

  // Shows why a request failed, and notes whether it was a background one.
  function showTrouble(message, event) {
    trouble.dataset.fromUpdate = isBackground(event) ? "yes" : "";
    trouble.textContent = message;
    if (!isBackground(event)) document.dispatchEvent(new Event("request:failed"));
  }

  // Clears the last failure after a good reply. After a bad one, shows why and leaves the page as it is.
  function handleReply(event) {
    const { response, text } = event.detail.ctx;
    if (response.status < 400) {
      // A background request that works says nothing about an answer that did not.
      if (trouble.dataset.fromUpdate || !isBackground(event)) trouble.textContent = "";
      return;
    }
    // No swap, so what was typed stays.
    event.preventDefault();
    if (response.status === 422 && isBackground(event)) return;
    // Only the site's own words are shown, not a proxy's error page.
    const message = response.headers.get("X-Trouble") ? text : trouble.dataset.offline;
    showTrouble(message, event);
  }

  // Says that no reply came. A background request that gave way to a newer one has not failed.
  function handleError(event) {
    if (!isBackground(event)) {
      showTrouble(trouble.dataset.offline, event);
    } else if (event.detail.error?.name !== "AbortError") {
      showTrouble(trouble.dataset.unreachable, event);
    }
  }

  // Has a screen reader read whatever is newly marked with data-announce.
  function readOut() {
    const paragraphs = [];
    for (const element of document.querySelectorAll("[data-announce]")) {
      element.removeAttribute("data-announce");
      // New nodes, so that the same verdict twice is read twice.
      const paragraph = document.createElement("p");
      paragraph.textContent = element.innerText;
      paragraphs.push(paragraph);
    }
    // The field keeps the focus from one sum to the next, so its new label would not be read.
    const nextSum = document.querySelector("#answer[data-sum] label");
    if (nextSum && paragraphs.length) paragraphs.at(-1).textContent += ` ${nextSum.textContent}`;
    if (paragraphs.length) announcer.replaceChildren(...paragraphs);
  }

  // Tells the other scripts, and a screen reader, of content that htmx or live.js has put in.
  function afterSwap() {
    document.dispatchEvent(new Event("page:changed"));
    readOut();
  }

  // The same for a whole page. A live region that changes while the page is still loading is not read.
  function afterLoad() {
    document.dispatchEvent(new Event("page:changed"));
    setTimeout(readOut, FIRST_READING_MS);
  }

  // Stops a plain form from being posted again while its first post is on its way.
  function sendOnce(event) {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (form.dataset.sent) {
      event.preventDefault();
      return;
    }
    form.dataset.sent = "yes";
    setTimeout(() => delete form.dataset.sent, SEND_AGAIN_AFTER_MS);
  }

  // Hides and reloads a page that the browser kept for the Back button, as some do whatever its headers say.
  function reloadIfKept(event) {
    if (!event.persisted) return;
    document.body.hidden = true;
    location.reload();
  }

  document.addEventListener("htmx:after:request", handleReply);
  document.addEventListener("htmx:error", handleError);
  document.addEventListener("htmx:after:swap", afterSwap);
  document.addEventListener("page:updated", afterSwap);
  document.addEventListener("submit", sendOnce);
  addEventListener("DOMContentLoaded", afterLoad);
  addEventListener("pageshow", reloadIfKept);
})();
