// Runs before the page is drawn: tells the styles that scripts work, tells the server the time zone, and loads htmx.
(() => {
  const COOKIE_SECONDS = 400 * 24 * 60 * 60;
  const WAIT_FOR_CDN_MS = 300;
  const { bundled, cdn, integrity, daily } = document.currentScript.dataset;
  let htmxIsChosen = false;

  // Puts the browser's time zone in a cookie, unless it is there already.
  function tellTimeZone() {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const cookie = `zone=${zone}`;
    if (!zone || document.cookie.split("; ").includes(cookie)) return;
    const secure = location.protocol === "https:" ? "; Secure" : "";
    document.cookie = `${cookie}; Path=/; Max-Age=${COOKIE_SECONDS}; SameSite=Lax${secure}`;
    addEventListener("DOMContentLoaded", () => {
      // If the browser refuses cookies, a reload would bring the same page for ever.
      if (showsAnotherDay() && document.cookie.includes(cookie)) location.reload();
    });
  }

  // Whether this page, which was made without the time zone, shows another day's puzzles.
  function showsAnotherDay() {
    // Swedish dates are written as the server's are: 2025-12-31.
    const today = new Date().toLocaleDateString("sv");
    return location.pathname === daily && document.getElementById("who")?.dataset.today !== today;
  }

  // Adds an element with these properties to the page's head.
  function addToHead(tag, properties) {
    const element = document.createElement(tag);
    Object.assign(element, properties);
    document.head.append(element);
  }

  // Loads a copy of htmx, unless one has been chosen already.
  function chooseHtmx(properties) {
    if (htmxIsChosen) return;
    htmxIsChosen = true;
    addToHead("script", properties);
  }

  // Loads htmx from the CDN if that answers at once, and otherwise from this site.
  function loadHtmx() {
    const chooseBundled = () => chooseHtmx({ src: bundled });
    if (!cdn) {
      chooseBundled();
      return;
    }
    const checked = { integrity, crossOrigin: "anonymous" };
    const fallBack = () => addToHead("script", { src: bundled });
    const chooseCdn = () => chooseHtmx({ src: cdn, ...checked, onerror: fallBack });
    // School networks stall CDNs. A preload can be given up on; a script tag cannot.
    addToHead("link", {
      rel: "preload",
      as: "script",
      href: cdn,
      ...checked,
      onload: chooseCdn,
      onerror: chooseBundled,
    });
    setTimeout(chooseBundled, WAIT_FOR_CDN_MS);
  }

  document.documentElement.classList.add("scripted");
  tellTimeZone();
  loadHtmx();
})();
