import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BANDS, STANDARD_WEAPONS } from "../../src/rules/pulp/gear/weapons.ts";
import { newGame, RULE_SETS } from "../../src/rules/referee/registry.ts";
import { RULES_NAMES } from "../../src/rules/state/game.ts";
import { settingsIn } from "../../src/rules/state/settings.ts";

const rows = readFileSync(new URL("../../docs/rules.md", import.meta.url), "utf8")
  .split("\n")
  .map((line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );

test.each(RULES_NAMES)("the rules page lists every setting of %s, with its default and what it takes", (rules) => {
  const { settings } = newGame(rules, null);
  for (const { name, allows } of settingsIn(RULE_SETS[rules].settings)) {
    const takes = allows.replace("a whole number from ", "").replace(/,? or /, ", ");
    expect(rows.find(([first]) => first === `\`${name}\``)?.slice(2, 4), name).toEqual([`${settings[name]}`, takes]);
  }
});

test("the rules page has the weapons table that is played", () => {
  for (const weapon of STANDARD_WEAPONS) {
    const ranges = BANDS.map((band) => (weapon[band] === 0 ? "contact" : `${weapon[band] ?? ""}`));
    expect(rows).toContainEqual([weapon.name, ...ranges, `${weapon.damage}`]);
  }
});
