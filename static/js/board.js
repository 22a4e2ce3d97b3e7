// Picking squares by pointer or keyboard. The text fields hold the answer; the board only edits and mirrors them.
(() => {
  const byId = (id) => document.getElementById(id);
  const LOOK_ALIKES = { а: "a", в: "b", ь: "b", с: "c", е: "e", н: "h", к: "k", м: "m" };
  const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0], Home: [0, -9], End: [0, 9] };
  let cursor = null;
  let drawn = null;
  let aimed = "";

  const squaresIn = (field) => {
    const latin = (field?.value ?? "").toLowerCase().replace(/[а-я]/g, (letter) => LOOK_ALIKES[letter] ?? letter);
    return latin.replace(/\s/g, "").match(/[a-hkm]\d/g) ?? [];
  };
  const toggled = (squares, square) => (squares.includes(square) ? squares.filter((s) => s !== square) : [...squares, square]);
  const boardArea = () => document.querySelector(".board-area");
  const cells = () => [...document.querySelectorAll(".squares [data-square]")];
  const targets = () => JSON.parse(boardArea()?.dataset.targets ?? "null");

  function mirror() {
    const mode = boardArea()?.dataset.pick;
    const picked = mode && mode !== "edit" ? squaresIn(byId("pick")) : [];
    const reach = mode === "move" && picked.length === 1 ? (targets()?.[picked[0]] ?? []) : [];
    const all = cells();
    const entry = all.find((cell) => cell.dataset.square === cursor) ?? all.find((cell) => cell.dataset.ring === boardArea()?.dataset.turn && cell.dataset.ring) ?? all[44];
    for (const cell of all) {
      if (mode) cell.setAttribute("aria-selected", picked.includes(cell.dataset.square));
      cell.classList.toggle("reach", reach.includes(cell.dataset.square));
      cell.tabIndex = cell === entry ? 0 : -1;
      // htmx gives focus back by id after a swap.
      if (cell === entry) cell.id = `square-${cell.dataset.square}`;
      else cell.removeAttribute("id");
    }
    if (mode === "squares" || mode === "move") all[0]?.closest(".squares").setAttribute("aria-multiselectable", true);
  }

  function aim(what) {
    if (what !== aimed) byId("aimer")?.dispatchEvent(new Event("aim"));
    aimed = what;
  }

  const tellPicked = (byHand) => document.dispatchEvent(new CustomEvent("board:picked", { detail: { picked: squaresIn(byId("pick")), byHand } }));

  function changed() {
    mirror();
    tellPicked(true);
    const mode = boardArea()?.dataset.pick;
    const picked = squaresIn(byId("pick"));
    if (mode === "move") aim(picked.length === 2 ? picked.join("-") : "");
    if (mode === "edit") aim(["blue", "red", "pair", "target", "stars"].map((id) => byId(id).value).join("/"));
  }

  const PICKS = {
    square(square) {
      byId("pick").value = square;
      byId("answer").requestSubmit();
    },
    squares(square) {
      byId("pick").value = toggled(squaresIn(byId("pick")), square).join(" ");
    },
    move(square, cell) {
      const { turn, canGo, cannotGo } = boardArea().dataset;
      const [ring, target] = squaresIn(byId("pick"));
      // A star may be tapped first, and then its nearest ring is picked.
      const mover = ring ?? ("goal" in cell.dataset ? nearestRingTo(square) : null);
      const aimsAtGoal = target && cells().some(({ dataset }) => dataset.square === target && ["star", "finish"].includes(dataset.goal));
      if (cell.dataset.ring === turn && aimsAtGoal && square !== ring) {
        byId("pick").value = `${square}-${target}`;
      } else if (cell.dataset.ring === turn) {
        byId("pick").value = ring === square && !target ? "" : square;
        const reach = targets()?.[square];
        if (targets()) byId("announce").textContent = reach ? `${canGo} ${reach.join(", ")}` : cannotGo;
      } else if (mover) {
        byId("pick").value = `${mover}-${square}`;
        // The analysis board asks for no sums.
        if (!byId("sum")) return byId("answer").requestSubmit();
        byId("sum").focus({ preventScroll: true });
        byId("sum").select();
      } else {
        // A square before a ring: show which rings are theirs to pick.
        for (const own of document.querySelectorAll(`.board-area .ring-${turn}`)) own.animate({ strokeWidth: [1, 2.2, 1] }, 600);
      }
    },
    edit(square) {
      const tool = document.querySelector("[name=tool]:checked").value;
      const most = { pair: 2, target: 1 }[tool] ?? 100;
      byId(tool).value = toggled(squaresIn(byId(tool)), square).slice(-most).join(" ");
      const other = byId({ blue: "red", red: "blue" }[tool]);
      if (other) other.value = squaresIn(other).filter((s) => s !== square).join(" ");
      document.dispatchEvent(new Event("board:edited"));
    },
  };

  function pick(cell) {
    cursor = cell.dataset.square;
    PICKS[boardArea().dataset.pick]?.(cursor, cell);
    changed();
  }

  document.addEventListener("click", ({ target }) => {
    if (target.matches?.(".squares [data-square]")) pick(target);
  });

  document.addEventListener("input", ({ target }) => {
    if (target.closest("#answer") && target.id !== "sum") changed();
  });

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (target.id === "pick" && key === "Enter" && byId("sum") && !byId("sum").value) {
      event.preventDefault();
      return byId("sum").focus();
    }
    if (!target.matches(".squares [data-square]")) return;
    if (key === "Enter" || key === " ") pick(target);
    else if (key in STEPS) {
      const all = cells();
      const at = all.indexOf(target);
      const [row, column] = [Math.floor(at / 10), at % 10].map((place, axis) => Math.min(9, Math.max(0, place + STEPS[key][axis])));
      cursor = all[row * 10 + column].dataset.square;
      mirror();
      all[row * 10 + column].focus();
    } else return;
    event.preventDefault();
  });

  let onBoard = false;
  document.addEventListener("htmx:before:swap", () => (onBoard = document.activeElement.matches(".squares *")));

  document.addEventListener("page:changed", () => {
    mirror();
    tellPicked(false);
    if (onBoard && document.activeElement === document.body) byId(`square-${cursor}`)?.focus({ preventScroll: true });
    const position = document.querySelector(".board-area .board")?.dataset.position;
    if (position !== drawn) aimed = "";
    if (drawn && position !== drawn && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      document.querySelectorAll(".board-area [data-slide]").forEach((ring) => {
        ring.animate({ translate: [ring.dataset.slide, "0 0"] }, { duration: 300, easing: "ease-in-out" });
      });
    }
    drawn = position;
  });
})();
