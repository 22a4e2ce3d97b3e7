// The on-screen keypad. On a touch screen it stands in for the system's keyboard, which would cover the board.
(() => {
  // The erasing key is the one that types nothing.
  const ERASE = "";

  // Puts the caret at the end of each new answer field, and keeps the system's keyboard away from it.
  function setUpFields() {
    for (const field of document.querySelectorAll("[data-tapped]")) {
      field.removeAttribute("data-tapped");
      field.setSelectionRange(field.value.length, field.value.length);
      if (matchMedia("(pointer: coarse)").matches) field.inputMode = "none";
    }
  }

  // Types a key's text into the sum, in place of whatever is selected there.
  function type(text) {
    const field = document.getElementById("sum");
    const end = field.selectionEnd;
    let start = field.selectionStart;
    if (text === ERASE && start === end) start = Math.max(0, start - 1);
    field.setRangeText(text, start, end, "end");
    field.focus({ preventScroll: true });
  }

  document.addEventListener("page:changed", setUpFields);

  // Squares have letters, so a tap on their field asks for the real keyboard.
  document.addEventListener("pointerdown", ({ target }) => {
    if (target.id === "pick") target.inputMode = "text";
  });

  // The field keeps the focus, so Enter still sends it.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest("[data-key], [data-types]")) event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-key]");
    if (key) {
      type(key.dataset.key);
    } else if (target.dataset?.types) {
      type(target.dataset.types);
    }
  });
})();
