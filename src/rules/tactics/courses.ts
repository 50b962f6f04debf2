import { sameCell } from "../battlefield/cells.ts";
import { touching } from "../battlefield/contact.ts";
import type { Scale } from "../battlefield/distances.ts";
import { isWayOutAtHand } from "../play/goals/ways-out.ts";
import { requireOpenCell } from "../play/moving/move-on-map.ts";
import { thingAttacked } from "../play/things/things.ts";
import type { Target } from "../state/destinations.ts";
import type { Game, Model } from "../state/game.ts";
import { findModel, groupName, idsOf, modelById, modelsById } from "../state/lookup.ts";
import { cellOf, foesOf, requireInPlay, sideOf, standingWhere } from "../state/pieces.ts";
import { isAt, isBroken, placeName, readPlace, thingMeant, thingsOf } from "../state/places.ts";
import type { Course, Follower } from "../state/plans.ts";
import { CHOOSERS } from "../state/plans.ts";
import type { Place } from "../state/things.ts";
import { LIMITS } from "../text/limits.ts";
import { candidates, fold, loosely, named, oneLine, pick } from "../text/names.ts";
import { quoted, refuse } from "../text/refusal.ts";
import { nearestOf } from "./outlook.ts";

const MOST_TARGETS = 8;

const ANYWAY = /,? anyway\.?$/i;
const EXAMPLES = "Try attack Zoya then Warbot, attack nearest, go M12, hold or none.";

export const NO_COURSE: Course = { go: null, targets: [], holds: false, with: null };

/** The models that “Thug” or “Thugs” means. */
function spawnedAs(models: readonly Model[], typed: string): Model[] {
  return models.filter((model) => {
    const name = groupName(model);
    return name !== undefined && [loosely(name), `${loosely(name)}s`].includes(loosely(typed));
  });
}

function readTarget(game: Game, model: Model, typed: string): Course["targets"][number] {
  const chooser = CHOOSERS.find((word) => word === fold(typed).replace(/^the | (?:foe|enemy)$/g, ""));
  if (chooser && !named(game.models, typed)) return chooser;
  const foes = foesOf(game, model);
  // A foe wins over an ally with a name like theirs.
  const exact = named(game.models, typed);
  const group = exact ? [] : spawnedAs(foes, typed);
  if (group.length > 0) return idsOf(group);
  const thing = !exact && thingAttacked(game, typed);
  if (thing) return thing.id;
  const target = exact || (candidates(foes, typed).length > 0 ? pick(foes, typed, "foe") : findModel(game, typed));
  requireFoe(game, model, target);
  return target.id;
}

function requireFoe(game: Game, model: Model, target: Model): void {
  requireInPlay(game, target);
  if (target === model) refuse(`${model.name} cannot attack themselves. Choose a foe.`);
  if (sideOf(game, target) === sideOf(game, model)) refuse(`${target.name} is on ${model.name}'s side. Choose a foe.`);
}

/** A course that a button holds, which may be older than the state of the game. */
export function checkedCourse(game: Game, model: Model, course: Course): Course {
  const { go, targets } = course;
  if (go && "x" in go)
    requireOpenCell(game.field ?? refuse("The map has gone. /orders shows what can be planned."), go);
  for (const target of targets) if (typeof target === "number") requireFoe(game, model, findModel(game, target));
  return course;
}

function readStop(game: Game, typed: string): Place {
  const { field } = game;
  if (!field && thingsOf(game).length === 0)
    refuse("With no map there is no cell to go to. A plan to attack closes the distance by itself.");
  const place = readPlace(game, typed);
  if (field && "x" in place) requireOpenCell(field, place);
  return place;
}

