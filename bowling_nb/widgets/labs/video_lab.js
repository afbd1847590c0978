// The video lab's picture: marking the scale, following the ball, and mending its points.

import { setText, within } from "../base/browser.js";
import { arrows, onKeys, presses } from "../base/keys.js";
import { panelWidget } from "../base/panel.js";
import { openFile, openSample } from "./video_reel.js";
import { Tracker } from "./video_tracker.js";

/** @typedef {import("./video_reel.js").Reel} Reel */

const LONGEST_SIDE = 960; // A frame is shrunk to this, and points are in its pixels.
const SAVE_EVERY = 60; // Points, while following.
const ENDINGS = {
  lost: "The ball is lost here. Step on until you can see all of it, and press it again.",
  left: "The ball has left the picture.",
  end: "The ball was followed to the end of the clip.",
  stopped: "Stopped. To carry on from here, press the ball.",
};
const KEYS = { pageup: "back", pagedown: "forward", delete: "remove", backspace: "remove" };

class Player {
  /** @type {Reel | undefined} The pupil's own, which stays while a sample is open. */
  #file;
  /** @type {Reel | undefined} */
  #reel;
  /** @type {{size: number[], marks: number[][], track: number[][]}} */
  #clip = { size: [960, 540], marks: [], track: [] };
  #look = 0; // The clip is looked at so many times a second, whatever its own frame rate.
  #time = -1; // What the file says of the frame that is shown.
  #stoppedAt = -1; // A press on that frame carries on, though it has a point.
  #cross = [0.5, 0.5];
  #following = false;
  #jobs = 0;
  #queue = Promise.resolve();

