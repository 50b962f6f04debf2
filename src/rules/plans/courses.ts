import { exitOf, goalsOf, thingsIn } from "../play/goals/goals.ts";
import { parted } from "../play/goals/reading.ts";
import { requireOpenCell } from "../play/moving/move-on-map.ts";
import { thingAttacked } from "../play/things/things.ts";
import type { Game, Model } from "../state/game.ts";
import { findModel, groupName, idsOf, modelById, modelsById } from "../state/lookup.ts";
import { alliesOf, areFoes, foesOf, isBystander, requireInPlay } from "../state/pieces.ts";
import { placeName, readPlace, thingMeant, thingsOf } from "../state/places.ts";
import type { Course, PlanStep, StepOf } from "../state/plans.ts";
import { CHOOSERS } from "../state/plans.ts";
import type { Place, ThingKind } from "../state/things.ts";
import { LIMITS } from "../text/limits.ts";
import { candidates, fold, loosely, named, oneLine, pick } from "../text/names.ts";
import { quoted, refuse } from "../text/refusal.ts";
import { isEndless, namedBy } from "./steps.ts";

export const MOST_STEPS = 8;

const ANYWAY = /,? anyway\.?$/i;
const EXAMPLES =
  "Try attack Zoya then Warbot, attack nearest, go M12, take Idol, hold, goal or none. /help plans has the rest.";

export const NO_COURSE: Course = { steps: [], with: null };

/** The models that “Thug” or “Thugs” means. */
function spawnedAs(models: readonly Model[], typed: string): Model[] {
  return models.filter((model) => {
    const name = groupName(model);
    return name !== undefined && [loosely(name), `${loosely(name)}s`].includes(loosely(typed));
  });
}

function readTarget(game: Game, model: Model, typed: string): StepOf<"attack">["target"] {
  const chooser = CHOOSERS.find((word) => word === fold(typed).replace(/^the | (?:foe|enemy)$/g, ""));
  if (chooser && !named(game.models, typed)) return chooser;
  const foes = foesOf(game, model);
  // A foe wins over an ally with a name like theirs.
  const exact = named(game.models, typed);
  const group = exact ? [] : spawnedAs(foes, typed);
  if (group.length > 0) return idsOf(group);
  const thing = !exact && thingAttacked(game, typed);
  if (thing) return thing.id;
  return (exact || (candidates(foes, typed).length > 0 ? pick(foes, typed, "foe") : findModel(game, typed))).id;
}

function readStop(game: Game, typed: string): Place {
  if (!game.field && thingsOf(game).length === 0)
    refuse("With no map there is no cell to go to. A plan to attack closes the distance by itself.");
  return readPlace(game, typed);
}

/** What a plan does with each kind of thing. */
const VERB_FOR = { prize: "take", door: "open", prop: "search", zone: "hold" } as const;

function readThing(game: Game, typed: string, kind: ThingKind): number {
  const fitting = thingsOf(game).filter((thing) => thing.kind === kind);
  const meant = (!named(thingsOf(game), typed) && thingMeant(game, typed, fitting)) || thingMeant(game, typed);
  if (meant && meant.kind !== kind)
    refuse(`${meant.name} is a ${meant.kind}. Try ${VERB_FOR[meant.kind]} ${meant.name}, or guard ${meant.name}.`);
  if (!meant && fitting.length === 0)
    refuse(`This scene has no ${kind} to ${VERB_FOR[kind]}. Try attack nearest, or go to a place and then hold.`);
  return (meant ?? pick(fitting, typed, kind)).id;
}

/** Where the goals want a model's side to bring a prize. */
export function homeOf(game: Game, model: Model, prize: number): Place | undefined {
  return goalsOf(game, model).flatMap((goal) => (thingsIn(goal)[0] === prize && exitOf(goal)) || [])[0];
}

