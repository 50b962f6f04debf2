import type { Owner } from "../dice/dice.ts";
import { candidates, fold, loosely, named, namesOf, pick } from "../text/names.ts";
import { listed, refuse } from "../text/refusal.ts";
import type { Game, Model, ModelOf, Team } from "./game.ts";
import type { Ref, Who } from "./intents.ts";
import { CAST_ORDERS, type FullOrders, PLAYERS_ORDERS } from "./orders.ts";
import type { Actor } from "./rule-set.ts";

export const NO_CHARACTER = "You have no character here yet. Try /character sample or /character create.";

export function modelById<G extends Game>(game: G, id: number): ModelOf<G> | undefined {
  return game.models.find((model) => model.id === id);
}

export function modelsById<G extends Game>(game: G, ids: readonly number[]): ModelOf<G>[] {
  return ids.map((id) => modelById(game, id)).filter((model) => model !== undefined);
}

export function idsOf(models: readonly Model[]): number[] {
  return models.map((model) => model.id);
}

export function findModel<G extends Game>(game: G, who: Who): ModelOf<G> {
  if (typeof who === "string") return pick<ModelOf<G>>(game.models, who, "character");
  if (Array.isArray(who)) return oneOf(findWho(game, who));
  return modelById(game, who) ?? refuse("That character is no longer in the game. /team list shows who is.");
}

export function teamOf(game: Game, model: Model): Team {
  const team = game.teams.find(({ id }) => id === model.team);
  if (!team) throw new Error(`Model ${model.id} has no team`);
  return team;
}

export function ownerOf(game: Game, model: Model): Owner {
  return teamOf(game, model).owner;
}

export function membersOf<G extends Game>(game: G, team: Team): ModelOf<G>[] {
  return game.models.filter((model) => model.team === team.id);
}

/** The cast is every GM's own. */
export function owns(by: Actor, owner: Owner): boolean {
  return owner === by.owner || (by.gm && owner === "gm");
}

export function ownModels<G extends Game>(game: G, by: Actor): ModelOf<G>[] {
  return game.models.filter((model) => owns(by, ownerOf(game, model)));
}

/** Someone's newest team, which is where their new characters go. */
export function currentTeam(game: Game, owner: Owner): Team | undefined {
  return game.teams.findLast((team) => team.owner === owner);
}

export function teamMeant({ teams }: Game, ref: Ref): Team {
  if (typeof ref === "string") return pick(teams, ref, "team");
  return (
    teams.find(({ id }) => id === ref) ?? refuse("That team is no longer in the game. /team list shows which are.")
  );
}

export function findTeam(game: Game, by: Actor, typed: string | null | undefined): Team {
  if (typed) return pick(game.teams, typed, "team");
  const team = currentTeam(game, by.owner) ?? (by.gm ? currentTeam(game, "gm") : undefined);
  return team ?? refuse("You have no team yet. /character sample or /character create starts one; or name a team.");
}

/** The one that needs no naming: a lone model, or its player's default. */
export function obvious<M extends Model>(models: readonly M[]): M | undefined {
  return models.length === 1 ? models[0] : models.find((model) => model.favourite);
}

export function oneOf<M extends Model>(models: readonly M[]): M {
  if (models.length === 0) refuse(NO_CHARACTER);
  return (
    obvious(models) ??
    refuse(`Which character: ${listed(namesOf(models), "or")}? Name one, or choose a default with /character use.`)
  );
}

/** A GM who plays too means their own character before any of the cast. */
export function likelyModels<G extends Game>(game: G, by: Actor): ModelOf<G>[] {
  const seated = game.models.filter((model) => ownerOf(game, model) === by.owner);
  return seated.length > 0 ? seated : ownModels(game, by);
}

export function namedOrOwn<G extends Game>(game: G, by: Actor, ref: Who | null | undefined): ModelOf<G> {
  return ref ? findModel(game, ref) : oneOf(likelyModels(game, by));
}

/** "Thug" for "Thug 3": what models spawned together are called. */
export function groupName(model: Model): string | undefined {
  return /^(.+) \d+$/.exec(model.name)?.[1];
}

function groupOf<G extends Game>(game: G, typed: string, everyone: readonly ModelOf<G>[]): readonly ModelOf<G>[] {
  const exact = named<ModelOf<G>>(game.models, typed);
  if (exact) return [exact];
  const exactTeam = named(game.teams, typed);
  if (exactTeam) return membersOf(game, exactTeam);
  const wanted = fold(typed);
  if (wanted === "all") return everyone;
  if (wanted === "players") return everyone.filter((model) => ownerOf(game, model) !== "gm");
  for (const spelt of [fold, loosely]) {
    const group = game.models.filter((model) => {
      const name = spelt(groupName(model) ?? "");
      return name !== "" && [name, `${name}s`].includes(spelt(typed));
    });
    if (group.length > 0) return group;
  }
  if (candidates(game.models, typed).length > 0 || candidates(game.teams, typed).length === 0) {
    return [findModel(game, typed)];
  }
  return membersOf(game, pick(game.teams, typed, "team"));
}

export function splitList(typed: string): string[] {
  return typed.split(/[,，]/).filter((part) => fold(part) !== "");
}

/** One name, a list with commas, a team, a spawned group, `all`, which means `everyone`, or the `players` among them. */
export function findWho<G extends Game>(
  game: G,
  who: Who,
  everyone: readonly ModelOf<G>[] = game.models,
): ModelOf<G>[] {
  if (typeof who === "number") return [findModel(game, who)];
  const found = Array.isArray(who)
    ? who.map((ref) => findModel(game, ref))
    : splitList(who).flatMap((part) => groupOf(game, part, everyone));
  if (found.length === 0) refuse("That names nobody. Give a character, several with commas, a team, or all.");
  return [...new Set(found)];
}

export function ordersOf(game: Game, model: Model): FullOrders {
  const team = teamOf(game, model);
  const usual = typeof team.owner === "string" ? CAST_ORDERS : PLAYERS_ORDERS;
  return {
    react: model.orders.react ?? team.orders.react ?? usual.react,
    saves: model.orders.saves ?? team.orders.saves ?? usual.saves,
    luck: model.orders.luck ?? team.orders.luck ?? usual.luck,
    initiative: model.orders.initiative ?? team.orders.initiative ?? usual.initiative,
  };
}
