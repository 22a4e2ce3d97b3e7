// Keeps a page up to date. The element with [data-live] names a stream of events, and where to ask for the new state.
// This needs no htmx, and stays out of its queue of requests, so an update can never push a click aside.
(() => {
  const POLL_MS = 700;
  const trouble = document.getElementById("trouble");
  let changed = false;
  let asking = false;
  let notBefore = 0;
  let lastAsked = 0;
  let pressing = false;

  const liveElement = () => document.querySelector("[data-live]");

  function tick() {
    const live = liveElement();
    const now = performance.now();
    if (!live || document.hidden || asking || now < notBefore) return;
    const pollDue = !streamIsHeard() && now - lastAsked > Math.max(POLL_MS, 3 * (live.dataset.pause ?? 0));
    live.dueAt ??= now + 1000 * (live.dataset.againIn ?? Infinity);
    if (changed || pollDue || now > live.dueAt) update(live);
  }

  async function update(live) {
    asking = true;
    changed = false;
    live.dueAt = null;
    lastAsked = performance.now();
    try {
      const reply = await fetch(live.dataset.live, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(20000) });
      const text = await reply.text();
      if (!reply.ok) return failed(reply.headers.get("X-Trouble") ? text : trouble.dataset.unreachable);
      if (trouble.dataset.fromUpdate) trouble.textContent = trouble.dataset.fromUpdate = "";
      if (reply.headers.get("HX-Redirect")) {
        notBefore = Infinity;
        return location.replace(reply.headers.get("HX-Redirect"));
      }
      if (reply.status === 204) return;
      // A big grid is slow to draw, so it is asked for less often.
      notBefore = performance.now() + Math.max(live.dataset.pause ?? 0, 8 * (performance.now() - lastAsked) * !!live.dataset.pause);
      await handsOff();
      // If the reply to a click has replaced this element, that reply is the newer one.
      if (live.isConnected) show(text, live);
      else changed = true;
    } catch {
      failed(trouble.dataset.unreachable);
    } finally {
      asking = false;
    }
  }

  function failed(message) {
    changed = true;
    notBefore = performance.now() + 2 * POLL_MS;
    if (trouble.textContent && !trouble.dataset.fromUpdate) return;
    trouble.textContent = message;
    trouble.dataset.fromUpdate = "yes";
  }

  const listIsOpen = () => CSS.supports("selector(:open)") && document.querySelector("select:open");

  // A button that is replaced between press and release never gets its click.
  async function handsOff() {
    while (pressing || listIsOpen() || document.querySelector("form.htmx-request, a.htmx-request")) await new Promise((go) => setTimeout(go, 30));
  }

  function show(html, live) {
    const main = document.getElementById("main");
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
    fresh.querySelectorAll("[hx-swap-oob]").forEach((extra) => extra.remove());
    const restore = remember(main);
    if ("replacesItself" in live.dataset) live.replaceWith(fresh);
    else main.replaceChildren(fresh);
    window.htmx?.process(main);
    restore();
    document.dispatchEvent(new Event("page:updated"));
  }

  // What the reader had typed, opened, scrolled and focused stays so.
  function remember(main) {
    const opened = [...main.querySelectorAll("details[open][id]")].map(({ id }) => id);
    const scrolled = [...main.querySelectorAll(".scrolls")].map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
    const question = () => main.querySelector("#answer") && main.querySelector(".board")?.dataset.position;
    const [asked, typed] = [question(), [...main.querySelectorAll("#answer :is(#pick, #sum)")]];
    const chosen = [...main.querySelectorAll("select[id]")];
    const { id, href, value, tagName } = document.activeElement;
    const isTheFocused = (other) => other.tagName === tagName && (id ? other.id === id : href ? other.href === href : value && other.value === value);
    return () => {
      for (const { id, value } of chosen) main.querySelector(`#${id} [value="${CSS.escape(value)}"]`)?.setAttribute("selected", "");
      for (const field of asked && asked === question() ? typed : []) main.querySelector(`#${field.id}`)?.replaceWith(field);
      for (const details of main.querySelectorAll("details")) details.open ||= opened.includes(details.id);
      main.querySelectorAll(".scrolls").forEach((box, at) => box.scrollTo(...(scrolled[at] ?? [0, 0])));
      if (document.activeElement !== document.body) return;
      const again = [...main.querySelectorAll("a, button, input, summary, [role=region]")].find(isTheFocused);
      (again ?? main.querySelector("[autofocus]"))?.focus({ preventScroll: true });
    };
  }

  const release = () => setTimeout(() => (pressing = false), 80);
  addEventListener("pointerdown", () => (pressing = true), true);
  for (const name of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(name, release, true);
  addEventListener("blur", release);
  document.addEventListener("stream:changed", () => {
    changed = true;
    tick();
  });
  setInterval(tick, 100);
})();