function readCarry(game: Game, model: Model, typed: string): PlanStep {
  const carry = (prize: string, to?: string): PlanStep => {
    const thing = readThing(game, prize, "prize");
    const home = to ? readStop(game, to) : homeOf(game, model, thing);
    const name = placeName(game, { thing });
    return { kind: "carry", thing, to: home ?? refuse(`Say where ${name} goes: carry ${name} to, and then a place.`) };
  };
  return (!named(thingsOf(game), typed) && parted(typed, / (?:to|off|into) /gi, carry)) || carry(typed);
}

/** “Take Idol to Van” means to carry it. */
function readTake(game: Game, model: Model, typed: string): PlanStep {
  const carries = / to /i.test(typed) && !thingMeant(game, typed);
  return carries ? readCarry(game, model, typed) : { kind: "take", thing: readThing(game, typed, "prize") };
}

function readWard(game: Game, model: Model, typed: string): number {
  const friends = [model, ...alliesOf(game, model)];
  const meant = named(game.models, typed) ?? thingMeant(game, typed);
  return (meant ?? (candidates(friends, typed).length > 0 ? pick(friends, typed, "friend") : findModel(game, typed)))
    .id;
}

type Reader = (game: Game, model: Model, rest: string) => PlanStep;

/** How each step begins, and how the rest of it is read. */
const READERS: [RegExp, Reader][] = [
  [
    /^(?:attack|shoot|fire)(?: at)? (.+)/i,
    (game, model, whom) => ({ kind: "attack", target: readTarget(game, model, whom) }),
  ],
  [/^(?:go|move)(?: to| at)? (.+)/i, (game, _, place) => ({ kind: "go", to: readStop(game, place) })],
  [/^(?:take|get|fetch|pick up) (.+)/i, readTake],
  [/^(?:carry|bring) (.+)/i, readCarry],
  [/^(?:open|unlock) (.+)/i, (game, _, door) => ({ kind: "open", thing: readThing(game, door, "door") })],
  [/^search (.+)/i, (game, _, prop) => ({ kind: "search", thing: readThing(game, prop, "prop") })],
  [
    /^hold(?: at)?(?: (.+))?$/i,
    (game, _, zone) => ({ kind: "hold", zone: zone ? readThing(game, zone, "zone") : null }),
  ],
  [/^(?:guard|protect|defend) (.+)/i, (game, model, ward) => ({ kind: "guard", ward: readWard(game, model, ward) })],
  [/^(?:keep|stay)[ -](?:away|back)$/i, () => ({ kind: "keep-away" })],
  [/^(?:(?:play for )?(?:the )?goals?|play to win)$/i, () => ({ kind: "goal" })],
  [/^auto$/i, () => ({ kind: "auto" })],
];

/** Undefined if it is no step. After an attack a name alone is another, even a name like Guard 2. */
function readStep(game: Game, model: Model, text: string, attacking: boolean): PlanStep | undefined {
  const isName = attacking && (named([...game.models, ...thingsOf(game)], text) || spawnedAs(game.models, text)[0]);
  for (const [start, read] of isName ? [] : READERS) {
    const [matched, rest = ""] = start.exec(text) ?? [];
    if (matched) return read(game, model, rest);
  }
  return attacking && text ? { kind: "attack", target: readTarget(game, model, text) } : undefined;
}

/** The weapon is as it was typed, since each model has its own. */
export function readCourse(game: Game, model: Model, typed: string): Course {
  if (typed.length > LIMITS.notation) refuse(`A plan is at most ${LIMITS.notation} characters. Shorten it.`);
  // Its case is kept, for a refusal to quote.
  const text = oneLine(typed.normalize("NFKC").replace(/\p{Cf}/gu, ""));
  const course: Course = { steps: [], with: null, ...(ANYWAY.test(text) && { anyway: true }) };
  const parts = text
    .replace(ANYWAY, "")
    .replace(/\.$/, "")
    .split(/,? (?:and )?then |, ?/i);
  for (const part of parts) {
    const endsInName = [...game.models, ...thingsOf(game)].some(
      ({ name }) => / with /i.test(name) && fold(part).endsWith(fold(name)),
    );
    const [, words = part, weapon] = (!endsInName && /^(.*?) with (?:an? |the |my )?(.+)$/i.exec(part)) || [];
    if (weapon && course.with && fold(weapon) !== fold(course.with))
      refuse("A plan has one way to attack. Give with once, at the end.");
    course.with = weapon ?? course.with;
    const step = readStep(game, model, words, course.steps.at(-1)?.kind === "attack");
    course.steps.push(step ?? refuse(`I cannot read ${quoted(part)} as a step of a plan. ${EXAMPLES}`));
  }
  return course;
}

