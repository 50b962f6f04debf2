import fc from "fast-check";
import { expect, test } from "vitest";
import type { Message } from "../../src/practice/discord/chat.ts";
import { controlsOf } from "../../src/practice/discord/controls.ts";
import { type Press, readPress } from "../../src/views/message/presses.ts";
import { type Club, openClub } from "./club.ts";

/** A scene is played into its third turn or round, which takes far fewer presses than this. */
const MOST_PRESSES = 800;
const long = (start: string, length = 40) => `${start} *of* the_very ~long~ \`name\` @everyone`.slice(0, length).trim();

const HUGE = "Stk 100[100] Str 100[100] Dge 90[100] Tou 100[100] Mnd 9 Res 9 Sen 100[100] AP 12 Vitality 60, Flight";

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
  "SuperSystem in the street, where the GM plays a side": [
    "gm: /game start rules:supersystem map:street",
    "gm: /game settings setting:cover value:1",
    "gm: /character sample Wildman",
    "gm: /character sample Doc Shock",
    "p2: /character sample Zoya",
    "p2: /character sample Warbot",
    "gm: /scene start",
  ],
  "SuperSystem with no map": [
    "gm: /game start rules:supersystem map:none",
    "p1: /character sample Wildman",
    "p1: /character sample Doc Shock",
    "p2: /character sample Zoya",
    "p2: /character sample Warbot",
    "gm: /scene start",
  ],
  "SuperSystem with long names and large pools": [
    "gm: /game start rules:supersystem map:arena",
    `p1: /character create name:${long("A")} stats:${HUGE}`,
    `p2: /character create name:${long("B")} stats:${HUGE}, Mental Attack 9D`,
    "p1: /character sample Doc Shock",
    "p2: /character sample Zoya",
    "gm: /gm spawn name:Warbot count:7",
    "gm: /scene start",
  ],
};

/** What the GM throws in early on in Pulp Action, so that every kind of question comes up. */
const CALLS = [
  "gm: /gm check who:all skill:agility damage:1 reason:the floor gives way",
  "gm: /gm save who:all ask:true",
  "gm: /gm situation text:The lights go out",
];

const hasControls = (message: Message) => controlsOf(message).some((control) => !control.disabled);

/** One of a message's controls, and if that is a menu, one of its options. */
function choose(message: Message, [control, option]: [number, number]) {
  const controls = controlsOf(message).filter((each) => !each.disabled);
  const chosen = controls[control % controls.length];
  const options = chosen && "options" in chosen ? chosen.options : [];
  const value = options[option % options.length]?.value;
  return { id: chosen?.custom_id ?? "", value, meaning: readPress(value ?? chosen?.custom_id ?? "") };
}

/** The GM may press for anyone, but a plan is its own player's alone, and so are the questions behind Answer…. */
function pressers(club: Club, meaning: Press | null) {
  const everyone = ["gm", "p1", "p2", "p3"];
  if (meaning?.kind === "plan") return everyone;
  const asked = meaning?.kind === "page" && meaning.listing === "asked" ? meaning.about : 0;
  const [seat] = club.query("select user_id from seats where seat = ?", asked);
  return [everyone.find((who) => club.standIn.as(who).person.id === seat?.user_id) ?? "gm"];
}

/** Presses it, and gives back any form or private panel that opens, or else any refusal. */
async function tap(club: Club, who: string, message: Message, { id, value }: ReturnType<typeof choose>) {
  club.transcript.news();
  const answer = await club.standIn.as(who).press(message, id, value ? [value] : []);
  await club.service.bot.settled();
  const text = club.transcript.news();
  const own = club.transcript.latest.find((each) => each.onlyFor);
  const refused = answer.kind === "silence" || (own && !hasControls(own) && !/♥|###|played out|on the card/.test(text));
  return { text, refused, panel: own && hasControls(own) ? own : undefined };
}

test.each(Object.entries(TABLES))(
  "every control on offer is accepted, on the card and in its panels: %s",
  async (name, setUp) => {
    const club = await openClub({ seed: name });
    for (const line of setUp) expect(await club.play(line), line).not.toMatch(/^\(only/);
    const picks = fc.sample(fc.noBias(fc.tuple(fc.nat(), fc.nat())), { seed: name.length, numRuns: MOST_PRESSES });

    const pressed: string[] = [];
    let panel: Message | undefined;
    let who = "gm";
    let finished = false;
    for (const [index, pick] of picks.entries()) {
      const call = !name.startsWith("SuperSystem") && CALLS[index / 4 - 1];
      if (call) {
        await club.play(call);
        panel = undefined;
      }
      const message =
        panel ??
        club.standIn
          .as("gm")
          .messages()
          .findLast((each) => !each.onlyFor && hasControls(each));
      if (!message) throw new Error(`Nothing to press after ${pressed.slice(-5)}`);
      // Every walk opens More… at least once, whatever its seed.
      const more = controlsOf(message).findIndex((control) => readPress(control.custom_id ?? "")?.kind === "more");
      const unopened = more >= 0 && !pressed.some((press) => press.includes('"kind":"more"'));
      const choice = choose(message, unopened ? [more, 0] : pick);
      // A plan would play the scene out, so few are given.
      if (choice.meaning?.kind === "plan" && index % 5 > 0) {
        panel = undefined;
        continue;
      }

      let outcome: Awaited<ReturnType<typeof tap>> | undefined;
      for (who of panel ? [who] : pressers(club, choice.meaning)) {
        outcome = await tap(club, who, message, choice);
        if (!outcome.refused) break;
      }
      pressed.push(JSON.stringify(choice.meaning));
      expect(outcome?.refused, `${pressed.slice(-5).join("\n")}\n${outcome?.text}`).toBeFalsy();
      // A panel is left once the game has moved on, and a listing once a page has been turned.
      const paged = panel && choice.meaning?.kind === "page";
      panel = !paged && club.transcript.latest.every((each) => each.onlyFor) ? outcome?.panel : undefined;
      finished = /(Turn|Round) 3|### .* ends|Victory/.test(outcome?.text ?? "");
      if (finished) break;
    }
    expect(finished, pressed.slice(-25).join("\n")).toBe(true);
    expect(pressed.length).toBeGreaterThan(CALLS.length * 4);
    expect(pressed.some((press) => press.includes('"kind":"more"'))).toBe(true);
  },
  60_000,
);
