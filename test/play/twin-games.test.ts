import { ApplicationCommandOptionType as Type } from "discord-api-types/v10";
import fc from "fast-check";
import { expect, test } from "vitest";
import { idOfForm } from "../../src/discord/responder.ts";
import { controlsOf, fieldsOf, optionsOf } from "../../src/practice/discord/controls.ts";
import type { Visitor } from "../../src/practice/discord/visitor.ts";
import { readPress } from "../../src/views/message/presses.ts";
import { type Club, openClub } from "./club.ts";

/** `TWINS=20` tries more pairs. */
const RUNS = Number(process.env.TWINS ?? 1);

const DULL = "Stk 3 Str 2 Dge 5 Tou 9 Mnd 1 Res 1 Sen 1 AP 9 Vitality 30";

/** The hero has no eye for what is hidden, so that it mostly stays so. The boss has one of two private sheets. */
const RULES = {
  pulp: {
    hero: "agility 3 weapons 2",
    bosses: ["driving 3", "occult 4, persuasion 5, carries pistol, knife"],
    lurker: "occult 1",
  },
  supersystem: { hero: DULL, bosses: [DULL, `${DULL.replace("Mnd 1", "Mnd 6")}, Flight`], lurker: DULL },
};

/** What a player might type: what is there, what may be hidden, and slips of both. */
const WORDS = ["Guard", "Gaurd", "Guard 1", "Sentry", "Gem", "Hatch", "Cult", "Boss", "Ann", "Urn", "all", "nearest"];

/** These end the player's part, so they come last. */
const LAST = ["away", "character remove", "scene concede", "scene leave", "game leave", "privacy"];

/** Secret rolls and simulations differ from game to game in any case. Only a seed makes them follow the rolls to notice. */
const usesLooseDice = (command: string, option: string) =>
  option === "secret" || (command === "odds battle" && option === "vs");

function secrets(rules: keyof typeof RULES, mapped: boolean) {
  const cell = fc.tuple(fc.constantFrom(..."ABCDEFGHIJKL"), fc.constantFrom(1, 2, 3, 5, 6)).map((at) => at.join(""));
  const at = mapped ? cell : fc.constantFrom("3", "9");
  const spawn = `stats:${RULES[rules].lurker} hidden:True`;
  return at.chain((where) =>
    fc.constantFrom(
      `/gm spawn name:Guard count:2 at:${where} ${spawn}`,
      `/gm spawn name:Sentry team:Cult at:${where} ${spawn}`,
      `/gm object name:Gem kind:prize at:${where} hidden:True`,
      `/gm object name:Hatch kind:door at:${mapped ? "B4" : where} hidden:True`,
      `/gm place who:Sentry at:${where}`,
      "/gm goal win:fell Sentry",
      "/character remove name:Sentry",
      "/gm object name:Safe reveals:A clue. damage:1",
    ),
  );
}

