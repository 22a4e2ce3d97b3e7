// Sounds and reading aloud. Each is one tap on or off, and is remembered in this browser.
(() => {
  // Each tune's notes, in hertz.
  const TUNES = { tap: [660], right: [523, 784], wrong: [262, 247], hint: [440, 554], won: [523, 659, 784, 1047] };
  const NOTE_SECONDS = 0.11;
  const TAP_VOLUME = 0.05;
  const TUNE_VOLUME = 0.15;
  const NO_VOICE_SHOWN_MS = 4000;
  const switches = { sound: true, speech: false, ...savedSwitches() };
  let audio;
  let hasSpoken = false;

  // The switches as this browser last left them.
  function savedSwitches() {
    try {
      return JSON.parse(localStorage.switches ?? "{}");
    } catch {
      // Storage can be turned off.
      return {};
    }
  }

  // Remembers the switches for later pages.
  function saveSwitches() {
    try {
      localStorage.switches = JSON.stringify(switches);
    } catch {
      // Storage can be turned off.
    }
  }

  // Makes each switch's button show whether it is on.
  function showSwitches() {
    for (const button of document.querySelectorAll("[data-switch]")) {
      button.setAttribute("aria-pressed", switches[button.dataset.switch]);
    }
  }

  // Plays one note, which fades away under the next.
  function playNote(frequency, start, volume) {
    const end = start + 2 * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const fader = new GainNode(audio);
    fader.gain.setValueAtTime(volume, start);
    fader.gain.exponentialRampToValueAtTime(0.001, end);
    note.connect(fader).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }

  // Plays one of TUNES, if sound is on.
  function play(tune) {
    if (!switches.sound || !window.AudioContext) return;
    audio ??= new AudioContext();
    const volume = tune === "tap" ? TAP_VOLUME : TUNE_VOLUME;
    for (const [place, frequency] of TUNES[tune].entries()) {
      playNote(frequency, audio.currentTime + place * NOTE_SECONDS, volume);
    }
  }

  // Plays the tune for the win or the feedback that the page shows, if it shows any.
  function playVerdict() {
    if (document.querySelector(".play .confetti")) {
      play("won");
      return;
    }
    const tone = ["right", "wrong", "hint"].find((name) => document.querySelector(`.bubble .feedback.${name}`));
    if (tone) play(tone);
  }

  // A voice on this device for the page's language. Other voices send the text to a server.
  function localVoice() {
    const voices = window.speechSynthesis?.getVoices() ?? [];
    return voices.find((voice) => voice.localService && voice.lang.startsWith(document.documentElement.lang));
  }

  // What to read aloud: the bubble's message or else its question, a new picture's idea, and a sum that is given.
  function wordsToSpeak() {
    const message = document.querySelector(".bubble :is(.feedback, .alert)");
    const givenSum = document.querySelector("#answer[data-sum] label");
    const idea = document.querySelector(".play .strategy.animated figcaption");
    const parts = [message, idea, givenSum, ...document.querySelectorAll("[data-spoken]")];
    if (!message && !givenSum) parts.push(document.querySelector(".bubble #question"));
    return parts.map((part) => part?.innerText ?? "").join(" ");
  }

  // Stops any reading. Then, if speech is on, reads the screen.
  function speak() {
    window.speechSynthesis?.cancel();
    const words = wordsToSpeak().trim();
    const voice = switches.speech && localVoice();
    if (!words || !voice) return;
    const utterance = new SpeechSynthesisUtterance(words);
    const startedAt = performance.now();
    utterance.voice = voice;
    utterance.lang = voice.lang;
    utterance.onstart = () => {
      hasSpoken = true;
    };
    utterance.onend = () => {
      document.dispatchEvent(new CustomEvent("speech:ended", { detail: { millis: performance.now() - startedAt } }));
    };
    speechSynthesis.speak(utterance);
  }

  // Says for a few seconds that this device cannot read aloud.
  function showNoVoice(message) {
    const trouble = document.getElementById("trouble");
    trouble.textContent = message;
    setTimeout(() => {
      if (trouble.textContent === message) trouble.replaceChildren();
    }, NO_VOICE_SHOWN_MS);
  }

  // Turns a switch on or off, and gives a sample of what is now on.
  function flip(button) {
    const name = button.dataset.switch;
    if (name === "speech" && !switches.speech && !localVoice()) {
      showNoVoice(button.dataset.noVoice);
      return;
    }
    switches[name] = !switches[name];
    saveSwitches();
    showSwitches();
    if (name === "speech") {
      speak();
    } else {
      play("right");
    }
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest(".play :is([data-key], [data-types], [data-pick] [data-square])")) play("tap");
    const button = target.closest("[data-switch]");
    if (button) {
      flip(button);
    } else if (switches.speech && !hasSpoken) {
      // iOS lets a page speak only once it has done so from a tap.
      speak();
    }
  });
  document.addEventListener("page:changed", showSwitches);
  document.addEventListener("page:changed", speak);
  document.addEventListener("htmx:after:swap", playVerdict);
  document.addEventListener("page:updated", playVerdict);
  window.speechSynthesis?.addEventListener("voiceschanged", speak, { once: true });
})();
