// Sounds and reading aloud. Each is one tap on or off, and is remembered in this browser.
(() => {
  const TUNES = { tap: [660], right: [523, 784], wrong: [262, 247], hint: [440, 554], won: [523, 659, 784, 1047] };
  const NOTE_SECONDS = 0.11;
  const on = { sound: true, speech: false };
  let audio;
  try {
    Object.assign(on, JSON.parse(localStorage.switches ?? "{}"));
  } catch { /* Storage can be turned off. */ }

  function play(tune) {
    if (!on.sound || !TUNES[tune] || !window.AudioContext) return;
    audio ??= new AudioContext();
    TUNES[tune].forEach((frequency, place) => {
      const start = audio.currentTime + place * NOTE_SECONDS;
      const [note, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
      volume.gain.setValueAtTime(tune === "tap" ? 0.05 : 0.15, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(start + 2 * NOTE_SECONDS);
    });
  }

  // Other voices send the text to a server.
  const ownVoice = () => window.speechSynthesis?.getVoices().find((voice) => voice.localService && voice.lang.startsWith(document.documentElement.lang));

  function speak() {
    window.speechSynthesis?.cancel();
    const words = document.querySelector(".bubble :is(.feedback, .alert)") ?? document.querySelector(".bubble #question");
    if (!on.speech || !words || !ownVoice()) return;
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words.innerText), { voice: ownVoice(), lang: ownVoice().lang }));
  }

  const showSwitches = () => document.querySelectorAll("[data-switch]").forEach((button) => button.setAttribute("aria-pressed", on[button.dataset.switch]));

  document.addEventListener("click", ({ target }) => {
    if (target.closest(".play :is([data-key], [data-types], [data-pick] [data-square])")) play("tap");
    const button = target.closest("[data-switch]");
    if (!button) return;
    const name = button.dataset.switch;
    const noVoice = name === "speech" && !on.speech && !ownVoice();
    if (noVoice) {
      const trouble = document.getElementById("trouble");
      trouble.textContent = button.dataset.noVoice;
      return setTimeout(() => trouble.textContent === button.dataset.noVoice && trouble.replaceChildren(), 4000);
    }
    on[name] = !on[name];
    try {
      localStorage.switches = JSON.stringify(on);
    } catch { /* As above. */ }
    showSwitches();
    if (name === "speech") speak();
    else play("right");
  });

  document.addEventListener("page:changed", () => {
    showSwitches();
    speak();
  });
  window.speechSynthesis?.addEventListener("voiceschanged", speak, { once: true });
  for (const name of ["htmx:after:swap", "page:updated"]) {
    document.addEventListener(name, () => {
      const tone = ["right", "wrong", "hint"].find((one) => document.querySelector(`.bubble .feedback.${one}`));
      play(document.querySelector(".play .confetti") ? "won" : tone);
    });
  }
})();
