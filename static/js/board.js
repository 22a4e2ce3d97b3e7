// Picking squares by pointer or keyboard. The text fields hold the answer; the board only edits and mirrors them.
(() => {
  const CELL = ".squares [data-square]";
  const MIDDLE_CELL = 44;
  // Russian letters that are typed for the rows' Latin ones.
  const LOOK_ALIKES = { а: "a", в: "b", ь: "b", с: "c", е: "e", н: "h", к: "k", м: "m" };
  const KEY_STEPS = {
    ArrowLeft: { down: 0, across: -1 },
    ArrowRight: { down: 0, across: 1 },
    ArrowUp: { down: -1, across: 0 },
    ArrowDown: { down: 1, across: 0 },
    Home: { down: 0, across: -9 },
    End: { down: 0, across: 9 },
  };
  // What picking a cell does, by the board's data-pick.
  const PICKERS = { square: pickOneSquare, squares: pickAmongSquares, move: pickForMove, edit: pickInEditor };
  // Each of the editor's tools has a field of its own name.
  const EDITOR_TOOLS = ["blue", "red", "pair", "target", "stars"];
  const MOST_SQUARES = { pair: 2, target: 1 };
  const OTHER_SIDE = { blue: "red", red: "blue" };

  let cursorSquare = null;
  let drawnPosition = null;
  let lastAim = "";
  let focusWasOnBoard = false;

  const byId = (id) => document.getElementById(id);
  const boardArea = () => document.querySelector(".board-area");
  const pickMode = () => boardArea()?.dataset.pick;
  const allCells = () => [...document.querySelectorAll(CELL)];
  const pickedSquares = () => squaresIn(byId("pick"));
  const without = (squares, unwanted) => squares.filter((square) => square !== unwanted);

  // The squares that a text field names.
  function squaresIn(field) {
    const typed = (field?.value ?? "").toLowerCase().replace(/\s/g, "");
    const latin = typed.replace(/[а-я]/g, (letter) => LOOK_ALIKES[letter] ?? letter);
    return latin.match(/[a-hkm]\d/g) ?? [];
  }

  // The squares with this one taken out if it was among them, and added if it was not.
  function toggled(squares, square) {
    if (squares.includes(square)) return without(squares, square);
    return [...squares, square];
  }

  // Where each ring can go, by its square. Null if the page does not give that help.
  function targetsByRing() {
    return JSON.parse(byId("targets")?.dataset.targets ?? "null");
  }

  // The one cell that Tab stops at: the last one used, or else a ring of the side to move, or else the middle.
  function tabStop(cells) {
    const turn = boardArea()?.dataset.turn;
    const lastUsed = cells.find((cell) => cell.dataset.square === cursorSquare);
    const ownRing = cells.find((cell) => cell.dataset.ring && cell.dataset.ring === turn);
    return lastUsed ?? ownRing ?? cells[MIDDLE_CELL];
  }

  // Makes the cells show what the answer's field holds.
  function mirrorField() {
    const mode = pickMode();
    const picked = mode === "edit" ? [] : pickedSquares();
    let inReach = [];
    if (mode === "move" && picked.length === 1) {
      inReach = targetsByRing()?.[picked[0]] ?? [];
    }
    const cells = allCells();
    const stop = tabStop(cells);
    for (const cell of cells) {
      const { square } = cell.dataset;
      if (mode) cell.setAttribute("aria-selected", picked.includes(square));
      cell.classList.toggle("reach", inReach.includes(square));
      if (cell === stop) {
        cell.tabIndex = 0;
        // htmx gives focus back by id after a swap.
        cell.id = `square-${square}`;
      } else {
        cell.tabIndex = -1;
        cell.removeAttribute("id");
      }
    }
    if (mode === "squares" || mode === "move") {
      cells[0]?.closest(".squares").setAttribute("aria-multiselectable", true);
    }
  }

  // Has htmx ask the server to draw what is picked, unless that was the last thing asked for.
  function requestAim(aim) {
    if (aim !== lastAim) byId("aimer")?.dispatchEvent(new Event("aim"));
    lastAim = aim;
  }

  // Tells aim.js what is picked.
  function announcePick({ byHand }) {
    const detail = { picked: pickedSquares(), byHand };
    document.dispatchEvent(new CustomEvent("board:picked", { detail }));
  }

  // Brings the board up to date after a pick, or after typing in a field of squares.
  function afterChange() {
    mirrorField();
    announcePick({ byHand: true });
    if (pickMode() === "move") {
      const picked = pickedSquares();
      requestAim(picked.length === 2 ? picked.join("-") : "");
    } else if (pickMode() === "edit") {
      requestAim(EDITOR_TOOLS.map((tool) => byId(tool).value).join("/"));
    }
  }

  // Sends the square at once, as the whole answer.
  function pickOneSquare(cell) {
    byId("pick").value = cell.dataset.square;
    byId("answer").requestSubmit();
  }

  // Adds the square to the answer, or takes it out.
  function pickAmongSquares(cell) {
    byId("pick").value = toggled(pickedSquares(), cell.dataset.square).join(" ");
  }

  // Takes the cell as a move's ring if it holds one of the mover's, and otherwise as its target.
  function pickForMove(cell) {
    if (cell.dataset.ring === boardArea().dataset.turn) {
      pickRing(cell.dataset.square);
    } else {
      pickTarget(cell);
    }
  }

  // Whether a square holds a star, or is the finish.
  function isStarOrFinish(square) {
    const cell = allCells().find((candidate) => candidate.dataset.square === square);
    return ["star", "finish"].includes(cell?.dataset.goal);
  }

  // Picks the ring to move, or drops it if it alone was picked. A star that is aimed at stays the target.
  function pickRing(square) {
    const [ring, target] = pickedSquares();
    if (square !== ring && isStarOrFinish(target)) {
      byId("pick").value = `${square}-${target}`;
      return;
    }
    const pickedAgain = square === ring && !target;
    byId("pick").value = pickedAgain ? "" : square;
    announceTargets(square);
  }

  // Tells a screen reader where a ring can go, if the page shows that to others.
  function announceTargets(ring) {
    const targets = targetsByRing();
    if (!targets) return;
    const { canGo, cannotGo } = byId("targets").dataset;
    byId("announce").textContent = targets[ring] ? `${canGo} ${targets[ring].join(", ")}` : cannotGo;
  }

  // Picks where the ring goes, and moves on to the sum.
  function pickTarget(cell) {
    const { square } = cell.dataset;
    let [ring] = pickedSquares();
    // A star may be tapped first, and then a ring is picked for it.
    if (!ring && "goal" in cell.dataset) ring = window.ringFor(square);
    if (!ring) {
      pulseOwnRings();
      return;
    }
    byId("pick").value = `${ring}-${square}`;
    const sum = byId("sum");
    if (sum) {
      sum.focus({ preventScroll: true });
      sum.select();
    } else {
      // The analysis board asks for no sums.
      byId("answer").requestSubmit();
    }
  }

  // Shows which rings may be picked, to someone who tapped a square before a ring.
  function pulseOwnRings() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const ring of document.querySelectorAll(`.board-area .ring-${boardArea().dataset.turn}`)) {
      ring.animate({ strokeWidth: [1, 2.2, 1] }, 600);
    }
  }

  // Places or clears what the editor's chosen tool stands for. A ring takes the place of the other side's.
  function pickInEditor(cell) {
    const { square } = cell.dataset;
    const tool = document.querySelector("[name=tool]:checked").value;
    const most = MOST_SQUARES[tool] ?? 100;
    const squares = toggled(squaresIn(byId(tool)), square);
    byId(tool).value = squares.slice(-most).join(" ");
    if (tool in OTHER_SIDE) {
      const otherField = byId(OTHER_SIDE[tool]);
      otherField.value = without(squaresIn(otherField), square).join(" ");
    }
    document.dispatchEvent(new Event("board:edited"));
  }

  // Picks a cell in whichever way this board asks for.
  function pick(cell) {
    cursorSquare = cell.dataset.square;
    PICKERS[pickMode()]?.(cell);
    afterChange();
  }

  // Moves the focus from a cell by a key's step, as far as the board's edge.
  function moveCursor(cell, step) {
    const onBoard = (place) => Math.min(9, Math.max(0, place));
    const cells = allCells();
    const index = cells.indexOf(cell);
    const row = onBoard(Math.floor(index / 10) + step.down);
    const column = onBoard((index % 10) + step.across);
    const next = cells[row * 10 + column];
    cursorSquare = next.dataset.square;
    mirrorField();
    next.focus();
  }

  // On the board, keys pick and move. In a move's field, Enter goes on to the sum if that is still empty.
  function handleKey(event) {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const isOnCell = target.matches(CELL);
    if (target.id === "pick" && key === "Enter" && byId("sum")?.value === "") {
      event.preventDefault();
      byId("sum").focus();
    } else if (isOnCell && (key === "Enter" || key === " ")) {
      event.preventDefault();
      pick(target);
    } else if (isOnCell && key in KEY_STEPS) {
      event.preventDefault();
      moveCursor(target, KEY_STEPS[key]);
    }
  }

  // Slides each ring that has just moved from its old square to its new one.
  function slideRings() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const ring of document.querySelectorAll(".board-area [data-slide]")) {
      ring.animate({ translate: [ring.dataset.slide, "0 0"] }, { duration: 300, easing: "ease-in-out" });
    }
  }

  // Sets up a board that has just been drawn, and gives it back the focus that the old one had.
  function setUpBoard() {
    mirrorField();
    announcePick({ byHand: false });
    if (focusWasOnBoard && document.activeElement === document.body) {
      byId(`square-${cursorSquare}`)?.focus({ preventScroll: true });
    }
    const position = document.querySelector(".board-area .board")?.dataset.position;
    if (position === drawnPosition) return;
    lastAim = "";
    if (drawnPosition) slideRings();
    drawnPosition = position;
  }

  document.addEventListener("click", ({ target }) => {
    if (target.matches?.(CELL)) pick(target);
  });
  document.addEventListener("input", ({ target }) => {
    if (target.closest("#answer") && target.id !== "sum") afterChange();
  });
  document.addEventListener("keydown", handleKey);
  document.addEventListener("htmx:before:swap", () => {
    focusWasOnBoard = document.activeElement.matches(".squares *");
  });
  document.addEventListener("page:changed", setUpBoard);
})();
