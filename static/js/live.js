// Keeps a page up to date. The element with [data-live] names a stream of events, and where to ask for the new state.
// This needs no htmx, and stays out of its queue of requests, so an update can never push a click aside.
(() => {
  const TICK_MS = 100;
  const POLL_MS = 700;
  const TIMEOUT_MS = 20000;
  // A click comes a moment after the release.
  const AFTER_RELEASE_MS = 80;
  const trouble = document.getElementById("trouble");
  let changed = false;
  let asking = false;
  let notBefore = 0;
  let lastAskedAt = 0;
  let pressing = false;

  // The least time between updates that an element asks for.
  const pauseOf = (live) => Number(live.dataset.pause ?? 0);

  // Asks for the new state after an event, at a time that the page named, or by polling if no stream is heard.
  function updateIfDue() {
    const live = document.querySelector("[data-live]");
    const now = performance.now();
    if (!live || document.hidden || asking || now < notBefore) return;
    const pollInterval = Math.max(POLL_MS, 3 * pauseOf(live));
    const pollIsDue = !window.streamIsHeard() && now - lastAskedAt > pollInterval;
    live.dueAt ??= now + 1000 * (live.dataset.againIn ?? Infinity);
    if (changed || pollIsDue || now > live.dueAt) update(live);
  }

  // Asks for the new state, and acts on the reply.
  async function update(live) {
    asking = true;
    changed = false;
    live.dueAt = null;
    lastAskedAt = performance.now();
    try {
      const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(TIMEOUT_MS) };
      const reply = await fetch(live.dataset.live, options);
      await handleReply(reply, live);
    } catch {
      reportFailure(trouble.dataset.unreachable);
    } finally {
      asking = false;
    }
  }

  // A reply is a failure, a redirect, word that nothing has changed, or the new state.
  async function handleReply(reply, live) {
    const text = await reply.text();
    if (!reply.ok) {
      reportFailure(reply.headers.get("X-Trouble") ? text : trouble.dataset.unreachable);
      return;
    }
    clearFailure();
    const redirect = reply.headers.get("HX-Redirect");
    if (redirect) {
      notBefore = Infinity;
      location.replace(redirect);
      return;
    }
    if (reply.status === 204) return;
    notBefore = performance.now() + restAfterUpdate(live);
    await untilHandsOff();
    if (live.isConnected) {
      show(text, live);
    } else {
      // The reply to a click has replaced this element, and that reply is the newer one.
      changed = true;
    }
  }

  // How long to wait before the next update. A big grid is slow to draw, so it is asked for less often.
  function restAfterUpdate(live) {
    if (!live.dataset.pause) return 0;
    const took = performance.now() - lastAskedAt;
    return Math.max(pauseOf(live), 8 * took);
  }

  // Says that an update failed, and has it tried again. A message about the reader's own request is left in place.
  function reportFailure(message) {
    changed = true;
    notBefore = performance.now() + 2 * POLL_MS;
    if (trouble.textContent && !trouble.dataset.fromUpdate) return;
    trouble.textContent = message;
    trouble.dataset.fromUpdate = "yes";
  }

  // Takes away the message about an update that failed.
  function clearFailure() {
    if (!trouble.dataset.fromUpdate) return;
    trouble.textContent = "";
    trouble.dataset.fromUpdate = "";
  }

  // Whether the reader is pressing something, choosing from a list, or waiting for the reply to a click.
  function readerIsBusy() {
    const listIsOpen = CSS.supports("selector(:open)") && document.querySelector("select:open");
    return pressing || listIsOpen || document.querySelector("form.htmx-request, a.htmx-request");
  }

  // Waits for the reader, since a button that is replaced between press and release never gets its click.
  async function untilHandsOff() {
    while (readerIsBusy()) {
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
  }

  // Puts the new state into the page. What the reader had chosen, typed, opened, scrolled and focused stays so.
  function show(html, live) {
    const main = document.getElementById("main");
    const template = document.createElement("template");
    template.innerHTML = html;
    for (const outsideMain of template.content.querySelectorAll("[hx-swap-oob]")) {
      outsideMain.remove();
    }
    const restorers = [keepChosen(main), keepTyped(main), keepOpened(main), keepScrolled(main), keepFocus(main)];
    if ("replacesItself" in live.dataset) {
      live.replaceWith(template.content);
    } else {
      main.replaceChildren(template.content);
    }
    window.htmx?.process(main);
    for (const restore of restorers) {
      restore();
    }
    document.dispatchEvent(new Event("page:updated"));
  }

  // Notes what is chosen in each list, and returns a function that chooses it again.
  function keepChosen(main) {
    const lists = main.querySelectorAll("select[id]");
    return () => {
      for (const { id, value } of lists) {
        main.querySelector(`#${id} [value="${CSS.escape(value)}"]`)?.setAttribute("selected", "");
      }
    };
  }

  // The position that an answer is being asked for, or null.
  function askedPosition(main) {
    if (!main.querySelector("#answer")) return null;
    return main.querySelector(".board")?.dataset.position;
  }

  // Holds on to the answer's fields, and returns a function that puts them back if the question is still the same.
  function keepTyped(main) {
    const position = askedPosition(main);
    const fields = main.querySelectorAll("#answer :is(#pick, #sum)");
    return () => {
      if (!position || position !== askedPosition(main)) return;
      for (const field of fields) {
        main.querySelector(`#${field.id}`)?.replaceWith(field);
      }
    };
  }

  // Notes which details are open, and returns a function that opens them again.
  function keepOpened(main) {
    const openIds = [...main.querySelectorAll("details[open][id]")].map((details) => details.id);
    return () => {
      for (const details of main.querySelectorAll("details")) {
        if (openIds.includes(details.id)) details.open = true;
      }
    };
  }

  // Notes how far each box is scrolled, and returns a function that scrolls there again.
  function keepScrolled(main) {
    const offsets = [...main.querySelectorAll(".scrolls")].map((box) => ({ left: box.scrollLeft, top: box.scrollTop }));
    return () => {
      for (const [place, box] of main.querySelectorAll(".scrolls").entries()) {
        box.scrollTo(offsets[place] ?? { left: 0, top: 0 });
      }
    };
  }

  // Notes what has the focus, and returns a function that gives it to the same control in the new state.
  function keepFocus(main) {
    const { id, href, value, tagName } = document.activeElement;
    const isTheSame = (control) => {
      if (control.tagName !== tagName) return false;
      if (id) return control.id === id;
      if (href) return control.href === href;
      return Boolean(value) && control.value === value;
    };
    return () => {
      if (document.activeElement !== document.body) return;
      const controls = [...main.querySelectorAll("a, button, input, summary, [role=region]")];
      const control = controls.find(isTheSame) ?? main.querySelector("[autofocus]");
      control?.focus({ preventScroll: true });
    };
  }

  // Holds updates back while a finger or a mouse button is down.
  function press() {
    pressing = true;
  }

  // Lets updates through again, once the click has had time to arrive.
  function release() {
    setTimeout(() => {
      pressing = false;
    }, AFTER_RELEASE_MS);
  }

  addEventListener("pointerdown", press, { capture: true });
  for (const name of ["pointerup", "pointercancel", "contextmenu"]) {
    addEventListener(name, release, { capture: true });
  }
  addEventListener("blur", release);
  document.addEventListener("stream:changed", () => {
    changed = true;
    updateIfDue();
  });
  setInterval(updateIfDue, TICK_MS);
})();
