// Choosing or dropping a file, and sending it in pieces to upload.py.

import { setText } from "../base/panel.js";

/** @typedef {import("../base/panel.js").PanelView} PanelView */

// Small enough for a school's slow line to carry before the link gives up waiting and repeats it.
const PIECE_BYTES = 256 * 1024;

export const newId = () => Math.random().toString(36).slice(2);

/**
 * @param {PanelView} view
 * @param {string} message
 */
function refuse(view, message) {
  setText(view.find(".bn-error"), message);
}

/** @param {PanelView} view */
export function attachUpload(view) {
  const [picker, sending] = [view.find("[type=file]"), view.find("[data-sending]")];
  let latest = "";

  /** @param {File} file */
  async function upload(file) {
    const { limits } = view.page.data;
    if (file.size > limits.bytes) return refuse(view, limits.tooBig);
    const id = newId();
    latest = id;
    try {
      const bytes = await file.arrayBuffer();
      const size = bytes.byteLength;
      let [start, taken] = [0, true];
      while (taken && latest === id && (start === 0 || start < size)) {
        setText(sending, `Sending the file: ${Math.floor((100 * start) / (size || 1))}%`);
        const piece = bytes.slice(start, start + PIECE_BYTES);
        taken = await view.link.send({ action: "piece", upload: id, start, size }, [piece]);
        start += PIECE_BYTES;
      }
    } catch {
      refuse(view, "The browser could not open that. Choose one file, not a folder.");
    }
    if (latest === id) setText(sending, "");
  }

  view.listen(view.find("[data-upload]"), "click", () => picker.click());
  view.listen(picker, "change", async () => {
    if (picker.files.length) await upload(picker.files[0]);
    picker.value = ""; // So that the same file, once mended, can be chosen again.
  });
  for (const type of ["dragover", "drop"]) {
    view.listen(view.root, type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      const { files } = event.dataTransfer;
      if (files.length > 1) refuse(view, "Drop one file at a time.");
      else if (files.length) upload(files[0]);
    });
  }
  // Text past the socket's limit would cut the line to the kernel, so it must never be sent.
  view.listen(view.root, "paste", (event) => {
    if (event.clipboardData.getData("text").length <= view.page.data.limits.paste) return;
    event.preventDefault();
    refuse(view, "That is too much to paste. Save it as a file, and upload that.");
  });
}
