import { gms } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import type { Intent } from "../../rules/state/intents.ts";
import { INTENTS } from "../../rules/state/intents.ts";
import { isRuling } from "../../rules/state/questions.ts";
import { Refusal, referToGm, refuse } from "../../rules/text/refusal.ts";

/** What is allowed, and what is said, in a game that has no GM. */
interface Policy {
  /**
   * Only the seat is empty, so rulings may wait for the next GM, and advice to ask them still holds.
   * Where none can come, nothing speaks of one, and it is the other players who consent to an undo.
   */
  gmMayCome: boolean;
  /** Says that there is no GM, and what can be done. */
  wayOut(table: Table): string;
  /** What nobody may do, and what is said of a move once its one scene is `over`. */
  locked?: { intents: readonly Intent["kind"][]; why: string; over: string };
  /** What is said once it has ended, if it can never be taken up again. */
  closed?: string;
  /** The bot gives the standing answer to whatever a GM would be asked. Otherwise such a move is refused. */
  botRules?: true;
  /** Why models may not be handed to the bot, if they may not. */
  noBot?: string;
}

const ANOTHER_BATTLE = "/team challenge begins another battle.";

const SHEETS: readonly Intent["kind"][] = [
  "create",
  "sample",
  "edit",
  "remove",
  "create-team",
  "edit-team",
  "import-team",
];

const POLICIES = {
  vacant: {
    gmMayCome: true,
    wayOut: () => "This game has no GM, and needs one. Anyone can name one with /game gm.",
  },
  challenge: {
    gmMayCome: false,
    wayOut: ({ game }) =>
      `A challenge has no GM. ${game.scene ? "/game undo asks to take a step back, and /scene concede gives the battle up." : ANOTHER_BATTLE}`,
    locked: {
      intents: [...SHEETS, "start-scene", "join"],
      why: `The sheets and sides of a challenge are locked. Change your own teams in a direct message to the bot. ${ANOTHER_BATTLE}`,
      over: `This battle is over. ${ANOTHER_BATTLE}`,
    },
    closed: "This challenge has been closed, and its result stands. /team challenge begins another.",
    noBot:
      "The standings rank people, so the bot cannot play a challenge for you. Give a plan of your own, such as goal.",
  },
  adventure: {
    gmMayCome: false,
    wayOut: () => "This adventure has no GM. /turn shows what can be done, and /game leave takes you out of it.",
    locked: {
      intents: [...SHEETS, "start-scene"],
      why: "This adventure has no GM, so its sheets and scenes are locked. Make heroes of your own in a direct message to the bot, and bring them with My team… on an adventure's first card. /turn shows what can be done.",
      over: "No scene is under way. /turn has the button that goes on.",
    },
    closed: "This adventure is over. /spar adventure: begins another.",
    botRules: true,
  },
} satisfies Record<string, Policy>;

const LESSON: Policy = {
  ...POLICIES.adventure,
  wayOut: () => "A lesson has no GM. /turn shows what can be done, and /game leave ends it.",
  locked: { ...POLICIES.adventure.locked, why: "A lesson's heroes and scene are fixed. /game leave ends it." },
  closed: "This lesson is over. /spar lesson: begins another.",
};

/** Null while the game has a GM. A spar has one: whoever began it. */
function policyOf(table: Table): Policy | null {
  if (table.ledger.challenge) return POLICIES.challenge;
  if (table.game.selfRun) return table.ledger.lesson ? LESSON : POLICIES.adventure;
  return gms(table).length === 0 ? POLICIES.vacant : null;
}

/** Whether the game has a GM or can be given one. Only then may anything that it says speak of the GM. */
export function admitsGm(table: Table): boolean {
  return policyOf(table)?.gmMayCome ?? true;
}

/** The call for a GM, where the seat is empty and ought to be filled. */
export function callForGm(table: Table): string | null {
  const policy = policyOf(table);
  return policy?.gmMayCome ? policy.wayOut(table) : null;
}

/** What is said of a game that has ended for good. Undefined for one that can be taken up again. */
export function closedWords(table: Table): string | undefined {
  return policyOf(table)?.closed;
}

/** An error as this table tells it: a refusal that sends someone to a GM who is not there gets a way out that works. */
export function advised(table: Table | null, error: unknown): unknown {
  const policy = table && policyOf(table);
  if (!policy || !(error instanceof Refusal && error.needsGm)) return error;
  return new Refusal(policy.gmMayCome ? error.message : error.why, { advice: policy.wayOut(table) });
}

function needsScene({ kind }: Intent): boolean {
  return INTENTS[kind].effect === "move" || ["join", "leave", "concede"].includes(kind);
}

export function requireUnlocked(table: Table, intents: readonly Intent[]): void {
  const { locked } = policyOf(table) ?? {};
  if (!locked) return;
  if (intents.some(({ kind }) => locked.intents.includes(kind))) refuse(locked.why);
  // The rules would advise starting a scene.
  if (!table.game.scene && intents.some(needsScene)) refuse(locked.over);
}

export function admitsBot(table: Table): boolean {
  return !policyOf(table)?.noBot;
}

export function requireBotAllowed(table: Table): void {
  const why = policyOf(table)?.noBot;
  if (why) refuse(why);
}

/** Where no GM can come, a question for one would wait for ever. */
export function requireNoRuling(table: Table): void {
  if (!admitsGm(table) && !policyOf(table)?.botRules && table.game.questions.some(isRuling))
    referToGm("That needs a GM's ruling. You can still use /say and /roll.", "");
}
