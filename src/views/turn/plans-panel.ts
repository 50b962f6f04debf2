import type { SeenTable } from "../../records/table.ts";
import { courseText, MOST_STEPS, stepText } from "../../rules/plans/courses.ts";
import { errandIdeas, targetIdeas } from "../../rules/plans/ideas.ts";
import { type Sketch, sketchOf, waypointsOf } from "../../rules/plans/sketch.ts";
import { crewOf, isEndless, stepsLeft } from "../../rules/plans/steps.ts";
import { openGoals } from "../../rules/play/goals/goals.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Model } from "../../rules/state/game.ts";
import { ordersOf } from "../../rules/state/lookup.ts";
import { alliesOf } from "../../rules/state/pieces.ts";
import type { Follower, Plan, PlanStep, Wake } from "../../rules/state/plans.ts";
import { WAKES } from "../../rules/state/plans.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { namesOf } from "../../rules/text/names.ts";
import { admitsBot } from "../../table/core/without-gm.ts";
import { buttonRows, type Control, menuRows, OPTIONS_A_MENU } from "../message/controls.ts";
import { bold, capitalised, plain, subtext } from "../message/markdown.ts";
import type { OfferedStep, PlansPage } from "../message/presses.ts";
import type { Reply, Row } from "../message/reply.ts";
import { nameList } from "../message/telling.ts";
import { pictureOf } from "./battle-map.ts";
import { planning, stopText } from "./plans.ts";

/** Someone's own models and plans, and what their next tap is for. */
export interface Planner {
  table: SeenTable;
  models: readonly Model[];
  plans: readonly Plan[];
  /** Null for all of them. */
  chosen: Model | null;
  page: PlansPage;
}

function followersOf({ plans }: Planner, models: readonly Model[]): Follower[] {
  return models.flatMap((model) => plans.flatMap((plan) => (plan.model === model.id ? { model, plan } : [])));
}