/** All that the player has been shown since last time: with the command that it answers, the ids in its buttons, and its files. */
function watch(club: Club) {
  const visitor = club.standIn.as("p1");
  const [{ id = "" } = {}] = club.query("select id from games");
  const known = new Map<string, string>();
  const text = (shown: unknown) =>
    JSON.stringify(shown)
      .replaceAll(String(id), "GAME")
      .replace(/http:[^"]*/g, "URL")
      .replace(/:challenge:[^:]+|:contenders:0:\d+/g, "CHALLENGE")
      .replace(/:league:[^:]+/g, "LEAGUE")
      .replace(/"(attachment_)?id":"\d+"/g, "");
  return async (action: (visitor: Visitor) => Promise<unknown>) => {
    const answer = await action(visitor).catch((error: Error) => ({ error: error.message }));
    await club.service.bot.settled();
    const fresh = visitor
      .messages()
      .flatMap(({ id, content, embeds, components, attachments, onlyFor, pings, cause }) => {
        const files = attachments.map(({ name, bytes }) => [name, Buffer.from(bytes).toString()]);
        const shown = text({ content, embeds, components, files, onlyFor, pings, cause });
        const changed = known.get(id) !== shown;
        known.set(id, shown);
        return changed ? shown : [];
      });
    const { choices, form, error } = Object(answer);
    return [
      text({ choices, error, form: form && [idOfForm(form.custom_id), form.title, fieldsOf(form)] }),
      ...fresh,
    ].join("\n");
  };
}

async function twin(rules: keyof typeof RULES, mapped: boolean, boss: number) {
  // A map is compared by all that its painter is given.
  const club = await openClub({ painter: { draw: async (picture) => Buffer.from(JSON.stringify(picture)) } });
  await club.play(
    `gm: /game start rules:${rules} map:${mapped ? "12x12" : "none"}`,
    "gm: /game settings setting:cast-sheets value:private",
    `p1: /character create name:Ann stats:${RULES[rules].hero}`,
    `gm: /gm spawn name:Boss stats:${RULES[rules].bosses[boss]}`,
    ...(mapped
      ? ["gm: /gm terrain kind:wall area:A4:F4", "gm: /gm place who:players at:F11", "gm: /gm place who:Boss at:J10"]
      : []),
    `gm: /gm object name:Urn kind:prop at:${mapped ? "F10" : 2}`,
    `gm: /gm object name:Safe kind:prop at:${mapped ? "L1" : 90}`,
  );
  return { club, look: watch(club) };
}

test.each([
  ["pulp", true],
  ["pulp", false],
  ["supersystem", true],
  ["supersystem", false],
] as const)(
  "%s, with a map: %s. Two games that differ only in what is hidden look the same to a player, until it is found",
  { timeout: RUNS * 120_000 },
  async (rules, mapped) => {
    const some = fc.array(secrets(rules, mapped), { minLength: 6, maxLength: 10 });
    const rolls = fc.infiniteStream(fc.noBias(fc.nat(9999)));
    let finished = 0;

    const property = fc.asyncProperty(some, some, rolls, async (first, second, stream) => {
      const below = (most: number) => stream.next().value % most;
      const any = <T>(items: readonly T[]) => items[below(items.length)];
      const twins = [await twin(rules, mapped, 0), await twin(rules, mapped, 1)];
      let found = false;

      async function both(what: string, action: (visitor: Visitor, club: Club) => Promise<unknown>) {
        if (found) return;
        const [a = "", b = ""] = await Promise.all(twins.map(({ club, look }) => look((p1) => action(p1, club))));
        found = /notices something/.test(a + b);
        if (!found) expect(b, what).toBe(a);
      }
      const type = (line: string) => both(line, (_, club) => club.play(line));
      /** Each GM makes a change of their own, if they have one left. No time passes. */
      const hide = () =>
        both("a secret change", async (_, club) => {
          const line = (club === twins[0]?.club ? first : second).shift();
          if (line) await club.transcript.play(`gm: ${line}`);
        });
      function press() {
        const [back, which, option] = [below(3), below(99), below(99)];
        return both("a press", async (p1) => {
          const message = p1
            .messages()
            .filter((each) => controlsOf(each).length > 0)
            .at(-1 - back);
          const controls = message ? controlsOf(message) : [];
          const control = controls[which % controls.length];
          if (!message || !control?.custom_id || /erase|delete/.test(readPress(control.custom_id)?.kind ?? ""))
            return null;
          const options = "options" in control ? optionsOf(control) : [];
          return p1.press(
            message,
            control.custom_id,
            options.flatMap(({ value }, at) => (at === option % options.length ? value : [])),
          );
        });
      }

      for (let count = 0; count < 3; count++) await hide();
      for (const line of ["p1: /map", "p1: /game status", "p1: /game export", "gm: /scene start"]) await type(line);
      await hide();
      for (const line of ["p1: /game undo", "gm: [Refuse]", "p1: /game export", "p1: /game log"]) await type(line);

      const offered = twins[0]?.club.standIn.as("p1").commands ?? [];
      const commands = offered
        .map((command) => ({
          ...command,
          order: LAST.includes(command.name) ? 100 + LAST.indexOf(command.name) : below(100),
        }))
        .sort((a, b) => a.order - b.order);
      for (const { name, options } of commands) {
        for (const option of options.filter((each) => "autocomplete" in each && each.autocomplete))
          await both(`/${name} ${option.name}?`, (p1) => p1.autocomplete(name, {}, option.name));
      }
      for (const { name, options } of commands) {
        const values: Record<string, string> = {};
        for (const option of options.filter(({ required }) => required || below(3) === 0)) {
          const choices = "choices" in option ? (option.choices ?? []).map(({ value }) => String(value)) : [];
          const typed = {
            [Type.String]: any(choices.length > 0 ? choices : [...WORDS, "C5", "H3"]),
            [Type.Boolean]: "true",
            [Type.Integer]: "1",
            [Type.User]: "p2",
          }[option.type];
          if (typed)
            values[option.name] = usesLooseDice(name, option.name) ? (option.name === "vs" ? "Cult" : "false") : typed;
        }
        // A minute passes, or the costly commands would be turned away.
        await both(`/${name} ${JSON.stringify(values)}`, async (p1, club) => {
          await club.play("");
          return p1.command(name, values);
        });
        await [hide, press, press, () => type("gm: /gm skip"), () => type("p1: /game undo"), async () => {}][
          below(6)
        ]?.();
      }
      for (const line of ["p1: /game recap", "p1: /game export", "gm: /scene end winner:draw", "p1: [Replay]"])
        await type(line);
      if (!found) finished++;
    });

    await fc.assert(property, { numRuns: RUNS, seed: 18, endOnFailure: true });
    expect(finished, "pairs that went through every command").toBeGreaterThan(0);
  },
);
