import { ComponentType } from "discord-api-types/v10";
import fc from "fast-check";
import { expect, test } from "vitest";
import { controlsOf, labelOf, optionsOf } from "../../src/practice/discord/controls.ts";
import { type Club, openClub } from "./club.ts";

/** A scene is played into its third turn, which takes far fewer presses than this. */
const MOST_PRESSES = 400;
const long = (start: string, length = 40) => `${start} *of* the_very ~long~ \`name\` @everyone`.slice(0, length).trim();

const party = [
  "p1: /character sample name:Indiana Jack",
  "p1: /character sample name:Magpie",
  "p2: /character sample name:Vera Storm",
  "p3: /character sample name:Duke Malone",
  "p3: /character sample name:Bruno",
];

const TABLES: Record<string, string[]> = {
  "the adventure": ["gm: /game start rules:pulp", ...party, "gm: /gm adventure scene:2"],
  "the adventure with no map, and every question asked": [
    "gm: /game start rules:pulp map:none",
    ...party,
    "p1: /orders react:watch saves:ask",
    "gm: /gm adventure scene:2",
    "gm: /orders react:ask saves:ask",
    "gm: /gm spawn name:Sentry count:2 stats:carries knife",
  ],
  "catacombs, where the GM plays a Hero too": [
    "gm: /game start rules:pulp map:catacombs",
    ...party.slice(0, 3),
    "gm: /character sample name:Duke Malone",
    "gm: /gm spawn name:Cultist count:4 stats:carries knife",
    "gm: /gm spawn name:Guard count:2",
    "gm: /gm spawn name:High Priest rank:hero stats:weapons 2, luck 1, carries sword",
    "gm: /scene start",
    "gm: /gm place who:Cultist, Guard at:J10:P12",
    "gm: /gm place who:Jack, Magpie, Vera, Duke at:J17:P21",
  ],
  "long names and a cast of forty": [
    "gm: /game start rules:pulp map:16x12",
    `gm: /gm weapon name:${long("Blunderbuss")} normal:30`,
    `p1: /character create name:${long("Lady")} stats:hero, weapons 2, luck 2, carries blunderbuss`,
    ...["One", "Two", "Three", "Four"].map(
      (name) => `p1: /character create name:${long(name)} rank:sidekick stats:luck 1`,
    ),
    `p2: /character create name:${long("Sir")} stats:hero, agility 2, "${"s".repeat(40)}" 1`,
    `gm: /gm spawn name:${long("Goon", 37)} count:40`,
    `gm: /scene start name:${long("Scene")}`,
  ],
};

/** What the GM throws in early on, so that every kind of question comes up. */
const CALLS = [
  "gm: /gm check who:all skill:agility damage:1 reason:the floor gives way",
  "gm: /gm save who:all ask:true",
  "gm: /gm situation text:The lights go out",
];

/** Whatever the newest public message offers: its label, and how a transcript presses it. */
function offered(club: Club) {
  const message = club.standIn
    .as("gm")
    .messages()
    .findLast((each) => !each.onlyFor && controlsOf(each).some((control) => !control.disabled));
  const controls = message ? controlsOf(message).filter((control) => !control.disabled) : [];
  const presses = controls.map((control) =>
    control.type === ComponentType.Button
      ? [`[${labelOf(control)}]`]
      : optionsOf(control).map(({ label }) => `[${labelOf(control)} > ${label}]`),
  );
  return { message, presses };
}

test.each(Object.entries(TABLES))(
  "every control on offer is accepted: %s",
  async (name, setUp) => {
    const club = await openClub({ seed: name });
    for (const line of setUp) expect(await club.play(line), line).not.toMatch(/^\(only/);
    const picks = fc.sample(fc.noBias(fc.tuple(fc.nat(), fc.nat())), { seed: name.length, numRuns: MOST_PRESSES });

    const pressed: unknown[] = [];
    for (const [index, [control, option]] of picks.entries()) {
      const call = CALLS[index / 4 - 1];
      if (call) await club.play(call);
      const { message, presses } = offered(club);
      const among = presses[control % presses.length] ?? [];
      const press = among[option % among.length];
      expect(press, `nothing to press after ${pressed.slice(-5)}`).toBeDefined();

      // The GM may press for anyone.
      const answer = await club.transcript.play(`gm: ${press}`, message);
      if (press === "[All open questions]") expect(answer).toContain("### Open questions");
      else expect(answer, `${pressed.slice(-5)} then ${press}`).not.toMatch(/^\(only|did not answer/);
      if (/^\(form: .* acts/.test(answer))
        expect(await club.play("gm: {Doing: kick over a crate; Skill: strength}"), press).not.toMatch(/^\(only/);
      pressed.push(press);
      if (/Turn 3|### .* ends/.test(answer)) break;
    }
    expect(pressed.length).toBeLessThan(MOST_PRESSES);
    expect(pressed.length).toBeGreaterThan(CALLS.length * 4);
  },
  60_000,
);
