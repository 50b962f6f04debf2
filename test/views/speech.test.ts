import { parse } from "discord-markdown-parser";
import fc from "fast-check";
import { expect, test } from "vitest";
import { briefSpeech, speech } from "../../src/views/story/speech.ts";
import { storyPanel, tell } from "../../src/views/story/story.ts";
import { openClub } from "../play/club.ts";

/** What someone else's parser makes of a message: text as it shows, and anything else as `‹kind: inside›`. */
function shown(markdown) {
  const print = ({ type, content = "", target }) => {
    const inside = typeof content === "string" ? content : content.map(print).join("");
    if (type === "br" || type === "newline") return "\n";
    if (target) return `‹link: ${inside === target ? "" : `${inside} → `}${target}›`;
    return type === "text" ? inside : `‹${type}: ${inside}›`;
  };
  return parse(markdown, "extended").map(print).join("").replaceAll("\u200b", "");
}

const ID = "800000000000000001";

test.each([
  ["*sighs* Very _well_.", "‹em: sighs› Very ‹em: well›."],
  ["It was ||the *butler*||!", "It was ‹spoiler: the ‹em: butler››!"],
  ["||two\nlines||", "‹spoiler: two›\n‹spoiler: lines›"],
  ["**No**, ***never***, ~~ever~~", "‹strong: No›, ‹strong: ‹em: never››, ‹strikethrough: ever›"],
  ["See https://example.com/a_b_c.", "See ‹link: https://example.com/a_b_c›."],
  ["(https://example.com/Idol_(film))", "(‹link: https://example.com/Idol_%28film%29›)"],
  ["[the map](https://example.com/map)", "‹link: the map → https://example.com/map›"],
  [`*grins <:grim_face:${ID}>*`, "‹em: grins ‹emoji: ››"],
  ["2 * 3 * 4, snake_case_name, \\*stars\\*, *open", "2 * 3 * 4, snake_case_name, *stars*, *open"],
  [`-# <@${ID}> @everyone <t:1:R> \`\`\``, `-# <@${ID}> @everyone <t:1:R> \`\`\``],
])("%j keeps what its author meant", (typed, meant) => {
  expect(shown(speech(typed))).toBe(meant);
});

const PIECES = [
  ..."*x* **x** _x_ __x__ ~~x~~ ||x|| `x` ``` || ** __ ~~ @everyone @here <t:1700000000:R>".split(" "),
  ...["# x", "-# x", "> x", ">>> x", "https://example.com/a_b", "<https://example.com>", "[x](https://example.com)"],
  ...[`<@${ID}>`, `<@&${ID}>`, `<#${ID}>`, `</roll:${ID}>`, `<:a__b:${ID}>`],
];
const typed = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.constantFrom(..."\\*_~`|<>[]():@#-+.1 \nxé")), {
    minLength: 1,
    maxLength: 14,
  })
  .map((pieces) => pieces.join(""));
const runs = { seed: 1, numRuns: 3000 };
const KEPT = ["em", "strong", "underline", "strikethrough", "spoiler", "link", "emoji"];

test("no speech, whole or cut short, brings other markup or restyles what follows", () => {
  const after = "\n**Bot** *says* ||this|| __and__ ~~that~~ `too` [here](https://example.org)";
  fc.assert(
    fc.property(typed, fc.constantFrom(Infinity, 3, 10, 30), (text, most) => {
      const own = shown(`A: ${speech(text, most)}`);
      expect([...own.matchAll(/‹(\w+):/g)].map(([, kind]) => kind).filter((kind) => !KEPT.includes(kind))).toEqual([]);
      expect(shown(`A: ${speech(text, most)}${after}`).slice(-shown(after).length)).toBe(shown(after));
    }),
    runs,
  );
});

test("every line of a speech is quoted or follows its speaker's name", () => {
  fc.assert(
    fc.property(typed, (text) => {
      const said = { kind: "said", name: "Zoya", portrait: null, text };
      const tellings = [tell(said, String), tell({ kind: "narrated", text }, String)];
      const lines = [...storyPanel([said], String).lines, ...tellings.flatMap(({ lines, brief }) => [...lines, brief])];
      expect(
        lines
          .join("\n")
          .split("\n")
          .filter((line) => !/^(> |💬 \*\*Zoya\*\*:)/.test(line)),
      ).toEqual([]);
    }),
    { ...runs, numRuns: 300 },
  );
});

test("a recap that cuts a spoiler short still hides it", () => {
  expect(shown(briefSpeech(`It was ||${"the butler ".repeat(50)}||`))).toMatch(/^It was ‹spoiler: the butler .*…›$/);
});

test("/say keeps its styles in the channel, the recap and the log, and pings nobody", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Indiana Jack");
  const words = "*Psst* ||a trap|| <https://example.com/a_b>";
  expect(await club.play(`p1: /say text:*Psst* ||a trap|| https://example.com/a_b <@${ID}>`)).toContain(
    `> ${words} <@${ID}>`,
  );
  expect(club.message.pings).toEqual([]);
  expect(await club.play("gm: /game recap")).toContain(words);
  await club.play("gm: /game log");
  expect(club.message.attachments[0].bytes.toString()).toContain(words);
});

test("the GM voices a walk-on part, and a player cannot", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Indiana Jack");
  expect(await club.play("gm: /say text:We are shut. character:The barman")).toMatch(/The barman.*We are shut/s);
  expect(await club.play("gm: /say text:Hm. character:Jack")).toContain("The GM acts for Indiana Jack");
  expect(await club.play('gm: /say text:Hm. character:"“Jack”"')).not.toContain("Indiana");
  expect(await club.play("p1: /say text:Free drinks! character:The barman")).toContain("no character called");
});

test("people are named in a card as they show themselves, and not by a mention", async () => {
  const club = await openClub();
  await club.play("p1: /game start rules:pulp", "p1: /game status");
  expect(JSON.stringify([club.message.embeds, club.message.components])).toContain("GM: @Player 1");
});
