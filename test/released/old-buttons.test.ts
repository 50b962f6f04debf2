import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { type Press, readPress, writePress } from "../../src/views/message/presses.ts";
import { openClub } from "../play/club.ts";
import { pressOld } from "./replay.ts";

const RELEASED = "test/fixtures/released";
const OLD = /\(only gm sees this\)\nThat button is from an older version of the bot, so nothing was done\./;

test.each([
  ["0.1.0", "#side-table"],
  ["b2d434b", "#arena"],
  ["73bce2f", "#arena"],
])(
  "every button of %s gets today's card, and changes nothing",
  async (release, where) => {
    const path = (name: string) => packageFile(RELEASED, release, name);
    const club = await openClub({ prepare: (database) => copyFileSync(path("games.sqlite"), database) });
    // Each new card is counted, and that is all.
    const stored = () =>
      JSON.stringify(
        ["games", "characters", "seats", "journal", "challenges"].map((table) => club.query(`select * from ${table}`)),
      ).replace(/announcements\\":\d+/g, "");
    await club.wait(0);
    // The stand-in never had the release's last card, so the first of these tells its story again.
    const card = await club.play(`gm in ${where}: /turn`, `gm in ${where}: /turn`);
    const before = stored();

    for (const id of Object.keys(JSON.parse(readFileSync(path("buttons.json"), "utf8")))) {
      const answer = await pressOld(club, "gm", id, where);

      expect(answer, id).toContain(card);
      expect(answer, id).toMatch(OLD);
    }
    expect(stored()).toEqual(before);
  },
  60_000,
);

test("no id that a release stored anywhere can be read", () => {
  const files = readdirSync(packageFile(RELEASED), { recursive: true, encoding: "utf8" });
  const texts = files.filter((file) => file.endsWith(".json")).map((file) => readFileSync(packageFile(RELEASED, file)));
  const ids = [...texts.join().matchAll(/"(?:custom_id|id|value)": ?"([^"]*)"/g)].map(([, id = ""]) => id);

  expect(ids.length).toBeGreaterThan(300);
  expect(ids.filter(readPress)).toEqual([]);
});

test("with no game, or no turn, an old button is only explained", async () => {
  const club = await openClub();
  const alone = new RegExp(`^${OLD.source} The command that posted it gives a new one`);

  expect(await pressOld(club, "gm", "erase")).toMatch(alone);
  await club.play("gm: /game start rules:pulp");
  expect(await pressOld(club, "gm", "page:help:0:start")).toMatch(alone);
});

const expected = { gameId: "dBqaVVdV_bs", revision: 4 };

test.each<Press>([
  { kind: "erase" },
  { kind: "page", listing: "team", page: 2, about: "The: <:team:123>" },
  { kind: "cells", expected, purpose: "plan", model: null, at: null },
  { kind: "do", expected, shortcut: { kind: "done" } },
  {
    kind: "sure",
    press: {
      kind: "do",
      expected,
      shortcut: { kind: "attack", character: 2, target: 3, luck: true, with: "Gun: big" },
    },
  },
])("today's $kind is read as it was written", (press) => {
  expect(readPress(writePress(press))).toEqual(press);
});
