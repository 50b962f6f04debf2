import type { TableEvent } from "../../records/journal.ts";
import { givesPlans } from "../../records/seats.ts";
import type { SeenTable } from "../../records/table.ts";
import type { Owner } from "../../rules/dice/dice.ts";
import { ROUNDS_ALONE } from "../../rules/plans/plans.ts";
import { holdingTurn } from "../../rules/play/waiting.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Model } from "../../rules/state/game.ts";
import { modelById, ordersOf, ownerOf } from "../../rules/state/lookup.ts";
import { byRange, foesOf, isInPlay, pieceOf } from "../../rules/state/pieces.ts";
import type { Plan, Stop, Wake } from "../../rules/state/plans.ts";
import { WAKES } from "../../rules/state/plans.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { isHidden } from "../../rules/state/secrets.ts";
import { courseText } from "../../rules/tactics/courses.ts";
import { named, namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import type { Control } from "../message/controls.ts";
import { buttonRows, menuRows } from "../message/controls.ts";
import { bold, capitalised, plain, subtext } from "../message/markdown.ts";
import type { Order } from "../message/presses.ts";
import type { Reply } from "../message/reply.ts";
import { nameList } from "../message/telling.ts";

/** A reason is said in the channel, so it names no target and no cell that has not been played. */
const STOPS: Record<Stop, { why: (about: string) => string; next?: string }> = {
  "target-out": { why: (name) => `${name} has no target left`, next: "turns on the nearest foe" },
  lost: { why: (name) => `${name} is gone`, next: "does without" },
  unarmed: { why: (name) => `${name} can no longer attack as planned`, next: "uses what is left" },
  unreachable: { why: (name) => `${name} can find no way on`, next: "gives that up" },
  locked: { why: (door) => `${door} is locked`, next: "gives that way up" },
  "free-attack": { why: (name) => `${name}'s next step would give a free attack`, next: "takes the risk" },
  arrived: { why: (name) => `${name} has arrived`, next: "holds there" },
  casualty: { why: (name) => `${name} is out` },
  hurt: { why: (name) => `${name} is down to half Vitality` },
  rounds: { why: () => `${ROUNDS_ALONE} rounds have gone by without you` },
  refused: { why: () => "a step was refused" },
  undo: { why: () => "a step was undone" },
  long: { why: () => "a great deal has happened" },
};

/** Why an owner's plans wait for them, or "" if none does. */
export function wakeText({ ledger }: SeenTable, owners: readonly Owner[]): string {
  const reasons = ledger.plans.flatMap(({ owner, stopped }) =>
    stopped && owners.includes(owner) ? STOPS[stopped.why].why(plain(stopped.about)) : [],
  );
  return listed([...new Set(reasons)], "and", 2);
}

function planning(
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
  return isInPlay(table.game, model) && givesPlans(table, ownerOf(table.game, model));
}

/** A model that has attacked by hand, and whose target still stands, can be told to go on. */
function keepAttacking(table: SeenTable, model: Model | undefined): Control[] {
  const { game } = table;
  const id = model && takesPlans(table, model) && pieceOf(game, model)?.lastTarget;
  const target = id ? modelById(game, id) : undefined;
  if (!model || !target || !foesOf(game, model).includes(target)) return [];
  return [planning(table, `Keep attacking ${target.name}`, model.id, { kind: "attack", target: target.id }, "good")];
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
  if (!struck || table.status !== "playing") return [];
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
    ? [planning(table, "Plan…", null, { kind: "show" })]
    : [];
}

const WAKE_WORDS: Record<Wake, string> = {
  usual: "when a target or one of mine is out",
  hurt: "at half Vitality too",
  never: "never: fall back on the nearest foe",
};

function planLines(game: Seen, models: readonly Model[], plans: readonly Plan[]): string[] {
  const alike = new Map<string, Model[]>();
  for (const model of models) {
    const plan = plans.find((each) => each.model === model.id);
    const stopped =
      plan?.stopped &&
      (plan.stopped.why === "refused"
        ? plain(plan.stopped.about)
        : STOPS[plan.stopped.why].why(plain(plan.stopped.about)));
    const words = plan && plain(courseText(game, plan));
    const text = !plan
      ? "no plan"
      : `${words ? `**${words}**` : "nothing left to do"}${plan.wake === "usual" ? "" : ` · wake:${plan.wake}`}${stopped ? ` · stopped: ${stopped}` : ""}`;
    alike.set(text, [...(alike.get(text) ?? []), model]);
  }
  return [...alike].map(([text, group]) => `${nameList(namesOf(group), 4)}: ${text}`);
}

/** Someone's own plans, with everything needed to change them by taps: for all their models, or for the `chosen` one. */
export function plansPanel(
  table: SeenTable,
  models: readonly Model[],
  plans: readonly Plan[],
  chosen: Model | null,
): Reply {
  const { game } = table;
  const rules = rulesOf(game);
  const id = chosen?.id ?? null;
  const lead = chosen ?? models[0];
  const give = (label: string, order: Order, style?: Control["style"]): Control =>
    planning(table, label, id, order, style);
  const foes = lead
    ? byRange(game, rules.scale, lead, foesOf(game, lead)).filter((foe) => !isHidden(game, foe.id))
    : [];
  const asked = rules.orders.includes("react") && models.some((model) => ordersOf(game, model).react !== "fire");
  const others = [
    planning(table, "All my models", null, { kind: "show" }),
    ...models.map((model) => planning(table, model.name, model.id, { kind: "show" })),
  ];
  return {
    panels: [
      {
        lines: [
          "### Your plans",
          ...planLines(game, models, plans),
          subtext(
            `The buttons plan for ${chosen ? bold(chosen.name) : models.length > 1 ? "all of them" : "it"}. A plan is secret until it is played, and lasts until the scene ends.`,
          ),
        ],
      },
    ],
    rows: [
      ...buttonRows([
        give("Attack the weakest", { kind: "choose", by: "weakest" }, "main"),
        give("Attack the nearest", { kind: "choose", by: "nearest" }, "main"),
        give("Hold", { kind: "hold" }),
        ...(game.field
          ? [
              {
                label: "Go to…",
                press: {
                  kind: "cells",
                  expected: { gameId: table.id, revision: table.ledger.revision },
                  purpose: "plan",
                  model: id,
                  at: null,
                },
              } as const,
            ]
          : []),
        ...(plans.length > 0 ? [give("No plan", { kind: "none" })] : []),
        ...(asked ? [give("Always fire back", { kind: "fire-back", inPanel: true }, "good")] : []),
      ]),
      ...menuRows(
        "target",
        "Attack…",
        foes.map((foe) => ({
          ...give(foe.name, { kind: "attack", target: foe.id }),
          detail: `♥ ${foe.vitality}/${foe.maxVitality}`,
        })),
      ),
      ...menuRows("model", "Plan for…", models.length > 1 ? others : []),
      ...menuRows(
        "wake",
        "Wake me…",
        plans.length > 0 ? WAKES.map((wake) => give(capitalised(WAKE_WORDS[wake]), { kind: "wake", wake })) : [],
      ),
    ],
  };
}
