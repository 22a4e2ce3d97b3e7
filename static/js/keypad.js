// The on-screen keypad. On a touch screen it stands in for the system's keyboard, which would cover the board.
(() => {
  document.addEventListener("page:changed", () => {
    for (const field of document.querySelectorAll("[data-tapped]")) {
      field.removeAttribute("data-tapped");
      field.setSelectionRange(field.value.length, field.value.length);
      if (matchMedia("(pointer: coarse)").matches) field.inputMode = "none";
    }
  });

  document.addEventListener("pointerdown", ({ target }) => {
    // Squares have letters, so a tap on their field asks for the real keyboard.
    if (target.id === "pick") target.inputMode = "text";
  });

  // The field keeps the focus, so Enter still sends it.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest("[data-key], [data-types]")) event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-key]")?.dataset.key ?? (target.dataset?.types || undefined);
    if (key === undefined) return;
    const field = document.getElementById("sum");
    const { selectionStart: start, selectionEnd: end } = field;
    field.setRangeText(key, key === "" && start === end ? Math.max(0, start - 1) : start, end, "end");
    field.focus({ preventScroll: true });
  });
})();