function requireStep(game: Game, model: Model, step: PlanStep): void {
  if ("to" in step && !("thing" in step.to)) {
    const field = game.field ?? refuse("The map has gone. /orders shows what can be planned.");
    if ("x" in step.to) requireOpenCell(field, step.to);
  }
  for (const id of namedBy(step)) {
    if (typeof id !== "number" || thingMeant(game, id)) continue;
    const other = modelById(game, id) ?? refuse("That is no longer in the scene. /orders shows what can be planned.");
    requireInPlay(game, other);
    const friendly = !areFoes(game, other, model);
    if (step.kind === "attack" && isBystander(game, other))
      refuse(`${other.name} is a bystander, and no plan attacks one. Choose a foe, or /attack them yourself.`);
    if (step.kind === "guard" && !friendly) refuse(`${other.name} is a foe. Guard a friend, or a thing.`);
    if (step.kind === "attack" && other === model) refuse(`${model.name} cannot attack themselves. Choose a foe.`);
    if (step.kind === "attack" && friendly) refuse(`${other.name} is on ${model.name}'s side. Choose a foe.`);
  }
}

/** Refuses steps that could not follow those `before` them. A button's may be older than the state of the game. */
export function requireSteps(game: Game, model: Model, steps: readonly PlanStep[], before: readonly PlanStep[]): void {
  const all = [...before, ...steps];
  if (all.length > MOST_STEPS)
    refuse(`A plan has at most ${MOST_STEPS} steps. Shorten it, or end it with attack nearest or goal.`);
  const endless = all.slice(0, -1).find(isEndless);
  if (endless) refuse(`Nothing can follow ${quoted(stepText(game, endless))}, which never runs out. Put that last.`);
  for (const step of steps) requireStep(game, model, step);
}

function nameOf(game: Game, target: number | number[]): string {
  if (typeof target === "number") return (modelById(game, target) ?? thingMeant(game, target))?.name ?? "nobody";
  const [member] = modelsById(game, target);
  return member ? (groupName(member) ?? member.name) : "nobody";
}

export function stepText(game: Game, step: PlanStep): string {
  switch (step.kind) {
    case "attack":
      return `attack ${typeof step.target === "string" ? step.target : nameOf(game, step.target)}`;
    case "go":
      return `go ${"edge" in step.to ? "to " : ""}${placeName(game, step.to)}`;
    case "take":
    case "open":
    case "search":
      return `${step.kind} ${nameOf(game, step.thing)}`;
    case "carry":
      return `carry ${nameOf(game, step.thing)} to ${placeName(game, step.to)}`;
    case "hold":
      return step.zone ? `hold ${nameOf(game, step.zone)}` : "hold";
    case "guard":
      return `guard ${nameOf(game, step.ward)}`;
    case "keep-away":
      return "keep away";
    case "goal":
    case "auto":
      return step.kind;
  }
}

/** Words that `readCourse` reads back. */
export function courseText(game: Game, { steps, with: weapon, anyway }: Course): string {
  const parts = steps.map((step, index) => {
    const again = step.kind === "attack" && steps[index - 1]?.kind === "attack";
    return stepText(game, step).slice(again ? "attack ".length : 0);
  });
  return parts.join(" then ") + (weapon ? ` with ${weapon}` : "") + (anyway ? " anyway" : "");
}
