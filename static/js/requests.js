// What happens around a request: failures are told, verdicts are read out, and nothing is sent twice.
(() => {
  const trouble = document.getElementById("trouble");
  const announce = document.getElementById("announce");
  const isQuiet = (event) => event.detail?.ctx?.sourceElement?.hasAttribute("data-quiet");

  const tell = (message, event) => {
    trouble.dataset.fromUpdate = isQuiet(event) ? "yes" : "";
    trouble.textContent = message;
  };

  document.addEventListener("htmx:after:request", (event) => {
    const { response, text } = event.detail.ctx;
    if (response.status < 400) {
      // A background request that works says nothing about an answer that did not.
      if (trouble.dataset.fromUpdate || !isQuiet(event)) trouble.textContent = "";
      return;
    }
    // No swap, so what was typed stays. Only the site's own words are shown, not a proxy's error page.
    event.preventDefault();
    if (response.status === 422 && isQuiet(event)) return;
    tell(response.headers.get("X-Trouble") ? text : trouble.dataset.offline, event);
  });

  document.addEventListener("htmx:error", (event) => {
    if (!isQuiet(event)) tell(trouble.dataset.offline, event);
    else if (event.detail.error?.name !== "AbortError") tell(trouble.dataset.unreachable, event);
  });

  const readOut = () => {
    const fresh = [...document.querySelectorAll("[data-announce]")];
    fresh.forEach((element) => element.removeAttribute("data-announce"));
    // New nodes, so that the same verdict twice is read twice.
    if (fresh.length) announce.replaceChildren(...fresh.map(({ innerText }) => Object.assign(document.createElement("p"), { textContent: innerText })));
  };

  const afterSwap = () => {
    document.dispatchEvent(new Event("page:changed"));
    readOut();
  };
  for (const name of ["htmx:after:swap", "page:updated"]) document.addEventListener(name, afterSwap);
  addEventListener("DOMContentLoaded", () => {
    document.dispatchEvent(new Event("page:changed"));
    // A live region that changes while the page is still loading is not read.
    setTimeout(readOut, 300);
  });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (form.dataset.sent) return event.preventDefault();
    form.dataset.sent = "yes";
    setTimeout(() => delete form.dataset.sent, 3000);
  });

  // Some browsers keep a page for the Back button whatever its headers say.
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    document.body.hidden = true;
    location.reload();
  });
})();
