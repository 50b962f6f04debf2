import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMANDS } from "../../commands/index.ts";
import * as library from "../../src/index.ts";
import { packageFile } from "../../src/package-files.ts";
import { RULE_SETS } from "../../src/rules/referee/registry.ts";
import { RULES_NAMES } from "../../src/rules/state/game.ts";
import { readSetting } from "../../src/rules/state/settings.ts";
import type { Club } from "../play/club.ts";
import { openClub } from "../play/club.ts";

interface Definition {
  name: string;
  type?: number;
  required?: boolean;
  min_value?: number;
  max_value?: number;
  choices?: { value: string | number }[];
  options?: Definition[];
}

/** Everything that could be typed then can be typed now, and nothing new is demanded. */
function expectStillOffered(then: Definition[], now: Definition[], path: string) {
  const demanded = (options: Definition[]) => options.filter(({ required }) => required).map(({ name }) => name);
  expect(demanded(then), path).toEqual(expect.arrayContaining(demanded(now)));
  for (const old of then) {
    const where = `${path} ${old.name}`;
    const kept = now.find(({ name }) => name === old.name);
    expect(kept?.type, where).toBe(old.type);
    expect(kept?.min_value ?? -Infinity, where).toBeLessThanOrEqual(old.min_value ?? -Infinity);
    expect(kept?.max_value ?? Infinity, where).toBeGreaterThanOrEqual(old.max_value ?? Infinity);
    if (kept?.choices)
      expect(kept.choices, where).toEqual(expect.arrayContaining(old.choices ?? [{ value: "any text" }]));
    expectStillOffered(old.options ?? [], kept?.options ?? [], where);
  }
}

const RELEASED = packageFile("test/fixtures/released");

describe.each(readdirSync(RELEASED))("what %s offered", (release) => {
  const read = (name: string) => JSON.parse(readFileSync(join(RELEASED, release, name), "utf8"));

  test("its commands and options are still there", () => {
    expectStillOffered(read("commands.json"), COMMANDS.map((command) => command.definition()) as Definition[], "/");
  });

  test("its settings, library exports and program commands are still there", () => {
    const offered = read("offered.json");
    expect(Object.keys(library)).toEqual(expect.arrayContaining(offered.library));
    for (const rules of RULES_NAMES) {
      for (const [name, values] of Object.entries<string[]>(offered.settings[rules] ?? {})) {
        for (const value of values) expect(String(readSetting(RULE_SETS[rules].settings, name, value)[1])).toBe(value);
      }
    }
    for (const [command, words] of Object.entries<string[]>(offered.program)) {
      const line = [packageFile("dist/src/cli/main.js"), command, "--help"].filter(Boolean);
      const help = execFileSync(process.execPath, line, { encoding: "utf8" });
      for (const word of words) expect(help).toContain(` ${word}`);
    }
  });
});

/** The commands that mean what the releases' attack buttons did. */
const TYPED: Record<string, string> = {
  "Close and attack Zoya": "/attack target:Zoya with:close approach:True",
  "Close and attack Doc Shock": "/attack target:Doc Shock with:close approach:True",
  "Attack… > Attack Wildman": "/attack target:Wildman with:close",
};

// What 73bce2f stored is in mid-game.test.ts.
describe.each(["0.1.0", "b2d434b"])("what %s stored", (release) => {
  const path = (name: string) => join(RELEASED, release, name);
  const read = (name: string) => JSON.parse(readFileSync(path(name), "utf8"));
  const { games, characters } = read("games.json");
  const CHARACTERS = "select name, vitality, luck, points from characters order by name, vitality, luck, points";

  /** The move is announced, and told on the card or behind its Dice button. */
  async function expectPlayedOn(club: Club, press: string, tells = "Strike 8D|Pistol at") {
    const answer = await club.play(press.replace(/\[(.*)\]/, (button, label) => TYPED[label] ?? button));
    expect(answer).not.toMatch(/^\(only/);
    const dice = answer.includes("[Dice]") ? await club.press("gm: [Dice]", club.message) : "";
    expect(answer + dice).toMatch(new RegExp(tells, "s"));
  }

  test("its database opens in the middle of a turn, and plays on", async () => {
    const club = await openClub({ prepare: (database) => copyFileSync(path("games.sqlite"), database) });
    expect(club.query(CHARACTERS)).toEqual(characters);

    for (const { channel, press, tells } of games) {
      await club.play(`gm in #${channel}: /turn`);
      await expectPlayedOn(club, press, tells);
      expect(await club.play(`gm in #${channel}: /game log`)).toContain("The story of");
      expect(club.message.attachments[0]?.bytes.toString()).toMatch(/Round 1|Turn 1/);
    }
  });

  test("its exports import whole, and play on", async () => {
    const club = await openClub();
    for (const { rules, channel, file = `${rules}.json` } of games) {
      club.file(file, readFileSync(path(file)));
      expect(await club.play(`gm in #${channel}: /game import file:${file}`)).toContain("arrives from a file");
    }
    expect(club.query(CHARACTERS)).toEqual(characters);

    for (const { press, tells } of games) await expectPlayedOn(club, press.replace(/^p\d/, "gm"), tells);
  });
});
