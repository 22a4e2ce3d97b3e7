// Small things that single pages ask for through data attributes.
(() => {
  // Fills a field with the code or one-time link that follows the # in the address, where no server or proxy sees it.
  function readLink() {
    const field = document.querySelector("[data-from-link]");
    if (!field) return;
    const mode = field.dataset.fromLink;
    const secret = location.hash === "#main" ? "" : location.hash.slice(1);
    if (secret) field.value = secret;
    if (mode === "check") {
      // A one-time link stays in the address, so that a reload keeps it.
      if (field.value) checkLink(field);
    } else if (secret) {
      // A pupil's code must not stay in the history.
      history.replaceState(null, "", location.pathname);
      if (mode === "send") field.form.requestSubmit();
    }
  }

  // Asks whether a one-time link is still good, so that a used one is told before the form has been filled in.
  async function checkLink(field) {
    const { form } = field;
    const fieldWithLabel = field.closest(".field");
    document.querySelector("a.language").hash = field.value.split("#").pop();
    fieldWithLabel.hidden = true;
    const body = new URLSearchParams({ csrf_token: form.csrf_token.value, link: field.value, link_only: "yes" });
    const options = { method: "POST", body, headers: { "HX-Request": "true" } };
    const reply = await fetch(form.action, options).catch(() => null);
    if (reply?.status === 200) document.getElementById("whose-password").textContent = await reply.text();
    const refused = reply?.status === 422;
    if (!document.querySelector("main > .alert")) {
      document.getElementById("trouble").textContent = refused ? await reply.text() : "";
    }
    fieldWithLabel.hidden = !refused;
  }

  // Takes away what was said of a form, which no longer holds once the form has changed.
  function dropStaleVerdict({ target }) {
    if (target.name === "tool") return;
    document.querySelector("[data-until-changed]")?.remove();
  }

  // Sends a form for a fresh preview when one of its options changes.
  function showAgain({ target }) {
    if (!target.matches("[data-show-again]")) return;
    const button = target.form.querySelector("[data-shows-again]");
    target.form.requestSubmit(button);
  }

  // Prints, selects a field's text, or closes the play screen's menu and goes back to the answer.
  function handleClick({ target }) {
    if (target.matches("[data-print]")) print();
    if (target.matches("[data-select]")) target.select();
    if (target.matches("[data-close-menu]") || !target.closest(".play-menu")) {
      document.querySelector(".play-menu[open]")?.removeAttribute("open");
    }
    if (target.matches("[data-close-menu], .preface summary")) {
      document.querySelector("main [autofocus]")?.focus();
    }
  }

  // Follows the link whose data-shortcut is the pressed key, unless the key has another use where the focus is.
  function followShortcut(event) {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.matches("input, select, textarea, .squares *")) return;
    const links = [...document.querySelectorAll("[data-shortcut]")];
    links.find((link) => link.dataset.shortcut === event.key)?.click();
  }

  // If nothing has the focus, gives it to the page's main control or to its refusal.
  function regainFocus() {
    if (document.activeElement !== document.body) return;
    document.querySelector("main [autofocus], main > .alert")?.focus();
  }

  // Scrolls each list of moves to the current move or, if its moves are not links, to the last.
  function scrollToCurrentMove() {
    for (const list of document.querySelectorAll(".moves")) {
      let row = list.querySelector("[aria-current]");
      if (!row && !list.querySelector("a")) row = list.querySelector("li:last-child");
      if (row) list.scrollTop = row.offsetTop - list.clientHeight / 2;
    }
  }

  // Shows the address at which a reload finds the page as it is now. htmx's own history is off, and would not do it.
  function showAddress() {
    const address = document.querySelector("[data-address]")?.dataset.address;
    if (address) history.replaceState(null, "", address);
  }

  addEventListener("hashchange", readLink);
  document.addEventListener("input", dropStaleVerdict);
  document.addEventListener("board:edited", dropStaleVerdict);
  document.addEventListener("change", showAgain);
  document.addEventListener("click", handleClick);
  document.addEventListener("keydown", followShortcut);
  document.addEventListener("page:changed", scrollToCurrentMove);
  document.addEventListener("page:changed", showAddress);
  // The second half of a double click can land where a button has just been.
  document.addEventListener("dblclick", () => {
    if (getSelection().isCollapsed) regainFocus();
  });

  readLink();
  document.querySelector(".path-map #here")?.scrollIntoView({ block: "center" });
  // The latest marks are on the right.
  for (const box of document.querySelectorAll("[data-scroll-to-end]")) {
    box.scrollLeft = box.scrollWidth;
  }
  if (document.querySelector("main > .alert") && !document.querySelector("[autofocus]")) regainFocus();
})();
