import type { TableEvent, Undone } from "../../records/journal.ts";
import { RULE_SETS } from "../../rules/referee/registry.ts";
import { listed } from "../../rules/text/refusal.ts";
import { bold, capitalised, clipped, counted, type Naming, plain, subtext, timestamp } from "../message/markdown.ts";
import { nameList, oneLiner, type Telling } from "../message/telling.ts";

type Of<Kind extends TableEvent["kind"]> = Extract<TableEvent, { kind: Kind }>;

export function tellStart({ rules, name, gm, how }: Of<"game-started">, who: Naming): Telling {
  const { title } = RULE_SETS[rules];
  const what = { new: "begins", reopened: "is taken up again, with its teams", imported: "arrives from a file" }[how];
  const line = `A game of ${title} ${what}. ${gm ? `The GM is ${who(gm)}` : "It has no GM"}.`;
  return { lines: [`### ${plain(name)}`, line], brief: line };
}

export function tellStatus({ change }: Of<"status">): Telling {
  const words = {
    paused: "⏸️ **The game is paused.** Nobody is reminded until `/game resume`.",
    idle: "⏸️ **The game is paused**, as nobody acted for a whole round. `/game resume` carries on.",
    resumed: "▶️ **The game resumes.**",
    ended:
      "🏁 **The game has ended.** Its teams and story are kept, and `/game start` carries on with them. If that was a slip, `/game undo` brings it back.",
  };
  return { ...oneLiner(words[change]), opens: true };
}

export function tellSeat({ seat, change, until, waitedFor, silent }: Of<"seat">, who: Naming): Telling {
  if (silent) {
    const line = `⏰ ${capitalised(who(seat))} has been silent, so their plan plays for them until they are back.`;
    return { lines: [line, subtext("To come back, make any move, or use `/away until:back`.")], brief: line };
  }
  const words = {
    gm: "is now the GM",
    "co-gm": "is now a co-GM",
    left: "has left the game",
    away: `is away${until === null ? "" : ` until ${timestamp(until, "f")}`}, and ${waitedFor ? "their clock stops" : "the bot will answer for them"}`,
    back: "is back",
    claimed: "takes the team over",
  };
  const line = `👤 ${capitalised(who(seat))} ${words[change]}.`;
  return { lines: change === "away" ? [line, subtext("To come back, use `/away until:back`.")] : [line], brief: line };
}

/** This much of a seal fits one line of a phone, and to find a second secret that matches it takes some 2^64 tries. */
const SHORT_SEAL = 16;

export function tellSecret(event: Of<"secret-committed" | "secret-retired">): Telling {
  const line =
    event.kind === "secret-committed"
      ? `Dice seal ${plain(event.hash.slice(0, SHORT_SEAL))} · \`/game dice\``
      : `The retired dice secret was ${plain(event.secret)}`;
  return { lines: [subtext(line)], brief: null };
}

export function tellAutomatic({ why, owner }: Of<"automatic">, who: Naming): Telling {
  if (why === "plan") return { lines: [subtext(`By the plan of ${who(owner)}:`)], brief: null, opens: true };
  if (why === "bot") return { lines: ["🤖 *The bot plays.*"], brief: null, opens: true };
  const reason = why === "away" ? `${capitalised(who(owner))} is away` : `The deadline has passed for ${who(owner)}`;
  const line = `⏰ ${reason}, so the bot answers for them.`;
  // A recap has already said that they are away.
  return { lines: [line], brief: why === "away" ? null : line, opens: true };
}

const STEPS: Partial<Record<string, string>> = {
  moved: "move",
  attack: "attack",
  shot: "attack",
  explosion: "attack",
  escape: "escape",
  healing: "healing",
  action: "action",
  "goal-check": "roll",
  "goal-contest": "contest",
  "skill-contest": "contest",
  "saving-throw": "saving throw",
  reaction: "reaction",
  vitality: "change of Vitality",
  "scene-started": "start",
  "scene-ended": "end",
  "stepped-up": "stepping up",
  "turn-ended": "end of turn",
  "fell-short": "attack",
  "use-spent": "action",
  "got-away": "escape",
  renamed: "new name",
};

const NAMELESS_STEPS = new Map([
  ["plan", "the last run of plans"],
  ["bot", "the bot's last play"],
  ["away", "what was played for someone away"],
  ["deadline", "what was played at the deadline"],
  ["turns", "the change between turns and free play"],
  ["ended", "the end of the game"],
  ["gm", "the change of GM"],
  ["co-gm", "the naming of a co-GM"],
  ["left", "the departure"],
  ["claimed", "the team's change of hands"],
]);

function stepText(step: Of<"undo">["step"]): string {
  if (!step?.name) return NAMELESS_STEPS.get(step?.kind ?? "") ?? "the last step";
  if (step.kind === "setting") return `the change to ${bold(step.name)}`;
  const noun = STEPS[step.kind];
  return noun ? `${bold(step.name)}'s ${noun}` : `“${plain(clipped(step.name.replace(/\.$/, ""), 80))}”`;
}

/** The sentence that says what else an undo takes back, or "" if there is nothing. */
function alsoText({ playedOn, also }: Undone): string {
  const { rounds, moves, attacks, out, ending } = also;
  const parts = [
    playedOn && "the automatic play after it",
    moves > 0 && counted(moves, "move"),
    attacks > 0 && counted(attacks, "attack"),
    rounds > 0 && counted(rounds, "new round"),
    out.length > 0 && `the fall of ${nameList(out, 4)}`,
    ending && (ending.winner ? `**the victory of ${plain(ending.winner)}**` : "**the end of the scene**"),
  ].flatMap((part) => part || []);
  return parts.length > 0 ? ` That also takes back ${listed(parts)}.` : "";
}

export function undoQuestion(undone: Undone): string {
  return `undo ${stepText(undone.step)}?${alsoText(undone)}`;
}

export function tellUndo(event: Of<"undo">, who: Naming): Telling {
  const { change, seat, step, rolled } = event;
  const [what, rest] = [stepText(step), alsoText(event)];
  const person = capitalised(who(seat));
  const words = {
    // The question beside the buttons says the rest.
    asked: `${person} asks to undo ${what}${rolled ? ", dice and all" : ""}.`,
    agreed: `${person} agrees to the undo.`,
    refused: seat === null ? `No consent came in time, so ${what} stands.` : `${person} lets ${what} stand.`,
    done: `${person} undoes ${what}.${rest}${rolled ? " Its dice stay in the journal, and will not come again." : ""}`,
  };
  return oneLiner(`↩️ ${words[change]}`);
}
