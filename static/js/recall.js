// Where a sum is given and only its result is typed: nothing that is typed while the reply travels is lost.
(() => {
  let sent = null;
  let typedMeanwhile = "";

  const resultField = () => document.querySelector("#answer[data-sum] #sum");

  // Stops Go from sending an empty result, as the second half of a double tap would.
  function ignoreEmptyResult(event) {
    const isPlainAnswer = event.target.matches("#answer[data-sum]") && !event.submitter?.name;
    if (!isPlainAnswer || resultField().value.trim()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // Empties the field once its result is on the way, so that it can take the next one.
  function makeRoom(event) {
    if (!event.target.matches?.("#answer[data-sum]")) return;
    sent = resultField().value;
    resultField().value = "";
  }

  // Notes what was typed since, just before the reply replaces the field.
  function keepTyping() {
    typedMeanwhile = sent === null ? "" : (resultField()?.value ?? "");
    sent = null;
  }

  // Puts that into the new field.
  function carryOver() {
    const field = resultField();
    if (field && typedMeanwhile) field.value = typedMeanwhile;
    typedMeanwhile = "";
  }

  // Gives a result back if it could not be sent.
  function giveBack() {
    const field = resultField();
    if (field && sent !== null) field.value = sent;
    sent = null;
  }

  // Tells the server how long the sum was held back by the last hop or by reading aloud. That time does not count.
  function noteHeld(event) {
    const held = document.querySelector("#answer [name=held]");
    if (held) held.value = Math.round(Math.max(Number(held.value), event.detail.millis));
  }

  // The last hop covers the new scene for a moment.
  function noteAnimation() {
    if (document.querySelector(".last-hop")) noteHeld({ detail: { millis: 600 } });
  }

  addEventListener("submit", ignoreEmptyResult, { capture: true });
  document.addEventListener("htmx:before:request", makeRoom);
  document.addEventListener("htmx:before:swap", keepTyping);
  document.addEventListener("page:changed", carryOver);
  document.addEventListener("page:changed", noteAnimation);
  document.addEventListener("request:failed", giveBack);
  document.addEventListener("speech:ended", noteHeld);
})();
