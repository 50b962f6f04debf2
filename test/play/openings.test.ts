import { expect, test } from "vitest";
import { openClub } from "./club.ts";

const SPARRED = ["p1 in dm: /spar", "p1 in dm: /scene concede"];

test("a spar rests the whole of a team that shares its name with one member", async () => {
  const club = await openClub();
  await club.play(
    ...SPARRED,
    "p1 in dm: /team create name:Zoya",
    "p1 in dm: /character sample name:Zoya team:Zoya",
    "p1 in dm: /character sample name:Wildman as:Bob team:Zoya",
    "p1 in dm: /gm set who:Bob vitality:0",
  );

  const story = await club.play("p1 in dm: /spar as:Zoya against:Warbot");

  expect(story).toContain("**Zoya**: Zoya and Bob");
  expect(story).not.toMatch(/Still out|A rest/);
});

async function opened(...cast: object[]) {
  const club = await openClub();
  const scene = { name: "One", opening: "Dust hangs.", map: Array(8).fill(".........."), cast };
  const file = club.file("one.json", JSON.stringify({ name: "Test", rules: "supersystem", scenes: [scene] }));
  await club.play(
    "gm: /game start rules:supersystem",
    "p1: /character sample name:Wildman",
    "p1: /character sample name:Warbot",
    "gm: /gm set who:Warbot vitality:0",
  );
  const [story] = (await club.play(`gm: /gm adventure file:${file}`)).split("(only gm sees this)");
  const { models, scene: played } = JSON.parse(String(club.query("select state from games")[0]?.state));
  return { story, models, pieces: played.pieces };
}

test("an adventure tells who is still out, as any scene does, and nothing of its setting up", async () => {
  const { story, pieces } = await opened({ name: "Thug", stats: "Zoya", conditions: "knocked down, asleep" });

  expect(story).toMatch(/Still out, until a .gm rest and a .scene join: Warbot.*Dust hangs/s);
  expect(story).not.toMatch(/joins|founded|Noted for|getting up/);
  expect(pieces.at(-1).conditions).toEqual([{ name: "knocked down" }]);
});

test("a part that is called Players is placed as a model", async () => {
  const { pieces } = await opened({ name: "Players", stats: "Zoya", at: "C3" });

  expect(pieces.at(-1).cell).toEqual({ x: 2, y: 2 });
});
