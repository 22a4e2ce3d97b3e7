// Runs before the page is drawn: tells the styles that scripts work, tells the server the time zone, and loads htmx.
(() => {
  const { bundled, cdn, integrity, daily } = document.currentScript.dataset;
  document.documentElement.classList.add("scripted");

  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zone && !document.cookie.split("; ").includes(`zone=${zone}`)) {
    const secure = location.protocol === "https:" ? "; Secure" : "";
    document.cookie = `zone=${zone}; Path=/; Max-Age=34560000; SameSite=Lax${secure}`;
    addEventListener("DOMContentLoaded", () => {
      // This page was made without the zone, so it may show another day's puzzles.
      const today = new Date().toLocaleDateString("sv");
      const wrongDay = location.pathname === daily && document.getElementById("who")?.dataset.today !== today;
      if (wrongDay && document.cookie.includes(`zone=${zone}`)) location.reload();
    });
  }

  const add = (tag, properties) => document.head.append(Object.assign(document.createElement(tag), properties));
  let chosen = false;
  const load = (properties) => {
    if (!chosen) add("script", properties);
    chosen = true;
  };
  const loadBundled = () => load({ src: bundled });
  if (!cdn) return loadBundled();
  // School networks stall CDNs. A preload can be given up on; a script tag cannot.
  const checked = { integrity, crossOrigin: "anonymous" };
  const loadCdn = () => load({ src: cdn, ...checked, onerror: () => add("script", { src: bundled }) });
  add("link", { rel: "preload", as: "script", href: cdn, ...checked, onload: loadCdn, onerror: loadBundled });
  setTimeout(loadBundled, 300);
})();
