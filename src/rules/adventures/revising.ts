import type { z } from "zod";
import { readArea, type Terrain, withTerrain } from "../battlefield/field.ts";
import { readMap } from "../battlefield/map-text.ts";
import type { Intent } from "../state/intents.ts";
import { INTENTS } from "../state/intents.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { fold, named, namesOf } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import type { Adventure, AdventureScene, List } from "./format.ts";
import { sceneEntrySchema } from "./format.ts";
import { mapLines } from "./saving.ts";

/** A part, a thing, a goal, an event, a handout or a choice, or some changes to one. A key that is undefined is to be taken out. */
export type Entry = Readonly<Record<string, unknown>>;

/** In the order that they are painted, so that one form can draw a wall and its doorway. */
export const TERRAINS: readonly Terrain[] = ["wall", "cover", "open"];

export function entriesOf(scene: AdventureScene, list: List): readonly Entry[] {
  return scene[list] ?? [];
}

export function titleOf({ name, win, title, when, label }: Entry): string {
  return String(name ?? win ?? title ?? when ?? label);
}

function parsed<Schema extends z.ZodType>(schema: Schema, given: unknown): z.infer<Schema> {
  const { data, error } = schema.safeParse(given);
  const [issue] = error?.issues ?? [];
  if (issue)
    refuse(`The ${String(issue.path.findLast((key) => typeof key === "string"))} will not do. ${issue.message}`);
  return data as z.infer<Schema>;
}

/** The scene with some of its own keys changed. A terrain's key paints those cells. */
export function revisedScene(scene: AdventureScene, changes: Entry): AdventureScene {
  const painted = TERRAINS.filter((terrain) => changes[terrain]);
  if (painted.length === 0) return parsed(sceneEntrySchema, { ...scene, ...changes });
  let field = Array.isArray(scene.map) ? readMap(scene.map.join("\n"), scene.name) : refuse("Give it a map first.");
  for (const terrain of painted) field = withTerrain(field, readArea(field, String(changes[terrain])), terrain);
  return { ...scene, map: mapLines(field) };
}

/** As `/gm spawn` would make it: a sample of that name, or one of the game's usual rank. */
function newPart({ sheets, castRank }: RuleSet, { name, stats }: Entry): Entry {
  const sample = named(sheets.samples, String(stats ?? name));
  return { name, stats: sample?.name ?? "", rank: sample ? undefined : castRank };
}

/** Whatever named an entry goes on naming it. */
function renamedIn(scene: AdventureScene, was: string, name: string): AdventureScene {
  const same = (text: string | undefined): string | undefined => (text && fold(text) === fold(was) ? name : text);
  const word = new RegExp(`(?<=^|[ ,])${was.replace(/[^\p{L}\p{N} '-]/gu, ".")}(?=$|[ ,])`, "giu");
  const reworded = (text: string): string => (/^tell\b/i.test(text) ? text : text.replace(word, () => name));
  return {
    ...scene,
    events: scene.events?.map(({ when, then }) => ({ when: reworded(when), then: then.map(reworded) })),
    heroes: same(scene.heroes),
    cast: scene.cast.map((part) => ({
      ...part,
      at: same(part.at),
      key: same(part.key),
      uncovers: same(part.uncovers),
    })),
    things: scene.things.map((it) => ({ ...it, at: same(it.at), key: same(it.key), uncovers: same(it.uncovers) })),
    goals: scene.goals.map((goal) => ({ ...goal, win: goal.win.replace(word, () => name) })),
    teams: scene.teams?.map((team) => ({ ...team, leader: same(team.leader) })),
  };
}

