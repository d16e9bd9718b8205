// Soft sounds, synthesised so that there is no file to load.

import { wants } from "./comfort.js";

const VOLUME = 0.12;
const [C, E, G, HIGH_C, HIGH_E] = [523, 659, 784, 1047, 1319];

// Each note is its pitch in hertz, then when it starts and how long it rings, in seconds.
const TUNES = {
  turn: [[E, 0, 0.3], [HIGH_C, 0.13, 0.5]],
  right: [[G, 0, 0.2], [HIGH_E, 0.1, 0.45]],
  chip: [[2100, 0, 0.04], [2600, 0.06, 0.06]],
  special: [[G, 0, 0.2], [HIGH_C, 0.08, 0.2], [HIGH_E, 0.16, 0.5]],
  family: [[C, 0, 0.3], [E, 0.1, 0.3], [G, 0.2, 0.3], [HIGH_C, 0.3, 0.7]],
  podium: [[G, 0, 0.2], [G, 0.16, 0.2], [G, 0.32, 0.2], [HIGH_C, 0.5, 1], [HIGH_E, 0.5, 1], [C, 0.5, 1]],
};

let audio = null;
let noise = null;

function wake() {
  if (!wants("sounds")) return false;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  return true;
}

function fading(start, seconds) {
  const envelope = audio.createGain();
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(VOLUME, start + 0.01);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  envelope.connect(audio.destination);
  return envelope;
}

function ring(frequency, start, seconds) {
  const note = new OscillatorNode(audio, { type: "triangle", frequency });
  note.connect(fading(start, seconds));
  note.start(start);
  note.stop(start + seconds);
}

// A card's sound is a short burst of filtered noise.
function slide(start) {
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate / 5, audio.sampleRate);
    noise.copyToChannel(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1), 0);
  }
  const breath = new AudioBufferSourceNode(audio, { buffer: noise });
  breath.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: 2400 })).connect(fading(start, 0.18));
  breath.start(start);
}

// Any name that is not a tune's plays the card's sound.
export function sound(name, delay = 0) {
  if (!wake()) return;
  // Until a tap lets the browser play, sounds would pile up and then all come at once.
  if (audio.state !== "running" && !navigator.userActivation?.hasBeenActive) return;
  const start = audio.currentTime + delay / 1000;
  if (!TUNES[name]) return slide(start);
  for (const [pitch, after, seconds] of TUNES[name]) ring(pitch, start + after, seconds);
}

document.addEventListener("click", wake);
document.addEventListener("comfort:changed", ({ target }) => target.dataset.comfort === "sounds" && sound("turn"));
