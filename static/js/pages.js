// Small things that single pages ask for through data attributes.
(() => {
  // A code or a one-time link travels after the #, which no server or proxy ever sees or logs.
  function readLink() {
    const field = document.querySelector("[data-from-link]");
    if (!field) return;
    const mode = field.dataset.fromLink;
    const secret = location.hash === "#main" ? "" : location.hash.slice(1);
    if (secret) field.value = secret;
    if (mode === "check" && field.value) checkLink(field);
    // A one-time link stays in the address, so that a reload keeps it. A pupil's code must not stay in the history.
    if (!secret || mode === "check") return;
    history.replaceState(null, "", location.pathname);
    if (mode === "send") field.form.requestSubmit();
  }

  // A used link is told at once, and not after the form has been filled in.
  async function checkLink(field) {
    const { form } = field;
    document.querySelector("a.language").hash = field.value.split("#").pop();
    field.closest(".field").hidden = true;
    const body = new URLSearchParams({ csrf_token: form.csrf_token.value, link: field.value, link_only: "yes" });
    const reply = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } }).catch(() => null);
    const refused = reply?.status === 422;
    if (!document.querySelector("main > .alert")) document.getElementById("trouble").textContent = refused ? await reply.text() : "";
    field.closest(".field").hidden = !refused;
  }
  readLink();
  addEventListener("hashchange", readLink);

  // What was said of a form no longer holds once the form has changed.
  for (const name of ["input", "board:edited"]) {
    document.addEventListener(name, ({ target }) => target.name !== "tool" && document.querySelector("[data-until-changed]")?.remove());
  }

  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-show-again]")) target.form.requestSubmit(target.form.querySelector("[data-shows-again]"));
  });

  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-print]")) print();
    if (target.matches("[data-select]")) target.select();
    if (target.matches("[data-close-menu]") || !target.closest(".play-menu")) document.querySelector(".play-menu[open]")?.removeAttribute("open");
    if (target.matches("[data-close-menu], .preface summary")) document.querySelector("main [autofocus]")?.focus();
  });

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.matches("input, select, textarea, .squares *")) return;
    [...document.querySelectorAll("[data-shortcut]")].find((link) => link.dataset.shortcut === event.key)?.click();
  });

  // The latest marks are on the right.
  for (const box of document.querySelectorAll("[data-scroll-to-end]")) box.scrollLeft = box.scrollWidth;

  const regainFocus = () => {
    if (document.activeElement === document.body) document.querySelector("main [autofocus], main > .alert")?.focus();
  };
  // The second half of a double click can land where a button has just been.
  document.addEventListener("dblclick", () => getSelection().isCollapsed && regainFocus());
  if (document.querySelector("main > .alert") && !document.querySelector("[autofocus]")) regainFocus();

  document.addEventListener("page:changed", () => {
    for (const list of document.querySelectorAll(".moves")) {
      const row = list.querySelector("[aria-current]") ?? (list.querySelector("a") ? null : list.querySelector("li:last-child"));
      if (row) list.scrollTop = row.offsetTop - list.clientHeight / 2;
    }
  });
})();