  /** @param {import("../base/panel.js").PanelView} view */
  constructor(view) {
    this.view = view;
    const [frame, overlay] = view.findAll("canvas");
    /** @type {CanvasRenderingContext2D} */
    this.pen = frame.getContext("2d", { willReadFrequently: true });
    /** @type {CanvasRenderingContext2D} */
    this.ink = overlay.getContext("2d");
    this.picture = view.find(".bn-video-picture");
    this.scrubber = view.find('.bn-video-steps [type="range"]');
    const chooser = view.find('[type="file"]');
    view.listen(chooser, "change", () => {
      const [file] = chooser.files;
      chooser.value = "";
      this.#following = false;
      if (file) this.#then(() => this.#choose(file));
    });
    view.on("click", ({ target }) => this.#do(target.dataset.do));
    view.listen(this.scrubber, "input", () => {
      this.#following = false;
      this.#then(() => this.#go(Number(this.scrubber.value), true));
    });
    view.listen(this.picture, "click", ({ clientX, clientY }) => {
      const { left, top, width, height } = overlay.getBoundingClientRect();
      const [across, up] = this.#clip.size;
      const scale = Math.min(width / across, height / up);
      this.#press(
        0.5 + (clientX - left - width / 2) / scale / across,
        0.5 + (clientY - top - height / 2) / scale / up,
      );
    });
    const keys = arrows((right, up, { shiftKey }) => this.#moveCross([right, -up], shiftKey));
    for (const [key, what] of Object.entries(KEYS)) {
      keys[key] = ({ repeat }) => (repeat && this.#jobs) || this.#do(what);
    }
    onKeys(view, this.picture, { ...keys, ...presses(() => this.#press(...this.#cross)) });
    view.listen(this.picture, "focus", () => this.#paint());
    view.listen(this.picture, "blur", () => this.#paint());
    view.on("page", () => {
      if (this.#data.source !== this.#reel?.id) this.#following = false;
      if (!this.#jobs) this.#then(async () => {});
    });
    view.on("acted", ({ detail }) => {
      if (detail !== "record") return;
      requestAnimationFrame(() => {
        view.findAll(".bn-runs tr").at(-1)?.scrollIntoView({ block: "nearest" });
      });
    });
    view.onClose(() => {
      this.#following = false;
      this.#queue.then(() => this.#file?.close());
    });
  }

  get #data() {
    return this.view.page.data;
  }

  /** @param {() => Promise<unknown>} job Jobs take turns, since a video seeks one time at once. */
  #then(job) {
    this.#jobs += 1;
    this.view.root.dataset.busy = "";
    this.#queue = this.#queue
      .then(job)
      .then(() => (this.#jobs === 1 ? this.#catchUp() : undefined))
      .catch((error) => this.#say(error.message))
      .finally(() => {
        this.#following = false;
        this.view.root.toggleAttribute("data-busy", --this.#jobs > 0);
        this.#paint();
      });
  }

  /** Show the clip that the kernel has open, unless this view is ahead of it. */
  async #catchUp() {
    const { source, clip, scene, limits } = this.#data;
    if (this.view.outbox.waiting.includes("clip") || this.view.link.waitingFor === "clip") return;
    this.#clip = structuredClone(clip) ?? { size: [960, 540], marks: [], track: [] };
    if (source === this.#reel?.id) return;
    if (this.#reel) this.#say("");
    const own = source === this.#file?.id ? this.#file : undefined;
    await this.#load(scene ? openSample(source, clip.size, scene, limits.rate) : own);
    if (source !== this.#data.source) await this.#catchUp();
  }

  /** @param {Reel | undefined} reel */
  async #load(reel) {
    [this.#reel, this.#stoppedAt] = [reel, -1];
    for (const { canvas } of [this.pen, this.ink]) [canvas.width, canvas.height] = this.#clip.size;
    this.scrubber.max = Math.ceil((reel?.duration ?? 0) * this.#data.limits.rate - 0.5) - 1;
    await this.#go(0);
  }

  /** @param {File} file */
  async #choose(file) {
    const reel = await openFile(file, this.#data.limits);
    this.#file?.close();
    this.#file = reel;
    const shrink = Math.min(1, LONGEST_SIDE / Math.max(...reel.size));
    this.#clip = { size: reel.size.map((side) => Math.round(side * shrink)), marks: [], track: [] };
    this.#say("");
    await this.#load(reel);
    await this.#save({ chosen: true });
  }

  #save(more = {}) {
    const clip = this.#reel?.id ?? this.#data.source;
    this.#paint();
    return this.view.act("clip", { clip, ...structuredClone(this.#clip), ...more });
  }

  /**
   * @param {number} look
   * @param {boolean} [scrubbed] The scrubber is there already, or has been dragged on since.
   */
  async #go(look, scrubbed = false) {
    if (!this.#reel || (scrubbed && look === this.#look)) return;
    this.#look = look;
    if (!scrubbed) this.scrubber.value = look;
    const time = await this.#reel.draw((look + 0.5) / this.#data.limits.rate, this.pen);
    this.#time = Number(time.toFixed(4));
    this.scrubber.ariaValueText = `${time.toFixed(2)} seconds`;
  }

  /** @param {number} way @returns {Promise<boolean>} Whether there was another frame that way. */
  async #step(way) {
    const from = this.#time;
    while (this.#time === from) {
      const look = this.#look + way;
      if (!this.#reel || look < 0 || look > Number(this.scrubber.max)) return false;
      await this.#go(look);
    }
    return true;
  }

  /** @param {number[]} [place] This frame's point. With none, it is removed. */
  #put(place) {
    const others = this.#clip.track.filter(([time]) => time !== this.#time);
    if (place) others.push([this.#time, ...place.map((value) => Number(value.toFixed(1)))]);
    this.#clip.track = others.sort((a, b) => a[0] - b[0]);
  }

  get #hasPoint() {
    return this.#clip.track.some(([time]) => time === this.#time);
  }

  /** @param {number[]} shares Of the picture's width and height. */
  #press(...shares) {
    if (!this.#reel || this.#following || shares.some((it) => it < 0 || it >= 1)) return;
    this.#cross = shares;
    this.#then(async () => {
      const [x, y] = shares.map((share, axis) => share * this.#clip.size[axis]);
      this.#say("");
      if (this.#clip.marks.length < this.#data.marks) {
        this.#clip.marks.push([x, y]);
      } else if (this.#hasPoint && this.#time !== this.#stoppedAt) {
        this.#put([x, y]);
      } else if (this.view.find('.bn-video-steps [type="checkbox"]').checked) {
        await this.#follow(x, y).finally(() => {
          this.#following = false;
        });
      } else {
        this.#put([x, y]);
        await this.#step(1);
      }
      this.#save();
    });
  }

  /** @param {number} x @param {number} y */
  async #follow(x, y) {
    const frame = () => this.pen.getImageData(0, 0, this.pen.canvas.width, this.pen.canvas.height);
    const tracker = new Tracker(frame(), this.#time, x, y);
    const [first] = tracker.recent;
    if (!first) {
      return this.#say(
        "No ball stands out there. Press its middle, or untick Follow and mark it by hand.",
      );
    }
    this.#put([first.x, first.y]);
    [this.#following, this.#stoppedAt] = [true, -1];
    this.#say("Following the ball…");
    while (this.#following) {
      this.#paint();
      if (!(await this.#step(1))) return this.#say(ENDINGS.end);
      const ball = tracker.find(frame(), this.#time);
      if (typeof ball === "string") return this.#say(ENDINGS[ball]);
      if (!this.#hasPoint) this.#put([ball.x, ball.y]);
      const isOpen = this.#following && this.#data.source === this.#reel?.id;
      if (isOpen && this.#clip.track.length % SAVE_EVERY === 0) this.#save();
    }
    this.#stoppedAt = this.#time;
    this.#say(ENDINGS.stopped);
  }

  /** @param {string | undefined} what */
  #do(what) {
    if (!what) return;
    if (what === "choose") return this.view.find('[type="file"]').click();
    this.#following = false;
    if (what === "stop" || !this.#data.clip) return;
    this.#then(async () => {
      if (what === "back" || what === "forward") return this.#step(what === "back" ? -1 : 1);
      if (what === "remove") this.#put();
      if (what === "mark") this.#clip.marks = [];
      if (what === "clear" && confirm("Remove all of this clip’s points?")) {
        this.#clip.track = [];
        await this.#go(0);
      }
      this.#say("");
      this.#save();
    });
  }

  /** @param {number[]} way @param {boolean} far */
  #moveCross(way, far) {
    this.#cross = this.#cross.map((share, axis) =>
      within(share + (way[axis] * (far ? 20 : 2)) / this.#clip.size[axis], 0, 0.999),
    );
    this.#paint();
  }

  /** @param {string} words */
  #say(words) {
    setText(this.view.find(".bn-video-news"), words);
  }

  #paint() {
    const { ink, view } = this;
    const { marks, track, size } = this.#clip;
    const { source, clip, model = [], best } = this.#data;
    const state = this.#following ? "following" : this.#reel ? "open" : "empty";
    view.find(".bn-video").dataset.state = source === "stopwatch" ? source : state;
    const empty = clip
      ? "Your points are kept. Choose the same clip again to see them on it."
      : "Your clip stays on this device. Only the ball’s places are saved.";
    setText(this.picture.lastChild, source === "saved" ? "These are a run’s saved points." : empty);
    const unit = Math.max(size[0] / 480, size[1] / 270);
    /** @param {Path2D} path @param {string} colour */
    const stroke = (path, colour, width = 1.5) => {
      Object.assign(ink, { strokeStyle: colour, lineWidth: width * unit });
      ink.stroke(path);
    };
    /** @param {number[]} place @param {number} radius @param {string} colour */
    const ring = ([x, y], radius, colour) => {
      const path = new Path2D();
      path.arc(x, y, radius * unit, 0, 2 * Math.PI);
      stroke(path, "#000a", 3.5);
      stroke(path, colour, 2);
    };
    /** @param {number[][]} places @param {string} colour */
    const line = (places, colour, end = "") =>
      places.length && stroke(new Path2D(`M${places.join(" ")}${end}`), colour);
    ink.clearRect(0, 0, ink.canvas.width, ink.canvas.height);
    if (!this.#reel) return;
    line(marks, "#ffc933", marks.length === 4 ? "Z" : "");
    for (const mark of marks) ring(mark, 4, "#ffc933");
    for (const [, x, y] of track) ring([x, y], 0.6, "#56b4e9");
    const now = track.findIndex(([time]) => time === this.#time);
    if (now >= 0) ring(track[now].slice(1), 6, "#fff");
    if (model.length === track.length && !this.#following) {
      line(model, best ? "#00c78f" : "#ff7a1a");
      if (now >= 0) ring(model[now], 10, best ? "#00c78f" : "#ff7a1a");
    }
    if (this.picture.matches(":focus-visible")) {
      const [x, y] = this.#cross.map((share, axis) => share * size[axis]);
      stroke(new Path2D(`M${x} 0V${size[1]}M0 ${y}H${size[0]}`), "#2f8cff");
    }
  }
}

export default panelWidget((view) => new Player(view));
