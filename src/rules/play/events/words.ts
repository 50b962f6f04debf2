import type { Deed } from "../../state/deeds.ts";
import type { IntentOf } from "../../state/intents.ts";
import type { Trigger } from "../../state/scene-events.ts";
import { THEM } from "../../state/scene-events.ts";
import { readPhrase, readSpeech } from "../../state/step.ts";
import { fold, named, oneLine } from "../../text/names.ts";
import { listed, quoted, refuse } from "../../text/refusal.ts";

/* The whole vocabulary of events. Each row has an example, for refusals and the docs, and reads one phrase. */

interface Phrase<Meaning, Given = void> {
  example: string;
  pattern: RegExp;
  read(parts: string[], given: Given): Meaning;
}

function about(kind: Trigger["kind"], example: string, pattern: RegExp): Phrase<Trigger> {
  return { example, pattern, read: ([name]) => ({ kind, name }) };
}

export const WHEN: readonly Phrase<Trigger>[] = [
  {
    example: "the scene begins",
    pattern: /^(?:the )?scene (?:begins|starts|opens)$/i,
    read: () => ({ kind: "begins" }),
  },
  {
    example: "round 3 begins",
    pattern: /^(?:round|turn) ([1-9]\d?)(?: begins| starts)?$/i,
    read: ([round]) => ({ kind: "round", round: Number(round) }),
  },
  about("has", "the party has Brass key", /^the party (?:has|knows) (.+)$/i),
  about("entered", "Pit is entered", /^(.+) (?:is|are) entered$/i),
  about("used", "Lever is used", /^(.+) (?:is|are) used$/i),
  about("falls", "Guard falls", /^(.+) falls?$/i),
  about("hurt", "Guard is hurt", /^(.+) (?:is|are) hurt$/i),
  about("noticed", "Guard is noticed", /^(.+) (?:is|are) noticed$/i),
  about("succeeds", "Lever succeeds", /^(.+) succeeds?$/i),
  about("fails", "Lever fails", /^(.+) fails?$/i),
];

/** What a scene holds ready for its events. */
export type Props = Pick<IntentOf<"event">, "handouts" | "parts">;

function whom(everyone: string | undefined): string {
  return everyone ? "players" : THEM;
}

export const THEN: readonly Phrase<Deed, Props>[] = [
  {
    example: "tell: The floor gives way.",
    pattern: /^tell:? (.+)$/is,
    read: ([text = ""]) => ({ kind: "narrate", text: readSpeech(text) }),
  },
  {
    example: "hand out Telegram",
    pattern: /^hand out (.+)$/is,
    read([words = ""], { handouts }) {
      const [, title, text] = /^(.+?): (.+)$/s.exec(words) ?? [];
      const handout =
        handouts?.find((each) => fold(each.title) === fold(words)) ??
        (title
          ? { title, text }
          : refuse(
              `This scene has no handout called ${quoted(words)}. Add it, or put a colon and its words after that.`,
            ));
      return { kind: "give-note", ...handout };
    },
  },
  {
    example: "give 2 flares",
    pattern: /^give (everyone )?(.+)$/i,
    read: ([everyone, item = ""]) => ({ kind: "grant", who: whom(everyone), item }),
  },
  { example: "reveal Guard", pattern: /^reveal (.+)$/i, read: ([who = ""]) => ({ kind: "reveal", who }) },
  {
    example: "remove Lever",
    pattern: /^remove (.+)$/i,
    read: ([name = ""]) => ({ kind: "object", name, remove: true }),
  },
  {
    example: "spawn Guard",
    pattern: /^spawn (.+)$/i,
    read: ([name = ""], { parts }) => ({
      kind: "spawn",
      ...(parts
        ? (named(parts, name) ?? refuse(`This scene's cast has no part called ${quoted(name)}. Add it.`))
        : { name }),
    }),
  },
  {
    example: "check Agility, difficult, damage 1",
    pattern: /^(everyone )?checks? ([^,]+?)(?:, (?!damage)([^,]+?))?(?:, damage (\d{1,3}))?$/i,
    read: ([everyone, skill = "", difficulty, damage]) => ({
      kind: "check",
      who: whom(everyone),
      skill,
      difficulty,
      damage: damage ? Number(damage) : null,
      ask: false,
    }),
  },
  {
    example: "save against 2",
    pattern: /^(everyone )?saves? against (\d{1,3})$/i,
    read: ([everyone, damage]) => ({ kind: "call-save", who: whom(everyone), damage: Number(damage) }),
  },
  { example: "start the fight", pattern: /^start the fight$/i, read: () => ({ kind: "turns", on: true }) },
  { example: "rest", pattern: /^rest$/i, read: () => ({ kind: "rest", who: "players" }) },
  {
    example: "award 10 points",
    pattern: /^award (\d{1,3})(?: points?)?$/i,
    read: ([points]) => ({ kind: "award", who: "players", points: Number(points) }),
  },
  { example: "win", pattern: /^win(?: the scene)?$/i, read: () => ({ kind: "finish-scene", won: true }) },
  { example: "lose", pattern: /^lose(?: the scene)?$/i, read: () => ({ kind: "finish-scene", won: false }) },
  { example: "end the scene", pattern: /^end the scene$/i, read: () => ({ kind: "finish-scene" }) },
  { example: "go to The Cell", pattern: /^go to (.+)$/i, read: ([next]) => ({ kind: "finish-scene", next }) },
  {
    example: "Guard joins players",
    pattern: /^(.+?) joins? (.+)$/i,
    read: ([who = "", side]) => ({ kind: "set", who, side }),
  },
  {
    example: "Guard plans attack weakest",
    pattern: /^(.+?) plans? (?:to )?(.+)$/i,
    read: ([who = "", plan = ""]) => ({ kind: "plan", who, plan }),
  },
];

function readAmong<Meaning, Given>(
  phrases: readonly Phrase<Meaning, Given>[],
  text: string,
  given: Given,
): Meaning | undefined {
  for (const { pattern, read } of phrases) {
    const [whole, ...parts] = pattern.exec(text) ?? [];
    if (whole) return read(parts, given);
  }
  return undefined;
}

function refuseUnread(text: string, phrases: readonly { example: string }[]): never {
  const examples = phrases.map(({ example }) => quoted(example));
  return refuse(
    `An event cannot say ${quoted(text)}. Write it like one of these: ${listed(examples, "or", examples.length)}.`,
  );
}

export function readWhen(typed: string): Trigger {
  const text = (readPhrase(typed) ?? "").replace(/^when |\.$/gi, "");
  const [, first = "", without, name = ""] = /^(.+) with(out)? (.+)$/i.exec(text) ?? [];
  const guarded = readAmong(WHEN, first, undefined);
  if (guarded && guarded.kind !== "has") return { ...guarded, needs: { name, has: !without } };
  return readAmong(WHEN, text, undefined) ?? refuseUnread(text, WHEN);
}

export function readThen(typed: string, props: Props): Deed {
  const text = /^(?:tell|hand out)\b/i.test(typed.trim()) ? typed.trim() : oneLine(typed).replace(/\.$/, "");
  return readAmong(THEN, text, props) ?? refuseUnread(text, THEN);
}