/** Reads all of a plan or refuses it. The weapon is as it was typed, since each model has its own. */
export function readCourse(game: Game, model: Model, typed: string): Course {
  if (typed.length > LIMITS.notation) refuse(`A plan is at most ${LIMITS.notation} characters. Shorten it.`);
  // Its case is kept, for a refusal to quote.
  const text = oneLine(typed.normalize("NFKC").replace(/\p{Cf}/gu, ""));
  const course: Course = { ...NO_COURSE, targets: [], ...(ANYWAY.test(text) && { anyway: true }) };
  const parts = text
    .replace(ANYWAY, "")
    .replace(/\.$/, "")
    .split(/,? (?:and )?then |, ?/i);
  for (const [index, part] of parts.entries()) {
    const [, word, rest = ""] = /^(?:(go|move|attack|shoot|fire|hold)(?: to| at)?(?: |$))?(.*)$/i.exec(part) ?? [];
    const verb = word?.toLowerCase();
    const [, whom = "", weapon] = named(game.models, rest)
      ? [part, rest]
      : (/^(.*?)(?:(?:^| )with (?:an? |the |my )?(.+))?$/i.exec(rest) ?? []);
    if (weapon && course.with && fold(weapon) !== fold(course.with))
      refuse("A plan has one way to attack. Give with once, at the end.");
    course.with = weapon ?? course.with;
    const settled = course.holds || course.targets.some((target) => typeof target === "string");
    if (settled) refuse(`Nothing can follow hold, nearest or weakest, which never run out. Take out ${quoted(part)}.`);
    if ((verb === "go" || verb === "move") && index === 0) course.go = readStop(game, whom);
    else if (verb === "go" || verb === "move")
      refuse("A plan goes to one place, and does that first. Try go M12 then attack Zoya.");
    else if (verb === "hold" && whom === "") course.holds = true;
    else if (verb !== "hold" && whom !== "" && (verb || course.targets.length > 0))
      course.targets.push(readTarget(game, model, whom));
    else refuse(`I cannot read ${quoted(typed)} as a plan. ${EXAMPLES}`);
  }
  if (course.targets.length > MOST_TARGETS)
    refuse(`A plan names at most ${MOST_TARGETS} targets. End it with nearest or weakest.`);
  return course;
}

function targetName(game: Game, target: number | number[]): string | undefined {
  if (typeof target === "number") return (modelById(game, target) ?? thingMeant(game, target))?.name;
  const [member] = modelsById(game, target);
  return member && (groupName(member) ?? member.name);
}

/** Words that `readCourse` reads back. */
export function courseText(game: Game, { go, targets, holds, with: weapon, anyway }: Course): string {
  const names = targets.flatMap((target) => (typeof target === "string" ? target : (targetName(game, target) ?? [])));
  const parts = [
    go && `go ${placeName(game, go)}`,
    names.length > 0 && `attack ${names.join(" then ")}`,
    holds && "hold",
  ];
  return parts.filter(Boolean).join(" then ") + (weapon ? ` with ${weapon}` : "") + (anyway ? " anyway" : "");
}

/** At its place, or beside a cell in which somebody else stands. A thing that has gone is no longer worth the walk. */
export function hasArrived(game: Game, model: Model, go: Place): boolean {
  if (isWayOutAtHand(game, model, go)) return false;
  if (!("x" in go)) return isAt(game, model, go) || ("thing" in go && !thingMeant(game, go.thing));
  const at = cellOf(game, model);
  if (!game.field || !at || sameCell(at, go)) return true;
  return touching(game.field, at, go) && standingWhere(game, (cell) => sameCell(cell, go)).length > 0;
}

/** The foes and things that it names and that are still to be fought, in order. Of a group, the nearest come first. */
export function namedTargets(game: Game, scale: Scale, { model, plan }: Follower): Target[] {
  return plan.targets.flatMap((target): Target[] => {
    if (typeof target === "string") return [];
    if (typeof target !== "number")
      return nearestOf(
        game,
        scale,
        model,
        foesOf(game, model).filter(({ id }) => target.includes(id)),
      );
    const thing = thingMeant(game, target);
    if (thing) return thing.body && !isBroken(thing) ? [{ thing: target }] : [];
    return foesOf(game, model).filter(({ id }) => id === target);
  });
}

/** Whether it still has foes to turn on once its named targets are gone. */
export function choosesAfresh({ targets, holds }: Course): boolean {
  return holds || targets.some((target) => typeof target === "string");
}
