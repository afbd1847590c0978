// A clip that can be drawn at any moment: a pupil's file, or a sample that is drawn here.

import { element } from "../base/browser.js";

/**
 * @typedef {object} Reel
 * @property {string} id
 * @property {number[]} size
 * @property {number} duration
 * @property {(time: number, pen: CanvasRenderingContext2D) => Promise<number>} draw Draws the frame
 *   that shows at `time`, and gives that frame's own time.
 * @property {() => void} close
 */

const PATIENCE_MS = 15_000;
const UNREADABLE =
  "This browser cannot play that clip: it is damaged, or in a format such as HEVC. On an iPhone, " +
  "choose Settings, Camera, Formats, Most Compatible, and film again.";

/**
 * @template T
 * @param {HTMLVideoElement} video
 * @param {(done: (value: T) => void) => void} start
 * @returns {Promise<T>}
 */
function waitFor(video, start) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error(UNREADABLE));
    // A hidden tab shows no frames, so it is given as long as it stays hidden.
    let looks = 0;
    const timer = setInterval(() => {
      looks = document.hidden ? 0 : looks + 1;
      if (looks * 1000 > PATIENCE_MS || video.error) {
        clearInterval(timer);
        fail();
      }
    }, 1000);
    video.onerror = fail;
    start((value) => {
      clearInterval(timer);
      resolve(value);
    });
  });
}

/**
 * @param {File} file It is read where it lies, and never copied or sent.
 * @param {{seconds: number, pixels: number}} limits
 * @returns {Promise<Reel>}
 */
export async function openFile(file, limits) {
  const video = element("video", { muted: true, playsInline: true });
  if (!video.requestVideoFrameCallback) {
    throw new Error("This browser is too old to time a clip’s frames. Use the stopwatch.");
  }
  const address = URL.createObjectURL(file);
  const close = () => {
    video.removeAttribute("src");
    video.load();
    URL.revokeObjectURL(address);
  };
  /** @param {() => void} move @returns {Promise<number>} */
  const nextFrame = (move) =>
    waitFor(video, (done) => {
      video.requestVideoFrameCallback((_, { mediaTime }) => done(mediaTime));
      move();
    });
  try {
    await nextFrame(() => {
      // With sound that it can play and a picture that it cannot, a browser reports no error.
      video.onloadedmetadata = () => video.videoWidth || video.dispatchEvent(new Event("error"));
      video.src = address;
    }).catch((error) => {
      throw file.type.startsWith("video/") ? error : new Error("That file is not a video.");
    });
    if (!(video.duration <= limits.seconds)) {
      throw new Error(`A clip can be up to ${limits.seconds} seconds long. Trim this one first.`);
    }
    if (Math.max(video.videoWidth, video.videoHeight) > limits.pixels) {
      throw new Error(`A clip can be up to ${limits.pixels} pixels across. Film in HD or 4K.`);
    }
  } catch (error) {
    close();
    throw error;
  }
  let [asked, own] = [-1, 0];
  return {
    id: `${file.size}-${video.duration.toFixed(3)}`, // Not its name, which may be a person's.
    size: [video.videoWidth, video.videoHeight],
    duration: video.duration,
    close,
    async draw(time, pen) {
      // Asked to go where it is already, a video shows no new frame.
      if (time !== asked) {
        const seeked = waitFor(video, (done) =>
          video.addEventListener("seeked", done, { once: true }),
        );
        const shown = nextFrame(() => {
          video.currentTime = asked = time;
        });
        [own] = await Promise.all([shown, seeked]);
      }
      pen.drawImage(video, 0, 0, pen.canvas.width, pen.canvas.height);
      return own;
    },
  };
}

/**
 * @param {string} id
 * @param {number[]} size
 * @param {{boards: number[][][], balls: number[][]}} scene
 * @param {number} rate
 * @returns {Reel}
 */
export function openSample(id, size, { boards, balls }, rate) {
  return {
    id,
    size,
    duration: balls.length / rate,
    close() {},
    async draw(time, pen) {
      await new Promise(requestAnimationFrame);
      const frame = Math.floor(time * rate);
      const [x, y, radius] = balls[frame];
      pen.fillStyle = "#3a3f47";
      pen.fillRect(0, 0, size[0], size[1]);
      boards.forEach((corners, board) => {
        pen.fillStyle = board % 2 ? "#e2bd82" : "#ebc991";
        pen.fill(new Path2D(`M${corners.join(" ")}Z`));
      });
      const shine = pen.createRadialGradient(x - radius / 3, y - radius / 3, 0, x, y, radius);
      shine.addColorStop(0, "#7a45e0");
      shine.addColorStop(1, "#5a22c4");
      pen.fillStyle = shine;
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
      pen.fillStyle = "#fff";
      pen.font = "bold 30px system-ui";
      pen.fillText("Simulated", 24, 48);
      return frame / rate;
    },
  };
}
