// What test_play_screen.py holds the play screen to.
() => {
  const find = (selector) => document.querySelector(selector);
  const box = (selector) => find(selector).getBoundingClientRect().toJSON();
  const seen = (element) => element.checkVisibility({ opacityProperty: true }) && element.clientWidth !== 1;
  const seenText = (part) => [...part.querySelectorAll(".unseen")].reduce((text, hidden) => text.replace(hidden.innerText, ""), part.innerText);
  const overflows = (element) => element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
  const parts = [...document.querySelectorAll(".bubble > *, .remarks p")].filter(seen);
  const keys = [...document.querySelectorAll("#answer button, .play-bar > :is(button, .round-button)")].filter(seen);
  return {
    places: [box(".board-area"), box(".bubble"), box(".controls")],
    scrolls: [document.documentElement, find(".bubble")].some(overflows) || box(".controls").bottom > innerHeight,
    words: parts.flatMap((part) => seenText(part).split(/\s+/)).filter((word) => /\p{L}/u.test(word)),
    smallest: Math.min(...keys.flatMap((key) => [key.offsetWidth, key.offsetHeight])),
  };
}