function planText(game: Seen, follower: Follower | undefined): string {
  if (!follower) return "no plan";
  const { model, plan } = follower;
  const steps = stepsLeft(game, model, plan.steps);
  return [
    steps.length > 0 ? `**${plain(courseText(game, { ...plan, steps }))}**` : "nothing left to do",
    plan.wake !== "usual" && `wake:${plan.wake}`,
    plan.stopped && `stopped: ${plan.stopped.why === "refused" ? plain(plan.stopped.about) : stopText(plan.stopped)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function planLines(planner: Planner): string[] {
  const alike = new Map<string, Model[]>();
  for (const model of planner.models) {
    const text = planText(planner.table.game, followersOf(planner, [model])[0]);
    alike.set(text, [...(alike.get(text) ?? []), model]);
  }
  return [...alike].map(([text, group]) => `${nameList(namesOf(group), 4)}: ${text}`);
}

/** More routes than this would only be a tangle. */
const MOST_SKETCHES = 8;

/** Null if no plan names a place or a target. */
function sketched({ table: { game }, plans }: Planner, followers: readonly Follower[]): Reply["picture"] {
  const [picture, crew] = [pictureOf(game), crewOf(plans)];
  const sketches: Sketch[] = [];
  for (const follower of picture ? followers : []) {
    const waypoints = sketches.length < MOST_SKETCHES ? waypointsOf(game, follower, crew) : [];
    if (waypoints.length > 0) sketches.push(sketchOf(game, follower.model, waypoints));
  }
  if (!picture || sketches.length === 0) return null;
  return () => ({ ...picture(), reach: [], reachAndAttack: [], lastMove: null, lastShot: null, sketches });
}

/** As many of each kind as a menu has room for, so that no kind crowds another out. */
function fairShare<T>(kinds: readonly T[][], room: number): T[] {
  let each = room;
  while (each > 1 && kinds.flatMap((kind) => kind.slice(0, each)).length > room) each--;
  return kinds.flatMap((kind) => kind.slice(0, each));
}

/** The buttons and menus that give a step: as the whole plan, or to follow the one that is there. */
function stepRows({ table, models, chosen, page }: Planner, others: readonly Control[]): Row[] {
  const { game } = table;
  const [lead, model, adds] = [chosen ?? models[0], chosen?.id ?? null, page === "adding"];
  if (!lead) return [];
  const give = (label: string, step: OfferedStep, style?: Control["style"]): Control =>
    planning(table, label, model, { kind: "step", adds, step }, style);
  const expected = { gameId: table.id, revision: table.ledger.revision };
  const goTo: Control = {
    label: "Go to…",
    press: { kind: "cells", expected, purpose: adds ? "step" : "plan", model, at: null },
  };
  const friends = chosen || models.length === 1 ? alliesOf(game, lead) : [lead, ...alliesOf(game, lead)];
  const errands = fairShare<PlanStep>(errandIdeas(game, lead, friends), OPTIONS_A_MENU - 2).flatMap((step) =>
    step.kind === "attack" ? [] : give(capitalised(stepText(game, step)).replace(/^Go (?!to )/, "Go to "), step),
  );
  const targets = targetIdeas(game, lead).map((target) => ({
    ...give(target.name, { kind: "attack", target: target.id }),
    detail: "sheet" in target ? `♥ ${target.vitality}/${target.maxVitality}` : "Until it breaks",
  }));
  return [
    ...buttonRows([
      give(openGoals(game).length > 0 ? "Play for the goal" : "Play to win", { kind: "goal" }, "main"),
      give("Attack the weakest", { kind: "attack", target: "weakest" }),
      give("Attack the nearest", { kind: "attack", target: "nearest" }),
      give("Hold", { kind: "hold", zone: null }),
    ]),
    ...menuRows("target", "Attack…", targets),
    ...menuRows("errand", "Take, hold, guard…", [
      ...errands,
      give("Keep away", { kind: "keep-away" }),
      ...(admitsBot(table) ? [give("Leave it to the bot", { kind: "auto" })] : []),
    ]),
    ...buttonRows([...(game.field ? [goTo] : []), ...others]),
  ];
}

const WAKE_WORDS: Record<Wake, string> = { usual: "As usual", hurt: "At half Vitality too", never: "Never" };

const ADVICE: Record<PlansPage, (whom: string) => string> = {
  plans: (whom) => `The buttons plan for ${whom}.`,
  adding: (whom) => `Choose the step that comes next for ${whom}.`,
  waking: (whom) =>
    `When should a plan for ${whom} wake you? Usually it does so when its target or one of your models goes out. With Never, it turns on the nearest foe instead.`,
};

const SECRECY = "A plan is secret until it is played, and lasts until the scene ends.";
const MAP_KEY = "Dots show the way, and arrows the targets.";

function rowsOf(planner: Planner, followers: readonly Follower[]): Row[] {
  const { table, models, plans, chosen, page } = planner;
  const { game } = table;
  const id = chosen?.id ?? null;
  const show = (label: string, to: PlansPage, model = id): Control =>
    planning(table, label, model, { kind: "show", page: to });
  if (page === "adding") return stepRows(planner, [show("Back", "plans")]);
  if (page === "waking")
    return buttonRows([
      ...WAKES.map((wake) => planning(table, WAKE_WORDS[wake], id, { kind: "wake", wake })),
      show("Back", "plans"),
    ]);

  const planned = followers.length > 0;
  const hasRoom = followers.every(({ plan }) => plan.steps.length < MOST_STEPS && !isEndless(plan.steps.at(-1)));
  const next = chosen && models.find((other) => other !== chosen && !plans.some(({ model }) => model === other.id));
  const asked =
    rulesOf(game).orders.includes("react") && models.some((model) => ordersOf(game, model).react !== "fire");
  const others = [
    planned && hasRoom && show("Add a step…", "adding"),
    planned && show("Wake me…", "waking"),
    planned && planning(table, "No plan", id, { kind: "none" }),
    planned && next
      ? show(`Next: ${next.name}`, "plans", next.id)
      : asked && planning(table, "Always fire back", id, { kind: "fire-back", inPanel: true }, "good"),
  ].filter((control) => control !== false);
  const everyone = [
    show("All my models", "plans", null),
    ...models.map((model) => show(model.name, "plans", model.id)),
  ];
  return [...stepRows(planner, others), ...menuRows("model", "Plan for…", models.length > 1 ? everyone : [])];
}

/** Someone's own plans, with everything needed to change them by taps. */
export function plansPanel(planner: Planner): Reply {
  const { models, chosen, page } = planner;
  const followers = followersOf(planner, chosen ? [chosen] : models);
  const whom = chosen ? bold(chosen.name) : models.length > 1 ? "all of them" : "it";
  const picture = sketched(planner, followers);
  const advice = [ADVICE[page](whom), page === "plans" && (picture ? MAP_KEY : SECRECY)].filter(Boolean).join(" ");
  return {
    panels: [{ lines: ["### Your plans", ...planLines(planner), subtext(advice)] }],
    rows: rowsOf(planner, followers),
    picture,
  };
}
