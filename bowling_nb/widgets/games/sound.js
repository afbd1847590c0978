// Plays a film's cues. Every sound is made here, from noise and sine waves.

import { read, write } from "../base/storage.js";

/** @typedef {{frame: number, sound: string, loudness: number, until: number}} Cue As in sound.py. */
/** @typedef {import("../base/projector.js").Projector} Projector */

const STALE_AFTER_S = 0.25; // A cue that was skipped over stays silent.
const SWITCHED = "bowling-sound";

/** @type {Record<string, {rings: number[], seconds: number, click: number}>} Pitches are in hertz. */
const KNOCKS = {
  ball: { rings: [150, 410, 870], seconds: 0.2, click: 1500 },
  pin: { rings: [620, 1130, 1870], seconds: 0.12, click: 2800 },
  thud: { rings: [75, 130], seconds: 0.18, click: 350 },
  card: { rings: [], seconds: 0.09, click: 3800 },
};
/** @type {Record<string, number>} The highest pitch that gets through. */
const RUMBLES = { roll: 170, gutter: 480 };
/** @type {Record<string, number[]>} Semitones above the C of 523 Hz. */
const TUNES = { strike: [0, 4, 7, 12, 16], spare: [0, 7, 12] };

class Speaker {
  #audio = new AudioContext();
  #out = new DynamicsCompressorNode(this.#audio); // Ten pins at once must not clip.
  #noise = new AudioBuffer({ length: 96000, sampleRate: 48000 });

  constructor() {
    this.#out.connect(this.#audio.destination);
    const samples = this.#noise.getChannelData(0);
    samples.set(samples.map(() => 2 * Math.random() - 1));
  }

  /** A browser lets sound start only from a press. */
  wake() {
    this.#audio.resume();
  }

  /**
   * @param {Cue} cue
   * @returns {(() => void) | undefined} For a rumble, what stops it.
   */
  play({ sound, loudness }) {
    if (this.#audio.state !== "running") return;
    if (sound in RUMBLES) return this.#rumble(RUMBLES[sound], loudness);
    if (sound in KNOCKS) {
      const { rings, seconds, click } = KNOCKS[sound];
      const detune = 0.88 + 0.24 * Math.random(); // No two pins sound quite alike.
      for (const pitch of rings) this.#tone(pitch * detune, 0.22 * loudness, seconds);
      this.#hiss("bandpass", click * detune, this.#fade(loudness, seconds / 2), seconds);
    } else if (sound in TUNES) {
      for (const [beat, note] of TUNES[sound].entries()) {
        this.#tone(523 * 2 ** (note / 12), 0.2, 0.5, 0.08 * beat);
      }
    }
  }

  /**
   * @param {number} pitch
   * @param {number} loudness
   */
  #rumble(pitch, loudness) {
    const volume = new GainNode(this.#audio, { gain: 0 });
    volume.connect(this.#out);
    volume.gain.setTargetAtTime((20 * loudness) / Math.sqrt(pitch), this.#audio.currentTime, 0.04);
    const source = this.#hiss("lowpass", pitch, volume);
    return () => {
      volume.gain.setTargetAtTime(0, this.#audio.currentTime, 0.05);
      source.stop(this.#audio.currentTime + 0.3);
    };
  }

  /**
   * @param {BiquadFilterType} type
   * @param {number} frequency
   * @param {AudioNode} to
   * @param {number} [seconds]
   */
  #hiss(type, frequency, to, seconds) {
    const source = new AudioBufferSourceNode(this.#audio, { buffer: this.#noise, loop: true });
    source.connect(new BiquadFilterNode(this.#audio, { type, frequency })).connect(to);
    source.start(0, Math.random());
    if (seconds) source.stop(this.#audio.currentTime + seconds);
    return source;
  }

  /**
   * @param {number} frequency
   * @param {number} gain
   * @param {number} seconds
   */
  #tone(frequency, gain, seconds, wait = 0) {
    const wave = new OscillatorNode(this.#audio, { frequency });
    wave.connect(this.#fade(gain, seconds, wait));
    wave.start(this.#audio.currentTime + wait);
    wave.stop(this.#audio.currentTime + wait + seconds);
  }

  /**
   * @param {number} gain
   * @param {number} seconds
   */
  #fade(gain, seconds, wait = 0) {
    const volume = new GainNode(this.#audio, { gain });
    volume.gain.setTargetAtTime(0, this.#audio.currentTime + wait, seconds / 5);
    volume.connect(this.#out);
    return volume;
  }
}

/** @type {Speaker | undefined} One for the page, made when sound is first wanted. */
let speaker;
/** @type {WeakMap<Projector, {film: number, frame: number, rumbles: Map<Cue, (() => void) | undefined>}>} */
const heard = new WeakMap(); // Shared by a widget's views, so that two views make one sound.

/**
 * @param {Projector} projector
 * @param {Cue[]} cues
 */
function follow(projector, cues) {
  const { film, frame, playing } = projector;
  const past = heard.get(projector) ?? { film: 0, frame: -1, rumbles: new Map() };
  const from = Math.max(past.film === film.id ? past.frame : -1, frame - STALE_AFTER_S * film.rate);
  const rumbling = cues.filter((cue) => playing && cue.frame <= frame && frame < cue.until);
  for (const [cue, stop] of past.rumbles) {
    if (!rumbling.includes(cue) && past.rumbles.delete(cue)) stop?.();
  }
  for (const cue of rumbling) {
    if (!past.rumbles.has(cue)) past.rumbles.set(cue, speaker?.play(cue));
  }
  for (const cue of cues) {
    if (playing && !cue.until && from < cue.frame && cue.frame <= frame) speaker?.play(cue);
  }
  heard.set(projector, { ...past, film: film.id, frame });
}

/** @param {import("../base/stage.js").StageView} view */
export function attachSound(view) {
  const { projector } = view;
  const box = view.find("[data-sound]");
  const wake = () => {
    if (!box.checked) return;
    speaker ??= new Speaker();
    speaker.wake();
  };
  const hush = () => follow(projector, []);
  const showSwitch = () => {
    box.checked = read("sound") === true;
  };
  showSwitch();
  view.listen(document, SWITCHED, showSwitch);
  view.listen(box, "change", () => {
    write("sound", box.checked);
    document.dispatchEvent(new Event(SWITCHED));
    wake();
  });
  for (const type of ["click", "keyup"]) view.on(type, wake);
  view.listen(projector, "change", () => {
    const { film, cues } = view.model.get("_cues");
    follow(projector, box.checked && !document.hidden && film === projector.film.id ? cues : []);
  });
  // A hidden tab draws no frames, so a rumble would never end.
  view.listen(document, "visibilitychange", hush);
  view.onClose(hush);
}
