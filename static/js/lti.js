// The pages that a learning platform shows in its frame.
(() => {
  document.querySelector("[data-send-at-once]")?.submit();

  // The server cannot always tell that it is in a frame, and the site itself refuses to be in one.
  const link = document.querySelector("[data-opens-site]");
  if (link && window.top !== window) link.target = "_blank";
})();
