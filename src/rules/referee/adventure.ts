import { z } from "zod";
import { readMap } from "../battlefield/map-text.ts";
import { highest } from "../play/highest.ts";
import { type Game, type Model, RULES_NAMES } from "../state/game.ts";
import type { Intent } from "../state/intents.ts";
import { membersOf, ownerOf, teamOf } from "../state/lookup.ts";
import { nameSchema } from "../text/limits.ts";
import { named, namesOf } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import { RULE_SETS } from "./registry.ts";

const name = nameSchema;
const paragraphs = z.array(z.string().min(1)).min(1);
const part = z.strictObject({
  name,
  stats: z.string(),
  /** How many there are for one player, for two, and so on. The last serves for any more. */
  counts: z.array(z.int().positive()).min(1).default([1]),
});
const story = { name, opening: paragraphs, /** Markdown, for the GM alone. */ notes: paragraphs };

const freeScene = z.strictObject({ ...story, cast: z.array(part).min(1) });
const sceneInTurns = z.strictObject({
  ...story,
  map: paragraphs.transform((lines) => readMap(lines.join("\n"), "")),
  /** Where the players' models start. */
  heroes: z.string(),
  /** Each part starts `at` a cell or an area; or in a game with no map, at a `range` from the heroes. */
  cast: z.array(part.extend({ at: z.string(), range: z.string() })).min(1),
});

export const adventureSchema = z.strictObject({
  name,
  rules: z.enum(RULES_NAMES),
  /** The GM's team, which the scenes' casts join. */
  team: name,
  scenes: z.array(z.union([sceneInTurns, freeScene])).min(1),
});
export type Adventure = z.infer<typeof adventureSchema>;
export type AdventureScene = Adventure["scenes"][number];
type Part = z.infer<typeof part>;

export function suits(adventure: Adventure, game: Game): boolean {
  return adventure.rules === game.rules;
}

export function requireSuited(adventure: Adventure, game: Game): void {
  if (suits(adventure, game)) return;
  refuse(
    `${adventure.name} is for ${RULE_SETS[adventure.rules].title}. Play it in another channel or a thread, after /game start rules:${adventure.rules}.`,
  );
}

function castOf(game: Game, adventure: Adventure): Model[] {
  const team = named(game.teams, adventure.team);
  return team?.owner === "gm" ? membersOf(game, team) : [];
}

function namesFor({ name, counts }: Part, players: number): string[] {
  const count = counts[Math.max(1, Math.min(players, counts.length)) - 1] ?? 1;
  return count === 1 ? [name] : numbered(name, count);
}

function numbered(name: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${name} ${index + 1}`);
}

/** The scene that the game has reached, known by its cast: so undo, export and import need nothing more. */
export function sceneReached(game: Game, adventure: Adventure): AdventureScene | undefined {
  const cast = castOf(game, adventure);
  // The GM may have spawned a namesake of one part, so the fullest cast wins.
  const share = (scene: AdventureScene): number =>
    scene.cast.filter((each) => namesFor(each, 1).some((wanted) => named(cast, wanted))).length / scene.cast.length;
  return highest(adventure.scenes.toReversed(), (scene) => share(scene) || -Infinity);
}

/** The last scene's own parts leave. Whoever the GM has added stays, and a crowd is numbered round them. */
function casting(
  game: Game,
  adventure: Adventure,
  scene: AdventureScene,
  players: number,
): { intents: Intent[]; names: Map<Part, string[]> } {
  const team = named(game.teams, adventure.team);
  if (team && team.owner !== "gm")
    refuse(`${adventure.name} needs the team name ${team.name}. Rename that team with /team edit.`);
  const cast = castOf(game, adventure);
  const leaving = (sceneReached(game, adventure)?.cast ?? [])
    .flatMap((each) => namesFor(each, players))
    .flatMap((name) => named(cast, name) ?? []);
  const staying = game.models.filter((model) => !leaving.includes(model));
  const freeNames = (each: Part): string[] => {
    const wanted = namesFor(each, players);
    const twin = wanted.length === 1 && named(staying, each.name);
    if (twin)
      refuse(`${scene.name} needs the name ${twin.name}. Rename that character with /character edit, or remove it.`);
    if (wanted.length === 1) return wanted;
    return numbered(each.name, wanted.length + staying.length)
      .filter((name) => !named(staying, name))
      .slice(0, wanted.length);
  };
  const names = new Map(scene.cast.map((each) => [each, freeNames(each)]));
  const intents: Intent[] = [
    ...(team ? [] : [{ kind: "create-team", name: adventure.team, owner: "gm" } as const]),
    ...(leaving.length > 0 ? [{ kind: "remove", who: namesOf(leaving).join(",") } as const] : []),
    ...[...names].flatMap(([{ stats }, all]) =>
      all.map((name) => ({ kind: "create", name, stats, team: adventure.team }) as const),
    ),
  ];
  return { intents, names };
}

/** All that it takes to get from a quiet table to the opening of a scene. */
export function staging(game: Game, adventure: Adventure, scene: AdventureScene): Intent[] {
  if (game.scene) refuse(`${game.scene.name} is still under way. /scene end it first.`);
  const heroes = game.models.filter(
    (model) => typeof ownerOf(game, model) === "number" && model.vitality > 0 && !teamOf(game, model).benched,
  );
  const players = new Set(heroes.map((model) => ownerOf(game, model))).size;
  const { intents: cast, names } = casting(game, adventure, scene, players);
  const opening = scene.opening.join("\n\n");
  if (!("map" in scene)) return [...cast, { kind: "narrate", text: `${adventure.name}: ${scene.name}\n\n${opening}` }];

  if (players === 0)
    refuse(`${scene.name} needs a hero. A player takes one with /character sample, and /gm rest revives the fallen.`);
  const teams = [...new Set(heroes.map((model) => teamOf(game, model).name)), adventure.team];
  // A table that has chosen to play with no map keeps to that.
  const mapped = game.field !== null;
  return [
    ...cast,
    ...(mapped ? [{ kind: "field", field: structuredClone(scene.map) } as const] : []),
    { kind: "start-scene", name: scene.name, teams: teams.join(",") },
    ...(mapped ? [{ kind: "place", who: namesOf(heroes).join(","), at: scene.heroes } as const] : []),
    // Crowds go first: they make room for themselves, where one model needs its cell to be free.
    ...scene.cast
      .map((each) => ({ names: names.get(each) ?? [], at: mapped ? each.at : each.range }))
      .sort((a, b) => b.names.length - a.names.length)
      .map(({ names, at }): Intent => ({ kind: "place", who: names.join(","), at })),
    { kind: "narrate", text: opening },
  ];
}
