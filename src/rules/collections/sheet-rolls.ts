import type { Rollable, RollPlan, RollRequest } from "../dice/roll-plan.ts";
import { namesIn, planRoll, readsSheet } from "../dice/roll-plan.ts";
import { requireRevealed } from "../play/secrets/backstage.ts";
import { rulesOf } from "../referee/registry.ts";
import { seenBy } from "../referee/seen.ts";
import type { Game, Model } from "../state/game.ts";
import type { IntentOf } from "../state/intents.ts";
import { likelyModels, NO_CHARACTER, obvious, oneOf } from "../state/lookup.ts";
import type { Actor } from "../state/rule-set.ts";
import type { SavedTeam } from "../state/saved-team.ts";
import type { Seen } from "../state/secrets.ts";
import { requireOpenSheet } from "../state/secrets.ts";
import { candidates, named, pick } from "../text/names.ts";
import { attempt, Refusal, refuse } from "../text/refusal.ts";
import { gameOf, NO_SHEETS, savedCharacters } from "./collection.ts";

/** A character that a roll may be read from, in a game or in a collection. */
interface Sheet {
  name: string;
  model: Model;
  rollable: Rollable;
}

function sheetOf(game: Game, model: Model, name = model.name): Sheet {
  return { name, model, rollable: rulesOf(game).rollable(game, model) };
}

function savedSheets(teams: readonly SavedTeam[]): (Sheet & { cast: boolean })[] {
  const games = new Map(teams.map((team) => [team, gameOf(team.rules, [team])]));
  return savedCharacters(teams).flatMap(({ name, member, team }) => {
    const game = games.get(team);
    const model = game?.models[team.roster.members.indexOf(member)];
    return game && model ? { ...sheetOf(game, model, name), cast: team.roster.cast ?? false } : [];
  });
}

/** Splits "Zoya dodge" or "Zoya's dodge" after the longest start that `finds` a character. */
function ownerIn(typed: string, finds: (name: string) => Sheet[]): [Sheet, string] | undefined {
  const words = typed.split(" ");
  for (let cut = words.length - 1; cut > 0; cut--) {
    const start = words.slice(0, cut).join(" ");
    for (const name of new Set([start, start.replace(/'s?$/, "")])) {
      const found = finds(name);
      if (found.length > 0) return [pick(found, name, "character"), words.slice(cut).join(" ")];
    }
  }
  return undefined;
}

function canRead({ rollable }: Sheet, skill: string): boolean {
  return !(attempt(() => rollable.read(skill)) instanceof Refusal);
}

/** Of several with no default, the one whose sheet has the skill needs no naming. */
function readerOf(own: readonly Sheet[], skill: string | null, narrow: boolean): Sheet {
  const able = narrow && skill ? own.filter((sheet) => canRead(sheet, skill)) : [];
  const among = able.length > 0 ? able : own;
  const model = oneOf(among.map((sheet) => sheet.model));
  return among.find((sheet) => sheet.model === model) ?? refuse(NO_CHARACTER);
}

/**
 * Reads a roll that may name something on a sheet: the roller's own, or that of a character named before it.
 * Their collection stands in wherever they have no character in play, or ask for one that the game lacks.
 */
export function planRollIn(
  game: Seen | null,
  by: Actor,
  request: RollRequest,
  collection: readonly SavedTeam[] = [],
): RollPlan {
  const inPlay = game ? likelyModels(game, by) : [];
  if (!readsSheet(request))
    return planRoll(request, game ? rulesOf(game).rollable(game, obvious(inPlay) ?? null) : undefined);
  const elsewhere = request.character && candidates(game?.models ?? [], request.character).length === 0;
  const saved = inPlay.length > 0 && !elsewhere ? [] : savedSheets(collection);
  if (!game && saved.length === 0) return request.character ? refuse(NO_SHEETS) : planRoll(request);

  const here = game ? game.models.map((model) => sheetOf(game, model)) : [];
  const all = [...here, ...saved];
  const heroes = saved.filter(({ cast }) => !cast);
  const own = request.character
    ? [pick(all, request.character, "character")]
    : [...here.filter(({ model }) => inPlay.includes(model)), ...(heroes.length > 0 ? heroes : saved)];

  const resolve = (typed: string): [Sheet, string] => {
    const exact = ownerIn(typed, (name) => [named(all, name) ?? []].flat());
    if (exact) return exact;
    const mine = attempt(() => readerOf(own, typed, saved.length > 0));
    if (!(mine instanceof Refusal) && canRead(mine, typed)) return [mine, typed];
    const loose = ownerIn(typed, (name) => candidates(all, name));
    if (loose) return loose;
    if (mine instanceof Refusal) throw mine;
    return [mine, typed];
  };
  const read: Rollable["read"] = (typed) => {
    const [{ model, rollable }, skill] = resolve(typed);
    requireOpenSheet(model);
    return { ...rollable.read(skill), whose: model.name };
  };
  const [first, second] = namesIn(request);
  const roller = first ? resolve(first)[0] : request.character ? own[0] : undefined;
  if (roller) requireOpenSheet(roller.model);
  const plan = planRoll(request, { ...(roller ?? resolve(second ?? "")[0]).rollable, read });
  return { ...plan, name: roller?.model.name ?? null };
}

/** A roll that is part of a game's story. */
export function rollIn(
  game: Game,
  by: Actor,
  request: RollRequest,
  secret: boolean | null = false,
  collection: readonly SavedTeam[] = [],
): IntentOf<"roll"> {
  // In the open the GM may read a private sheet, but names nobody who is hidden.
  const seen = seenBy(game, by.gm && !secret ? { owner: "gm", gm: false } : by);
  const plan = attempt(() => planRollIn(seen, by, request, collection));
  if (!(plan instanceof Refusal)) return { kind: "roll", plan, secret };
  requireRevealed({ game, rules: rulesOf(game), by }, request.character);
  throw plan;
}
