import type { TableEvent } from "../../records/journal.ts";
import { givesPlans } from "../../records/seats.ts";
import type { SeenTable } from "../../records/table.ts";
import type { Owner } from "../../rules/dice/dice.ts";
import { ROUNDS_ALONE } from "../../rules/plans/plans.ts";
import { holdingTurn } from "../../rules/play/waiting.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Model } from "../../rules/state/game.ts";
import { modelById, ownerOf } from "../../rules/state/lookup.ts";
import { foesOf, isBystander, isInPlay, pieceOf } from "../../rules/state/pieces.ts";
import type { Plan, Stop } from "../../rules/state/plans.ts";
import { named } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { STALLED_AFTER } from "../../table/core/stalls.ts";
import type { Control } from "../message/controls.ts";
import { plain } from "../message/markdown.ts";
import type { Order } from "../message/presses.ts";

/** A reason is said in the channel, so it names nothing that a plan could still be played against. */
const STOPS: Record<Stop, { why: (about: string) => string; next?: string }> = {
  "target-out": { why: (name) => `${name} has no target left`, next: "turns on the nearest foe" },
  turned: { why: (name) => `${name} has changed sides`, next: "does without" },
  lost: { why: (name) => `${name} is gone`, next: "does without" },
  unarmed: { why: (name) => `${name} can no longer attack as planned`, next: "uses what is left" },
  unreachable: { why: (name) => `${name} can find no way on`, next: "gives that up" },
  locked: { why: (door) => `${door} is locked`, next: "gives that way up" },
  "free-attack": { why: (name) => `${name}'s next step would give a free attack`, next: "takes the risk" },
  arrived: { why: (name) => `${name} has arrived`, next: "holds there" },
  finished: { why: (name) => `${name} has done all that was planned`, next: "holds there" },
  ruling: { why: (name) => `${name}'s next step needs a ruling, and must be tried by hand`, next: "gives that up" },
  setback: { why: (name) => `${name} was hurt in trying`, next: "tries again" },
  still: { why: () => `${STALLED_AFTER} rounds have changed nothing, with no attack made` },
  fruitless: { why: () => `${STALLED_AFTER} rounds of attacks have done no lasting harm` },
  casualty: { why: (name) => `${name} is out` },
  hurt: { why: (name) => `${name} is down to half Vitality` },
  rounds: { why: () => `${ROUNDS_ALONE} rounds have gone by without you` },
  refused: { why: () => "a step was refused" },
  undo: { why: () => "a step was undone" },
  long: { why: () => "a great deal has happened" },
};

export function stopText({ why, about }: NonNullable<Plan["stopped"]>): string {
  return STOPS[why].why(plain(about));
}

/** Why an owner's plans wait for them, or "" if none does. */
export function wakeText({ ledger }: SeenTable, owners: readonly Owner[]): string {
  const reasons = ledger.plans.flatMap(({ owner, stopped }) =>
    stopped && owners.includes(owner) ? stopText(stopped) : [],
  );
  return listed([...new Set(reasons)], "and", 2);
}

export function planning(
  table: SeenTable,
  label: string,
  model: number | null,
  order: Order,
  style?: Control["style"],
): Control {
  return {
    label,
    style: style ?? "plain",
    press: { kind: "plan", gameId: table.id, scenes: table.ledger.scenes, model, order },
  };
}

function takesPlans(table: SeenTable, model: Model): boolean {
  return (
    isInPlay(table.game, model) && !isBystander(table.game, model) && givesPlans(table, ownerOf(table.game, model))
  );
}

/** A model that has attacked by hand, and whose target still stands, can be told to go on. */
function keepAttacking(table: SeenTable, model: Model | undefined): Control[] {
  const { game } = table;
  const id = model && takesPlans(table, model) && pieceOf(game, model)?.lastTarget;
  const target = id ? modelById(game, id) : undefined;
  if (!model || !target || !foesOf(game, model).includes(target)) return [];
  const step = { kind: "attack", target: target.id } as const;
  return [planning(table, `Keep attacking ${target.name}`, model.id, { kind: "step", adds: false, step }, "good")];
}

/** The models that the card offers moves for. */
export function upOnCard({ game, status }: SeenTable): readonly Model[] {
  const next = !game.scene || holdingTurn(game) || status !== "playing" ? [] : rulesOf(game).up(game);
  // The bot is only ever left with the turn while the GM is asked whether the scene is over.
  return next.every((model) => ownerOf(game, model) === "bot") ? [] : next;
}

/** "Keep attacking", for the model whose attack these events tell. A card has only one, and whoever is up comes first. */
export function keepOffer(table: SeenTable, events: readonly TableEvent[]): Control[] {
  // An attack that a person has just made is the first thing told, but for the move that led to it.
  const blow = events.find(({ kind }) => kind !== "moved" && kind !== "on-behalf" && kind !== "seat");
  const struck = (blow?.kind === "attack" && !blow.free) || blow?.kind === "shot";
  if (!struck || table.status !== "playing" || table.game.tabletop) return [];
  const attacker = named(table.game.models, blow.name);
  const [next, another] = upOnCard(table);
  return !another && next !== attacker && keepAttacking(table, next).length > 0 ? [] : keepAttacking(table, attacker);
}

/** What a turn card says of the plans of those who are up, and the button that goes first on it. */
export function planOffers(table: SeenTable, up: readonly Model[]): { lines: string[]; controls: Control[] } {
  const { game, ledger } = table;
  const owners = [...new Set(up.map((model) => ownerOf(game, model)))];
  const stops = ledger.plans.flatMap(({ owner, stopped }) => (stopped && owners.includes(owner) ? stopped.why : []));
  if (stops.length === 0) return { lines: [], controls: up.length === 1 ? keepAttacking(table, up[0]) : [] };
  const next = stops.flatMap((why) => STOPS[why].next ?? [])[0];
  return {
    lines: [`⏰ Plans have stopped: ${wakeText(table, owners)}.${next ? ` Carrying on ${next}.` : ""}`],
    controls: [planning(table, "Carry on", null, { kind: "carry-on" }, "main")],
  };
}

export function planButton(table: SeenTable): Control[] {
  return table.game.models.some((model) => takesPlans(table, model))
    ? [planning(table, "Plan…", null, { kind: "show", page: "plans" })]
    : [];
}
