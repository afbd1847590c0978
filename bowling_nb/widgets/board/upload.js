// Choosing or dropping files, and sending them in pieces to upload.py.

import { newId, setText } from "../base/browser.js";

// Small enough for a school's slow line to carry before the link gives up waiting and repeats it.
const PIECE_BYTES = 192 * 1024; // A class's server takes no message past 256 kB.

/** @param {import("../base/panel.js").PanelView} view */
export function attachUpload(view) {
  const picker = view.find("[type=file]");
  let latest = "";
  /** @param {string} message */
  const refuse = (message) => setText(view.find(".bn-error"), message);

  /** @param {File[]} files */
  async function upload(files) {
    const sending = view.findAll("[data-sending]").find((line) => !line.closest("[hidden]"));
    if (!sending) return refuse("Drop handed-in work under Marks, and a class list under Pupils.");
    const limits = JSON.parse(sending.dataset.sending);
    const total = files.reduce((sum, file) => sum + file.size, 0);
    if (files.length > 1 && (total > limits.bytes || files.length > limits.files)) {
      return refuse("That is too much at once. Choose fewer files.");
    }
    if (total > limits.bytes) return refuse(limits.tooBig);
    const id = newId();
    latest = id;
    const contents = await Promise.all(files.map((file) => file.arrayBuffer())).catch(() => []);
    if (!contents.length) {
      refuse("The browser could not open that. Choose files, not a folder.");
    }
    let [sent, taken] = [0, true];
    for (const [at, bytes] of contents.entries()) {
      const size = bytes.byteLength;
      const file = { upload: id, name: files[at].name, size, more: at + 1 < files.length };
      for (let start = 0; taken && latest === id && start < (size || 1); start += PIECE_BYTES) {
        setText(sending, `Sending: ${Math.floor((100 * sent) / (total || 1))}%`);
        const piece = bytes.slice(start, start + PIECE_BYTES);
        sent += piece.byteLength;
        taken = await view.link.send({ action: "piece", start, ...file }, [piece]);
      }
    }
    if (latest === id) setText(sending, "");
  }

  view.on("click", ({ target }) => "upload" in target.dataset && picker.click());
  view.listen(picker, "change", async () => {
    if (picker.files.length) await upload([...picker.files]);
    picker.value = ""; // So that the same file, once mended, can be chosen again.
  });
  for (const type of ["dragover", "drop"]) {
    view.on(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      const { files } = event.dataTransfer;
      if (files.length) upload([...files]);
    });
  }
}
