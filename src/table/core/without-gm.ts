import type { TableEvent } from "../../records/journal.ts";
import type { Table } from "../../records/table.ts";
import type { Intent } from "../../rules/state/intents.ts";
import { isRuling } from "../../rules/state/questions.ts";
import { refuse } from "../../rules/text/refusal.ts";

/** What would change a sheet, a team or who is fighting. */
const LOCKED = new Set<Intent["kind"]>([
  "create",
  "sample",
  "edit",
  "remove",
  "create-team",
  "edit-team",
  "import-team",
  "start-scene",
  "join",
]);

const REMATCH = "/team challenge begins another battle.";

/** The refusal of anything in a challenge that would take a GM, with what can be done instead. */
export function noGmText({ game }: Table): string {
  return `A challenge has no GM. ${game.scene ? "/game undo asks to take a step back, and /scene concede gives the battle up." : REMATCH}`;
}

/** The rules offer the GM as a way out, so in a challenge that part of a refusal gives way to another. */
export function withoutGm(refusal: string, wayOut: string): string {
  const sentences = refusal.split(/(?<=\.) /);
  const kept = sentences.filter((sentence) => !/\bGM\b|\/gm |^Ask them/.test(sentence));
  return kept.length === sentences.length ? refusal : [...kept, wayOut].join(" ");
}

export function requireUnlocked({ ledger }: Table, intents: readonly Intent[]): void {
  if (ledger.challenge && intents.some(({ kind }) => LOCKED.has(kind)))
    refuse(
      `The sheets and sides of a challenge are locked. Change your own teams in a direct message to the bot. ${REMATCH}`,
    );
}

/** A question for the GM would wait for ever. */
export function requireNoRuling({ ledger, game }: Table): void {
  if (ledger.challenge && game.questions.some(isRuling))
    refuse("That needs a GM's ruling, and a challenge has no GM. /say and /roll are there for colour.");
}

/**
 * Notes that a challenge's battle has just ended, or that its ending has been undone, and marks the ending as a
 * challenge's. Gives back the channel that must be told, if there is one.
 */
export function noteOutcome({ ledger: { challenge }, game }: Table, events: readonly TableEvent[]): string | null {
  if (!challenge || challenge.decided === !game.scene) return null;
  challenge.decided = !game.scene;
  challenge.pauseAsked = null;
  const ending = events.find((event) => event.kind === "scene-ended");
  if (ending) {
    ending.challenge = true;
    for (const team of ending.teams ?? []) team.name = challenge.teams[Number(team.owner) - 1] ?? team.name;
  }
  return challenge.home;
}
