import { expect, test } from "vitest";
import { DiceEmoji } from "../../src/discord/dice-emoji.ts";
import { FACES } from "../../src/views/map/dice-faces.ts";
import { dressed } from "../../src/views/message/faces.ts";
import { diceRow } from "../../src/views/message/telling.ts";
import { openClub } from "./club.ts";

/** The names of the emoji in the last answer. */
const faces = (club) =>
  [...JSON.stringify([club.message.embeds, club.message.components]).matchAll(/<:(\w+):\d+>/g)].map(([, name]) => name);

async function clubWithFaces() {
  const club = await openClub({ diceFaces: true });
  await club.play("gm: /game start rules:supersystem");
  return club;
}

test("hits, misses and re-rolls each have a face of their own, and the log keeps digits", async () => {
  const club = await clubWithFaces();
  club.dice(6, 2, 3, 5);
  await club.play("p1: /roll 3D[1]");
  expect(faces(club)).toEqual(["hit_6", "redo_2", "hit_5", "die_3"]);
  await club.play("gm: /game log");
  expect(club.message.attachments[0].bytes.toString()).toContain(": **6** 2→**5** 3 = **3**");
  await club.play("p1: /roll 2d8");
  expect(faces(club)).toEqual([]);
});

test("after a restart the first roll has faces, and nothing is uploaded again", async () => {
  const club = await clubWithFaces();
  await club.restart();
  club.dice(1, 4);
  await club.play("p1: /roll 2D");
  expect(faces(club)).toEqual(["die_1", "hit_4"]);
});

test("a face that is typed cannot pass for a roll", async () => {
  const club = await clubWithFaces();
  club.dice(6);
  await club.play("p1: /roll 1D");
  const [six] = /<:hit_6:\d+>/.exec(JSON.stringify([club.message.embeds, club.message.components]));
  await club.play(`gm: /say text:${six} \u20636 6\u2063`);
  expect(faces(club)).toEqual([]);
});

test("a message that faces would make too long keeps its digits", () => {
  const ids = new Map(FACES.map(({ name }) => [name, "1".repeat(19)]));
  const rows = (count) => ({
    embeds: [
      {
        description: Array(count)
          .fill(diceRow(Array(30).fill("2")))
          .join("\n"),
      },
    ],
  });
  expect(dressed(rows(4), { faces: ids }).embeds[0].description).toMatch(/^<:die_2:/);
  expect(dressed(rows(5), { faces: ids }).embeds[0].description).toMatch(/^[2\s]+$/);
});

test("if the upload fails part way, dice stay digits and the next start adds only the rest", async () => {
  const items = [];
  let room = 5;
  const emojis = {
    fetch: async () => new Map(items.map((item) => [item.id, item])),
    async create({ name }) {
      if (items.length === room) throw new Error("Maximum number of emoji reached");
      items.push({ id: String(items.length), name });
      return items.at(-1);
    },
  };
  const dice = new DiceEmoji({ warn() {} });
  await dice.load(emojis, { upload: true });
  expect(dice.ids.size).toBe(0);
  room = Infinity;
  await dice.load(emojis, { upload: true });
  expect([dice.ids.size, items.length]).toEqual([12, 12]);
});
