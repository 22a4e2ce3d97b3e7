// What a pick shows at once, without the server: a ring's lines, the pair's paths, a blocker, and the three digits.
// It never shows a sum, nor which squares have one.
// A square is known here by its index: its place among the board's cells, from 0 at the top left to 99.
(() => {
  const OPERATIONS = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    ":": (a, b) => a / b,
    "^": smallPower,
  };
  // Partners are ranked by their first sign that gives a sum. Having no sum is worse, and a blocked path worse still.
  const NO_SUM_RANK = 10;
  const BLOCKED_RANK = 20;

  const boardArea = () => document.querySelector(".play .board-area");
  const allCells = () => [...boardArea().querySelectorAll("[data-square]")];
  const indexOfSquare = (cells, square) => cells.findIndex((cell) => cell.dataset.square === square);
  const rowOf = (index) => Math.floor(index / 10);
  const columnOf = (index) => index % 10;
  const digitOf = (cell) => Number(cell.dataset.square[1]);
  const isOwnRing = (cell) => cell.dataset.ring === boardArea().dataset.turn;

  // The squares strictly between two that share a line, or null if they share none.
  function between(from, to) {
    const down = rowOf(to) - rowOf(from);
    const across = columnOf(to) - columnOf(from);
    const shareALine = down === 0 || across === 0 || Math.abs(down) === Math.abs(across);
    if (from === to || !shareALine) return null;
    const step = Math.sign(down) * 10 + Math.sign(across);
    const squares = [];
    for (let index = from + step; index !== to; index += step) {
      squares.push(index);
    }
    return squares;
  }

  // A small number that ends as the power does. Last digits repeat with every fourth exponent, and 0⁰ does not count.
  function smallPower(base, exponent) {
    if (base === 0 && exponent === 0) return NaN;
    if (exponent === 0) return 1;
    return (base % 10) ** (exponent % 4 || 4);
  }

  // Whether the sign makes the target digit from some numbers under 100 that end in the two digits.
  function hasSum(sign, firstDigit, secondDigit, targetDigit) {
    const operation = OPERATIONS[sign];
    for (let first = firstDigit; first < 100; first += 10) {
      for (let second = secondDigit; second < 100; second += 10) {
        if (operation(first, second) % 10 === targetDigit) return true;
        if (operation(second, first) % 10 === targetDigit) return true;
      }
    }
    return false;
  }

  // How good a partner is for a move: its blockers, and a rank. The lowest rank is the one to show.
  function weighPartner(cells, ring, partner, target) {
    const paths = [...between(partner, target), ...between(ring, target)];
    const blockers = paths.filter((index) => cells[index].dataset.ring && index !== ring && index !== partner);
    const digits = [ring, partner, target].map((index) => digitOf(cells[index]));
    let rank = [...boardArea().dataset.signs].findIndex((sign) => hasSum(sign, ...digits));
    if (rank < 0) rank = NO_SUM_RANK;
    if (blockers.length) rank += BLOCKED_RANK;
    return { partner, blockers, rank };
  }

  // The partner to show for a ring's move. There is none unless the ring and another both look at the target.
  function bestPartner(cells, ring, target) {
    if (ring < 0 || target < 0 || !between(ring, target)) return undefined;
    const options = [];
    for (const [partner, cell] of cells.entries()) {
      if (isOwnRing(cell) && partner !== ring && between(partner, target)) {
        options.push(weighPartner(cells, ring, partner, target));
      }
    }
    options.sort((first, second) => first.rank - second.rank);
    return options[0];
  }

  // The middle of a square in the board's picture, as "x,y".
  function centre(index) {
    return `${columnOf(index) * 10 + 5},${rowOf(index) * 10 + 5}`;
  }

  // Draws straight lines on the board, each given as the two squares that it joins.
  function drawLines(className, lines) {
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("class", `aimed ${className}`);
    path.setAttribute("d", lines.map(([from, to]) => `M${centre(from)}L${centre(to)}`).join(""));
    boardArea().querySelector(".board .edge").after(path);
  }

  // The lines that a ring looks along, each as far as the board's edge.
  function linesOf(ring) {
    const lines = [];
    for (let index = 0; index < 100; index++) {
      const onEdge = [0, 9].includes(columnOf(index)) || [0, 9].includes(rowOf(index));
      if (onEdge && between(ring, index)) lines.push([ring, index]);
    }
    return lines;
  }

  // Fills the three slots beside the answer from the cells of the ring, its partner and the target.
  function showDigits(cells) {
    const slots = document.querySelectorAll(".move .three-digits :is(button, b)");
    for (const [place, slot] of slots.entries()) {
      const cell = cells[place];
      slot.textContent = cell ? (cell.dataset.number ?? digitOf(cell)) : "";
      // The two rings' slots are also keys.
      if (place < 2) slot.dataset.types = slot.textContent;
    }
  }

  // Shakes the ring on a square, to show that it is in the way.
  function shake(square) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const ring = boardArea().querySelector(`[data-on="${square}"]`);
    ring?.animate({ translate: ["0", "-1px", "1px", "-1px", "1px", "0"] }, 350);
  }

  // Shows the picked ring's lines or, once a target is picked too, the paths of the ring and its partner.
  function showPick(event) {
    if (boardArea()?.dataset.pick !== "move") return;
    for (const path of boardArea().querySelectorAll(".aimed")) {
      path.remove();
    }
    const { picked, byHand } = event.detail;
    const cells = allCells();
    const ring = indexOfSquare(cells, picked[0]);
    const target = indexOfSquare(cells, picked[1]);
    const best = bestPartner(cells, ring, target);
    showDigits([cells[ring], cells[best?.partner], cells[target]]);
    if (!best) {
      if (ring >= 0) drawLines("sight", linesOf(ring));
      return;
    }
    const paths = [ring, best.partner].map((from) => [from, target]);
    drawLines(best.blockers.length ? "stopped" : "meeting", paths);
    if (!byHand) return;
    for (const blocker of best.blockers) {
      shake(cells[blocker].dataset.square);
    }
  }

  // How many other stars could be hopped to next, if the ring went to the target.
  function starsLeftInReach(cells, ring, target) {
    const partner = bestPartner(cells, ring, target)?.partner;
    if (partner === undefined) return 0;
    const isInReach = (cell, star) => {
      if (cell.dataset.goal !== "star" || !between(partner, star) || !between(target, star)) return false;
      const digits = [partner, target, star].map((index) => digitOf(cells[index]));
      return [...boardArea().dataset.signs].some((sign) => hasSum(sign, ...digits));
    };
    return cells.filter(isInReach).length;
  }

  // The ring to send to a square: the one that leaves most stars in reach, or else the nearest. Null if none sees it.
  function ringFor(square) {
    const cells = allCells();
    const target = indexOfSquare(cells, square);
    const rings = [...cells.keys()].filter((index) => isOwnRing(cells[index]) && between(index, target));
    if (!rings.length) return null;
    const cost = (ring) => between(ring, target).length - 10 * starsLeftInReach(cells, ring, target);
    rings.sort((first, second) => cost(first) - cost(second));
    return cells[rings[0]].dataset.square;
  }

  document.addEventListener("board:picked", showPick);
  // For board.js.
  window.ringFor = ringFor;
})();
