// The pages that a learning platform shows in its frame.
document.querySelector("[data-send-at-once]")?.submit();
// The server cannot always tell that it is in a frame, and the site itself refuses to be in one.
const opener = document.querySelector("[data-opens-site]");
if (opener && window.top !== window) opener.target = "_blank";
