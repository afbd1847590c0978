// Time by the clock, so that nothing moves faster on a screen that draws more often.

// A longer gap means that the tab was hidden or the machine stalled: carry on from there.
const LONGEST_STEP_MS = 250;

export class Clock {
  #request = 0;

  /** @returns {boolean} */
  get running() {
    return this.#request !== 0;
  }

  /** @param {(seconds: number) => void} advance Called at each screen frame, with the time since the last. */
  start(advance) {
    this.stop();
    let before = performance.now();
    const tick = (/** @type {number} */ now) => {
      this.#request = requestAnimationFrame(tick);
      const elapsed = Math.min(Math.max(now - before, 0), LONGEST_STEP_MS);
      before = Math.max(now, before);
      advance(elapsed / 1000);
    };
    this.#request = requestAnimationFrame(tick);
  }

  stop() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
  }
}
