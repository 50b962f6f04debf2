import { ApplicationCommandOptionType as Type } from "discord.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Runnable } from "../../src/practice/discord/commands.ts";
import { controlsOf } from "../../src/practice/discord/controls.ts";
import { InputError } from "../../src/practice/discord/errors.ts";
import { readPress } from "../../src/views/message/presses.ts";
import { DAY, openClub } from "./club.ts";
import { AGREED, erase } from "./fighting.ts";

const HALL = "#forum/ladder";
const inHall = (...lines: string[]) => lines.map((line) => line.replace(":", ` in ${HALL}:`));
const STATS = "Stk 6 Str 5 Dge 3 Tou 3 Mnd 4 Res 3 Sen 3 AP 9 Vitality 6, Ranged Attack 6D";

/** A forum's post has no threads, so the battle is fought on the spot. */
async function challenge(ground: string, seed = "test") {
  const club = await openClub({ seed });
  await club.play(
    `p1: /character create name:GM Crusher stats:${STATS}, Wall Crawling, Zap 3D (ranged, fizzes)`,
    `p2: /character create name:Ember stats:${STATS}, Blink (teleport 10, uses 1), Mend 4D (close, heals)`,
    "p2: /character sample name:Warbot",
    ...inHall(`p1: /team challenge user:@p2 ${ground}`, ...AGREED),
  );
  return club;
}

test("a model with GM in its name gets its whole refusal in a challenge", async () => {
  const club = await challenge("map:24x24");
  const [{ state }] = club.query("select state from games");
  await club.play(`${JSON.parse(state).questions[0].model === 2 ? "p1" : "p2"} in ${HALL}: [Team GM Crusher first]`);

  expect(await club.play(`p1 in ${HALL}: /move to:X24`)).toMatch(/\nThat is too far: GM Crusher can go .*\d\.$/);
  expect(await club.play(`p2 in ${HALL}: /done character:GM Crusher`)).toContain(
    "GM Crusher belongs to Team GM Crusher, which is not yours. A challenge has no GM. /game undo asks",
  );
});

test("where the GM has gone, only a refusal that needs one calls for another", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:supersystem", `p1: /character create name:GM Crusher stats:${STATS}`);
  await club.play(...erase("gm"));

  expect(await club.play("p1: /character create name:GM Crusher stats:Stk 1")).not.toContain("has no GM");
  for (const line of ["/gm rest", "/gm rulings", "/game end"])
    expect(await club.play(`p1: ${line}`)).toMatch(/Only the GM .* This game has no GM, and needs one/);
});

/** These are about the bot or their user, and not about the game. */
const APART = /^(help|privacy|inbox)/;
/** These end the battle, or take long, so they are seldom tried. */
const SELDOM = /^(scene concede|scene leave|game end|game pause|away|odds battle|odds teams)/;
const FILES = ["map.tmx", "team.txt"].map((name) => ({ name, bytes: Buffer.from("<tiledversion>") }));
const WORDS = [
  ...["GM Crusher", "Ember", "Warbot", "Team Ember", "all", "nearest", "Nobody", "Zap", "Wall", "Blink", "Mend"],
  ...[
    "B2",
    "F6",
    "Z99",
    "3",
    "12",
    "4 north",
    "towards Ember",
    "strength",
    "5D",
    "attack nearest",
    "back",
    "none",
    "?",
  ],
];

test.each(["map:12x12", "map:none", "scenario:heist"])(
  "a challenge never speaks of the GM, whatever is typed or pressed: %s",
  async (ground) => {
    const club = await challenge(ground, ground);
    const rolls = fc.sample(fc.noBias(fc.nat(9999)), { seed: ground.length, numRuns: 40_000 }).values();
    const below = (most: number) => (rolls.next().value ?? 0) % most;
    const any = <T>(items: readonly T[]) => items[below(items.length)] as T;
    const said: string[] = [];
    const hear = async (what: string, act: () => Promise<unknown>) => {
      const answer = await act().catch((error) => void expect(error, what).toBeInstanceOf(InputError));
      await club.service.bot.settled();
      const text = `${JSON.stringify(Object(answer).choices ?? Object(answer).form?.components ?? "")}${club.transcript.news()}`;
      expect.soft(text.replaceAll("GM Crusher", "Crusher"), what).not.toMatch(/[Tt]he GM|Ask them|\/gm\b/);
      said.push(text);
    };

    async function type(who: string, { name, options }: Runnable) {
      const values: Record<string, string | (typeof FILES)[number]> = {};
      for (const option of options.filter(({ required }) => required || below(3) === 0)) {
        const choices = "choices" in option && option.choices?.map(({ value }) => String(value));
        const usual = { [Type.Boolean]: ["True"], [Type.Integer]: ["1", "3"], [Type.User]: ["@p2", "@p3"] };
        values[option.name] =
          option.type === Type.Attachment ? any(FILES) : any(choices || usual[option.type] || WORDS);
      }
      const visitor = club.standIn.as(who, HALL);
      const what = `${who}: /${name} ${Object.values(values).map((value) => Object(value).name ?? value)}`;
      const suggested = options.filter((option) => "autocomplete" in option && option.autocomplete);
      if (suggested.length > 0) await hear(`${what}?`, () => visitor.autocomplete(name, {}, any(suggested).name));
      await hear(what, () => visitor.command(name, values));
    }

    async function press(who: string) {
      const visitor = club.standIn.as(who, HALL);
      const offered = visitor.messages().filter((each) => controlsOf(each).length > 0);
      const message = any([offered.at(-1), offered.findLast(({ onlyFor }) => !onlyFor)]);
      const control = message && any(controlsOf(message));
      const values = control && "options" in control ? [any(control.options).value] : [];
      const id = control?.custom_id;
      if (message && id && readPress(id)?.kind !== "challenge")
        await hear(`${who}: ${values[0] ?? id}`, () => visitor.press(message, id, values));
    }

    const commands = club.standIn.as("p1", HALL).commands.filter(({ name }) => !APART.test(name));
    async function tryEverything() {
      for (const command of commands.filter(({ name }) => !SELDOM.test(name) || below(6) === 0)) {
        await type(any(["p1", "p1", "p2", "p2", "p3"]), command);
        for (const who of ["p1", "p2"]) await press(who);
        await hear("a wait", async () => ({ choices: await club.wait(below(40) === 0 ? DAY : 60_000) }));
      }
    }
    const play = (line: string) => hear(line, async () => ({ choices: await club.play(...inHall(line)) }));
    for (const line of ["/character show name:GM Crusher", "/character edit name:GM Crusher rename:Al"])
      await play(`p1: ${line}`);
    await tryEverything();
    for (const line of ["p1: /game resume", "p1: /scene concede"]) await play(line);
    await tryEverything();

    for (const sign of ["A challenge has no GM", "are locked", "(text only)", "/team standings shows"])
      expect(said.join().includes(sign), sign).toBe(true);
  },
  120_000,
);