/** Adds an entry, or changes the `old` one; or with no `changes`, removes it. */
export function withEntry(
  rules: RuleSet,
  { team: usualTeam }: Adventure,
  scene: AdventureScene,
  list: List,
  old: Entry | undefined,
  changes: Entry | null,
): AdventureScene {
  const entries = entriesOf(scene, list);
  const entry = changes && { ...(old ?? (list === "cast" && newPart(rules, changes))), ...changes };
  if (entry && list === "cast") entry.stats ??= "";
  const all = old ? entries.flatMap((each) => (each === old ? (entry ?? []) : [each])) : [...entries, entry];
  // What is set out needs a scene to be set out in.
  const placed = list === "things" || list === "goals" || entry?.range !== undefined;
  const revised = parsed(sceneEntrySchema, { ...scene, map: scene.map ?? (placed ? "none" : undefined), [list]: all });
  if (old?.name && changes?.name) return renamedIn(revised, titleOf(old), titleOf(changes));
  if (old?.title && changes?.title) {
    const was = fold(`hand out ${old.title}`);
    const given = (deed: string): string => (fold(deed) === was ? `hand out ${changes.title}` : deed);
    return { ...revised, events: revised.events?.map(({ when, then }) => ({ when, then: then.map(given) })) };
  }
  if (list !== "cast") return revised;
  // The panel does not show a scene's teams, so they must not be left describing parts that have gone.
  const { cast } = revised;
  const stays = (leader: string): boolean =>
    cast.some(({ name, hidden }) => !hidden && [leader, leader.replace(/ \d+$/, "")].map(fold).includes(fold(name))) ||
    !namesOf(scene.cast)
      .map(fold)
      .includes(fold(leader.replace(/ \d+$/, "")));
  const teams = revised.teams
    ?.filter(({ name }) => cast.some(({ team = usualTeam }) => fold(team) === fold(name)))
    .map((team) => (team.leader && !stays(team.leader) ? { ...team, leader: undefined } : team));
  return { ...revised, teams };
}

/** What a command is given to take away what a form has left empty, where that is not `none`. */
const NOTHING: Entry = { side: "default", joins: "no", damage: 0, speed: 0, vitality: 0 };

function cleared(changes: Entry): Entry {
  return Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, value ?? NOTHING[key] ?? "none"]));
}

function partIntents(old: Entry | undefined, changes: Entry | null): Intent[] {
  const who = old ? titleOf(old) : "";
  if (!changes) return [{ kind: "remove", who }];
  const { name, stats, portrait, counts, range, at = range, vitality, luck, ...rest } = changes;
  if (!old) {
    const count = Array.isArray(counts) ? counts[0] : undefined;
    return [{ kind: "spawn", ...parsed(INTENTS.spawn.schema, { ...rest, name, stats, count, at }) }];
  }
  const given = { ...cleared(rest), vitality, luck, who };
  const [set, rule] = [parsed(INTENTS.set.schema, given), parsed(INTENTS.rule.schema, given)];
  const says = (intent: Entry): boolean => Object.values(intent).filter((value) => value !== undefined).length > 1;
  const edit = parsed(INTENTS.edit.schema, { character: who, stats, whole: true, rename: name, portrait });
  return [
    ...(stats || portrait ? [{ kind: "edit", ...edit, rename: null } as const] : []),
    ...(says(set) ? [{ kind: "set", ...set } as const] : []),
    ...(says(rule) ? [{ kind: "rule", ...rule } as const] : []),
    ...(at ? [{ kind: "place", who, at: String(at) } as const] : []),
    ...(name ? [{ kind: "edit", character: who, rename: edit.rename } as const] : []),
  ];
}

function thingIntents(old: Entry | undefined, changes: Entry | null): Intent[] {
  const { kind: is, range, at = range, toughness, ...rest } = changes ?? { remove: true };
  const given = { name: old?.name, ...cleared(rest), is, at, toughness };
  return [{ kind: "object", ...parsed(INTENTS.object.schema, given) }];
}

function goalIntents(old: Entry | undefined, changes: Entry | null): Intent[] {
  const goals = [old && { ...old, remove: true }, changes && { ...old, ...changes }].filter(Boolean);
  return goals.map((goal) => ({ kind: "goal", ...parsed(INTENTS.goal.schema, goal) }));
}

function eventIntents(old: Entry | undefined, changes: Entry | null): Intent[] {
  const events = [old && { ...old, remove: true }, changes && { ...old, ...changes }].filter(Boolean) as Entry[];
  return events.map((event) => ({ kind: "event", ...parsed(INTENTS.event.schema, { ...event, deeds: event.then }) }));
}

/** The same changes as `withEntry` takes, made to what is on the table: what a GM would type for them. */
export function intentsFor(list: List, old: Entry | undefined, changes: Entry | null): Intent[] {
  const makers: Partial<Record<List, typeof goalIntents>> = {
    cast: partIntents,
    things: thingIntents,
    goals: goalIntents,
    events: eventIntents,
  };
  return makers[list]?.(old, changes) ?? [];
}
