// What a pick shows at once, without the server: a ring's lines, the pair's paths, a blocker, and the three digits.
// It never shows a sum, nor which squares have one.
(() => {
  const area = () => document.querySelector(".play .board-area");
  const rowOf = (index) => Math.floor(index / 10);
  const centre = (index) => [(index % 10) * 10 + 5, rowOf(index) * 10 + 5];
  const digitOf = (cell) => Number(cell.dataset.square[1]);

  // The squares strictly between two that share a line, or null if they share none.
  function between(from, to) {
    const [down, across] = [rowOf(to) - rowOf(from), (to % 10) - (from % 10)];
    if (from === to || (down && across && Math.abs(down) !== Math.abs(across))) return null;
    const step = Math.sign(down) * 10 + Math.sign(across);
    return Array.from({ length: (to - from) / step - 1 }, (_, n) => from + step * (n + 1));
  }

  // Only to choose which of several partners to show.
  function haveSum(first, second, target, signs) {
    const endings = {
      "+": (a, b) => a + b,
      "-": (a, b) => a - b,
      "*": (a, b) => a * b,
      ":": (a, b) => a / b,
      "^": (a, b) => (a || b ? (a % 10) ** (b && (b % 4 || 4)) : NaN),
    };
    const numbers = (digit) => Array.from({ length: 10 }, (_, tens) => tens * 10 + digit);
    const pairs = numbers(first).flatMap((a) => numbers(second).flatMap((b) => [[a, b], [b, a]]));
    return [...signs].findIndex((sign) => pairs.some(([a, b]) => endings[sign](a, b) % 10 === target));
  }

  function bestPartner(cells, ring, target) {
    const { turn, signs } = area().dataset;
    const options = cells.flatMap((cell, partner) => {
      const path = between(partner, target);
      if (cell.dataset.ring !== turn || partner === ring || !path) return [];
      const blockers = [...path, ...between(ring, target)].filter((at) => cells[at].dataset.ring && at !== ring && at !== partner);
      const sign = haveSum(digitOf(cells[ring]), digitOf(cell), digitOf(cells[target]), signs);
      return [{ partner, blockers, rank: (blockers.length ? 20 : 0) + (sign < 0 ? 10 : sign) }];
    });
    return options.sort((one, other) => one.rank - other.rank)[0];
  }

  function draw(className, segments) {
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("class", `aimed ${className}`);
    path.setAttribute("d", segments.map(([from, to]) => `M${centre(from)}L${centre(to)}`).join(""));
    area().querySelector(".board .edge").after(path);
  }

  function linesOf(ring) {
    const onEdge = (at) => [0, 9].includes(at % 10) || [0, 9].includes(rowOf(at));
    return [...Array(100).keys()].filter((at) => onEdge(at) && between(ring, at)).map((at) => [ring, at]);
  }

  function showDigits(cells) {
    document.querySelectorAll(".move .three-digits :is(button, b)").forEach((slot, place) => {
      slot.textContent = cells[place] ? digitOf(cells[place]) : "";
      if (place < 2) slot.dataset.types = slot.textContent;
    });
  }

  function shake(square) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    area().querySelector(`[data-on="${square}"]`)?.animate({ translate: ["0", "-1px", "1px", "-1px", "1px", "0"] }, 350);
  }

  document.addEventListener("board:picked", ({ detail: { picked, byHand } }) => {
    if (area()?.dataset.pick !== "move") return;
    area().querySelectorAll(".aimed").forEach((path) => path.remove());
    const cells = [...area().querySelectorAll("[data-square]")];
    const [ring = -1, target = -1] = picked.map((square) => cells.findIndex((cell) => cell.dataset.square === square));
    const found = ring >= 0 && target >= 0 && between(ring, target) && bestPartner(cells, ring, target);
    showDigits([cells[ring], found && cells[found.partner], cells[target]]);
    if (found) draw(found.blockers.length ? "stopped" : "meeting", [[ring, target], [found.partner, target]]);
    else if (ring >= 0) draw("sight", linesOf(ring));
    if (found && byHand) found.blockers.forEach((at) => shake(cells[at].dataset.square));
  });

  // A ring of one's own that could go to a square, as far as lines tell: the nearest. Null if none is on a line.
  window.nearestRingTo = (square) => {
    const cells = [...area().querySelectorAll("[data-square]")];
    const target = cells.findIndex((cell) => cell.dataset.square === square);
    const rings = cells.flatMap((cell, at) => (cell.dataset.ring === area().dataset.turn && between(at, target) ? [at] : []));
    return cells[rings.sort((one, other) => between(one, target).length - between(other, target).length)[0]]?.dataset.square ?? null;
  };
})();
