import { parse } from "discord-markdown-parser";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bold, codeBlock, plain } from "../../src/views/message/markdown.ts";

type Node = { type: string; content?: string | Node[] };

/** What someone else's parser makes of a message: text as it shows, and anything else as `‹kind: inside›`. */
function shown(markdown: string) {
  const print = ({ type, content = "" }: Node): string => {
    const inside = typeof content === "string" ? content : content.map(print).join("");
    if (type === "br" || type === "newline") return "\n";
    return type === "text" ? inside : `‹${type}: ${inside}›`;
  };
  return parse(markdown, "extended").map(print).join("");
}

const ID = "800000000000000001";
const MARKUP = [
  ..."*x* **x** _x_ __x__ ~~x~~ ||x|| `x` ```x``` @everyone @here <t:1700000000:R>".split(" "),
  ...["# x", "-# x", "> x", ">>> x", "https://example.com/a_b", "<https://example.com>", "[x](https://example.com)"],
  ...[`<@${ID}>`, `<@&${ID}>`, `<#${ID}>`, `</roll:${ID}>`],
];
const piece = fc.oneof(fc.constantFrom(...MARKUP), fc.constantFrom(..."\\*_~`|<>[]():@#-+.1 \nxé"));
const typed = fc.array(piece, { minLength: 1, maxLength: 12 }).map((pieces) => pieces.join(""));
const runs = { seed: 1, numRuns: 2000 };

test.each(MARKUP)("%s is live until it is escaped", (text) => {
  expect(shown(text)).toContain("‹");
  expect(shown(plain(text))).toBe(text);
});

test("whatever is typed shows as it was typed", () => {
  fc.assert(
    fc.property(typed, (text) => void expect(shown(plain(text))).toBe(text)),
    runs,
  );
});

test.each([`<:grim_face:${ID}>`, `<a:_spin_:${ID}>`])("%s is shown, whatever stands round it", (emoji) => {
  fc.assert(
    fc.property(typed, typed, (before, after) => {
      expect(shown(plain(before + emoji + after))).toBe(`${before}‹emoji: ›${after}`);
    }),
    { ...runs, numRuns: 500 },
  );
});

test("a name stays inside its bold", () => {
  const name = typed.filter((text) => !text.includes("\n"));
  fc.assert(
    fc.property(name, (text) => void expect(shown(`${bold(text)} attacks`)).toBe(`‹strong: ${text}› attacks`)),
    runs,
  );
});

test("nothing ends a code block early", () => {
  const inside = (text: string) => shown(codeBlock(`[${text}]`)).replaceAll("\u200b", "");
  fc.assert(
    fc.property(typed, (text) => void expect(inside(text)).toBe(`‹codeBlock: [${text}]›`)),
    runs,
  );
});
