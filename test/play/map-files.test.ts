import { expect, test } from "vitest";
import { openClub } from "./club.ts";

const vtt = (image: string) =>
  JSON.stringify({ format: 0.3, resolution: { map_size: { x: 9, y: 9 }, pixels_per_grid: 70 }, image }, null, 1);
const png = (size: number) => Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), Buffer.alloc(size)]);

test("a map from another tool, or a picture, is refused as what it is, with what works", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp");
  const files = [
    ["cave.json", vtt("AAAA"), "a Universal VTT map"],
    ["cave.dd2vtt", vtt("A".repeat(300_000)), "a Universal VTT map"],
    ["cave.tmx", '<?xml version="1.0"?>\n<map version="1.10" width="9" tilewidth="32">\n</map>', "a Tiled map"],
    ["cave.json", '{ "height":9,\n "layers":[], "tiledversion":"1.10.2" }', "a Tiled map"],
    ["cave.csv", "-1,-1,4,4,4,4,-1,-1\n".repeat(8), "a grid of tile numbers"],
    ["cave.json", '{"name": "Cave", "walls": []}', "JSON or XML"],
    ["cave.txt", png(100), "a picture"],
    ["cave.PNG", png(300_000), "a picture"],
    ["cave.svg", '<?xml version="1.0"?>\n<svg width="9"/>', "a picture"],
    ["cave.xlsx", "PK\x03\x04\x14\0\x06\0\x08", "may be a workbook"],
  ] as const;

  for (const [name, contents, what] of files) {
    const answer = await club.play(`gm: /gm map file:${club.file(name, contents)}`);
    expect(answer, name).toMatch(new RegExp(`^\\(only gm.*${what}.*a text file with \\. for open ground`, "s"));
  }
});
