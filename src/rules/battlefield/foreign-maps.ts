import { refuse } from "../text/refusal.ts";

export const MAPS_THAT_WORK =
  "/gm map takes a text file with . for open ground, # for a wall and + for cover, or a size such as 24x24 to paint with /gm terrain. To lie under the grid, a PNG, a JPEG or a WebP goes in picture.";

/** What other tools save, by how such a file's name ends and by what is in it. */
const FOREIGN_MAPS = [
  { is: "a Universal VTT map", ending: /\.(?:dd2|df2|u)vtt$/i, text: /^\s*\{.*"(?:pixels_per_grid|line_of_sight)"/s },
  { is: "a Tiled map", ending: /\.tm[xj]$/i, text: /^\s*[{<].*\b(?:tiledversion|tilewidth)\b/s },
  { is: "a picture", ending: /\.(?:png|jpe?g|gif|webp|bmp|tiff?|heic|avif|svg)$/i, text: /^\s*(?=<).*<svg\b/s },
  { is: "a grid of tile numbers, such as Tiled exports", text: /^\s*(?:-?\d+,){7}[-\d,\s]+$/ },
  { is: "JSON or XML, and not a drawn grid", text: /^\s*[{[<]\s*[?"{[\p{L}]/u },
];

/** For a file that is too large to look into. */
export function foreignMapNamed(fileName: string): string | undefined {
  return FOREIGN_MAPS.find(({ ending }) => ending?.test(fileName))?.is;
}

export function refuseForeignMap(text: string): void {
  const foreign = FOREIGN_MAPS.find((kind) => kind.text.test(text));
  if (foreign) refuse(`That file is ${foreign.is}. The bot cannot read it. ${MAPS_THAT_WORK}`);
}
