import { createCanvas, GifEncoder } from "@napi-rs/canvas";
import { expect, test } from "vitest";
import { animated } from "../../../src/views/map/canvas/animation.ts";

test("stills that are joined make the same GIF as the canvas's own encoder, with few colours or many", () => {
  const canvas = createCanvas(64, 48);
  const pen = canvas.getContext("2d");
  const encoder = new GifEncoder(64, 48, { quality: 30 });
  const stills = [1, 20, 3000].map((colours, index) => {
    pen.fillStyle = "#14171d";
    pen.fillRect(0, 0, 64, 48);
    for (let dot = 0; dot < colours; dot++) {
      pen.fillStyle = `hsl(${dot}, 80%, ${20 + (dot % 61)}%)`;
      pen.fillRect(dot % 64, Math.floor(dot / 64), 1, 1);
    }
    const milliseconds = 1500 * (index + 1);
    encoder.addFrame(canvas.data(), 64, 48, { delay: milliseconds });
    return { gif: canvas.encodeSync("gif", 30), milliseconds };
  });

  expect(animated(stills).toString("hex")).toBe(encoder.finish().toString("hex"));
});
