import { createCanvas, type Image, loadImage } from "@napi-rs/canvas";
import { imageDimensionsFromData } from "image-dimensions";
import type { Picture } from "../../records/pictures.ts";
import { PICTURE_LIMITS, pictureOfBytes } from "../../records/pictures.ts";
import { refuse } from "../../rules/text/refusal.ts";

const SAVE_AS = "Save it as a PNG, a JPEG or a WebP, and upload that.";

/** A small file can hold a huge picture, so its size is read from its header before anything is decoded. */
async function decoded(bytes: Uint8Array, what: string): Promise<Image> {
  const { type, width, height } =
    imageDimensionsFromData(bytes) ?? refuse(`${what} is not a picture that the bot reads. ${SAVE_AS}`);
  if (!["png", "jpeg", "webp"].includes(type)) refuse(`${what} is in the ${type.toUpperCase()} format. ${SAVE_AS}`);
  if (width * height > PICTURE_LIMITS.pixels)
    refuse(
      `${what} is ${width} by ${height} pixels, and the limit is ${PICTURE_LIMITS.pixels / 1e6} million in all. Scale it down: the bot keeps ${PICTURE_LIMITS.side} along its longer side.`,
    );
  return loadImage(Buffer.from(bytes)).catch(() => refuse(`${what} is damaged, and cannot be read. ${SAVE_AS}`));
}

export interface Upload {
  bytes: Uint8Array;
  /** How a refusal names it. */
  what: string;
}

/**
 * Runs on a worker thread. Decoding turns a photo upright, and drawing it afresh leaves behind where it was taken.
 * A picture with too much detail for its bytes is made coarser, and then smaller.
 */
export default async function scalePicture({
  bytes,
  what,
}: Upload): Promise<Picture & { width: number; height: number }> {
  const image = await decoded(bytes, what);
  let scale = Math.min(1, PICTURE_LIMITS.side / Math.max(image.width, image.height));
  for (let quality = 85; ; quality = 60) {
    const [width = 1, height = 1] = [image.width, image.height].map((side) => Math.max(1, Math.round(side * scale)));
    const canvas = createCanvas(width, height);
    const pen = canvas.getContext("2d");
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, width, height);
    const webp = canvas.encodeSync("webp", quality);
    if (webp.length <= PICTURE_LIMITS.storedBytes) return { ...pictureOfBytes(webp), width, height };
    if (quality === 60) scale *= 0.95 * Math.sqrt(PICTURE_LIMITS.storedBytes / webp.length);
  }
}
