// What Safari 15.4 lacks. Many school iPads go no further.
(() => {
  // Sends a form as a press of its button would, so that it is checked and htmx hears of it.
  HTMLFormElement.prototype.requestSubmit ??= function requestSubmit(submitter) {
    if (submitter) {
      submitter.click();
      return;
    }
    const button = document.createElement("button");
    button.hidden = true;
    this.append(button);
    button.click();
    button.remove();
  };

  // A signal that aborts a request after some time.
  AbortSignal.timeout ??= (millis) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), millis);
    return controller.signal;
  };
})();
