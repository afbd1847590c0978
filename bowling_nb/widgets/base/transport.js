// Play, pause, step, slow motion and the scrubber, for the markup of stage.py's transport().

const SLOW_MOTION = 0.2;

/** @param {import("./stage.js").StageView} view */
export function attachTransport(view) {
  const { projector } = view;
  const [play, back, step, slow, scrub, readout] = "play back step slow scrub readout"
    .split(" ")
    .map((name) => view.find(`[data-transport="${name}"]`));
  const lastFrame = () => projector.film.length - 1;
  /** @type {Promise<boolean> | undefined} */
  let fetching;

  /** @param {() => void} use Called once the whole film is here. */
  async function withFilm(use) {
    // Anything still on its way to the kernel may be about to replace the film.
    if (fetching || lastFrame() === 0 || view.link.waitingFor) {
      fetching ??= view.act("film");
      const arrived = await fetching;
      fetching = undefined;
      if (!arrived) return;
    }
    use();
  }

  /** @param {() => number} frame */
  function goTo(frame) {
    withFilm(() => {
      const target = frame();
      projector.pause();
      projector.seek(target);
    });
  }

  view.listen(play, "click", () => {
    if (projector.playing) return projector.pause();
    withFilm(() => {
      if (projector.frame === lastFrame()) projector.seek(0);
      projector.play();
      view.surface.scrollIntoView({ block: "nearest" });
    });
  });
  view.listen(back, "click", () => goTo(() => projector.frame - 1));
  view.listen(step, "click", () => goTo(() => projector.frame + 1));
  view.listen(slow, "change", () => {
    projector.pace = slow.checked ? SLOW_MOTION : 1;
  });
  view.listen(scrub, "input", () => {
    // Until the film is here its length is unknown, so the scrubber gives a share of it.
    const share = scrub.value / scrub.max;
    goTo(() => Math.ceil(share * lastFrame() - 1e-9));
  });
  view.listen(projector, "change", () => {
    play.textContent = projector.playing ? "Pause" : play.dataset.label;
    slow.checked = projector.pace < 1;
    const atEnd = !lastFrame() && projector.page.data.atEnd; // A single picture, of how it ends.
    const still = atEnd ? "end" : "0";
    readout.textContent = lastFrame() ? `${projector.frame}/${lastFrame()}` : still;
    scrub.max = lastFrame() || 1000;
    scrub.value = atEnd ? scrub.max : projector.frame;
    // While the result is held back, the status still asks for the film to be played.
    const isStale = projector.playing && projector.page !== view.model.get("_page");
    view.find(".bn-status").style.opacity = isStale ? "0" : "";
  });
}
