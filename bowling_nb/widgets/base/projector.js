// Plays a widget's films. All its views share one projector, as they share one canvas.

import { within } from "./browser.js";
import { Canvases, unpack } from "./canvas_adapter.js";
import { Clock } from "./clock.js";

/** @typedef {{id: number, reel: DataView<ArrayBuffer>, length: number, rate: number, play: boolean, reveal: number, stop: number, follows?: number}} Film */

/** Fires "change" whenever the frame, `playing` or `page` may have changed. */
export class Projector extends EventTarget {
  /** @type {Film} */
  film = {
    id: 0,
    reel: new DataView(new ArrayBuffer(0)),
    length: 1,
    rate: 1,
    play: false,
    reveal: 0,
    stop: 0,
  };
  frame = 0;
  playing = false;
  /** Scales the film's own rate. */
  pace = 1;
  /** @type {import("./panel.js").Page} The latest page that gives nothing away. */
  page;
  /** Why the last picture could not be drawn. */
  error = "";
  #model;
  #clock = new Clock();
  #withheld = false;
  #end = 0;
  #backdropId = 0;
  /** @type {Promise<import("./canvas_adapter.js").Reel> | undefined} */
  #reel;
  /** Drawing is asynchronous, and done strictly in order. */
  #work = Promise.resolve();
  #repaintQueued = false;

  /** @param {import("./link.js").Model} model */
  constructor(model) {
    super();
    this.#model = model;
    this.page = model.get("_page");
    this.canvases = new Canvases(model);
  }

  /** @param {boolean} live False for what was there before the first view, which is not played. */
  catchUp(live) {
    const backdrop = this.#model.get("_backdrop");
    if (backdrop.id && backdrop.id !== this.#backdropId) {
      this.#backdropId = backdrop.id;
      this.#queue(async () => this.canvases.draw("backdrop", await unpack(backdrop.reel), 0));
      this.#repaintQueued = false;
      this.#repaint();
    }
    const film = this.#model.get("_film");
    if (film.id && film.id !== this.film.id) {
      const play = live && film.play;
      const start = film.follows === this.film.id ? this.frame : 0;
      this.#clock.stop();
      this.film = film;
      this.#reel = unpack(film.reel);
      this.#withheld = play;
      this.frame = play ? start : film.stop;
      this.#repaint();
      if (play) this.play(film.stop);
      else this.playing = false;
    }
    this.#announce();
  }

  /** @param {number} [end] The frame to stop on. */
  play(end = this.film.length - 1) {
    const film = this.film;
    this.playing = true;
    this.#end = end;
    // The clock starts once the first frame is up, so that unpacking costs no frames.
    this.#queue(async () => {
      if (!this.playing || this.film !== film) return;
      let position = this.frame;
      let shown = this.frame;
      this.#clock.start((seconds) => {
        if (shown !== this.frame) position = this.frame; // Somebody has skipped ahead.
        position += seconds * film.rate * this.pace;
        shown = Math.min(Math.round(position), this.#end);
        if (shown !== this.frame) this.seek(shown);
        if (shown === this.#end) this.pause();
      });
    });
    this.#announce();
  }

  pause() {
    this.#clock.stop();
    this.playing = false;
    this.#announce();
  }

  /** @param {number} frame */
  seek(frame) {
    this.frame = within(frame, 0, this.film.length - 1);
    this.#repaint();
    this.#announce();
  }

  #announce() {
    if (this.frame >= this.film.reveal) this.#withheld = false;
    if (!this.#withheld) this.page = this.#model.get("_page");
    this.dispatchEvent(new Event("change"));
  }

  /** Draw whichever frame is current when its turn comes: a slow machine drops the rest. */
  #repaint() {
    if (this.#repaintQueued) return;
    this.#repaintQueued = true;
    this.#queue(async () => {
      this.#repaintQueued = false;
      const frame = this.frame;
      if (!this.#reel) return;
      await this.canvases.draw("screen", await this.#reel, frame);
      this.error = "";
      this.dispatchEvent(new Event("drawn"));
    });
  }

  /** @param {() => Promise<void>} job */
  #queue(job) {
    this.#work = this.#work.then(job).catch((error) => {
      this.error = `The picture could not be drawn (${error}).`;
      this.#announce();
    });
  }
}
