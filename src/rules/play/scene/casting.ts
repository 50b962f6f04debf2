import type { IntentOf } from "../../state/intents.ts";
import { findWho, idsOf, membersOf, modelsById } from "../../state/lookup.ts";
import type { RuleSet, Step } from "../../state/rule-set.ts";
import { fold, named, pick, readName } from "../../text/names.ts";
import { attempt, Refusal, refuse } from "../../text/refusal.ts";
import { setConditions } from "../conditions.ts";
import { enlist, readPortrait, removeCharacters } from "../roster/characters.ts";
import { readSide } from "../roster/sides.ts";
import { foundTeam, ownerHere } from "../roster/teams.ts";
import { takeOffStage } from "./scenes.ts";

/** Takes the last scene's parts off the roster. Whoever stays hidden has no place in the next. */
export function dismissCast(step: Step, { models }: IntentOf<"dismiss">): void {
  const { game } = step;
  const open = modelsById(game, models);
  if (open.length > 0) removeCharacters(step, { kind: "remove", who: idsOf(open) });
  game.hidden = game.hidden.filter(({ model }) => !models.includes(model.id));
  takeOffStage(game);
}

/** A sample, or stats as `/character create` reads them, or failing that as `/gm spawn` does. */
export function sheetOfPart(
  { sheets, castRank }: RuleSet,
  { stats, rank }: Pick<IntentOf<"cast">, "stats" | "rank">,
): unknown {
  const sheet = named(sheets.samples, stats)?.sheet ?? attempt(() => sheets.read(stats, { rank: rank ?? undefined }));
  if (!(sheet instanceof Refusal)) return sheet;
  if (rank || /\b(hero|sidekick)\b/i.test(stats)) throw sheet;
  return sheets.read(stats, { rank: castRank });
}

/** Makes the models of one part of a scene, under exactly these names. */
export function castPart(step: Step, part: IntentOf<"cast">): void {
  const { game, rules } = step;
  const team = named(game.teams, part.team) ?? foundTeam(game, readName(part.team), "gm");
  const sheet = sheetOfPart(rules, part);
  for (const name of part.names) {
    const [model] = enlist(step, team, name, structuredClone(sheet));
    model.portrait = part.portrait ? readPortrait(part.portrait) : null;
    model.squad = part.squad ? readName(part.squad) : null;
    const side = part.side && readSide(game, team, part.side);
    if (side) model.side = side;
    if (part.speed) rules.outfit(step, model, { kind: "set", who: model.id, speed: part.speed });
    model.orders = { ...part.orders };
    model.vitality = part.vitality ?? model.vitality;
    model.luck = part.luck ?? model.luck;
    if (model.vitality > model.maxVitality || model.luck > model.maxLuck)
      refuse(`${name}'s sheet has Vitality ${model.maxVitality} and Luck ${model.maxLuck}. Start with no more.`);
  }
}

/** The conditions that a part starts with. The card shows them, and the story does not. */
export function afflictPart(step: Step, { who, conditions }: IntentOf<"afflict">): void {
  for (const model of findWho(step.game, who)) setConditions({ ...step, events: [] }, model, conditions);
}

/** Sets all that a scene says of one of its teams, which may be known only to its hidden members. */
export function musterTeam({ game }: Step, { name, side, leader, orders, bot }: IntentOf<"muster">): void {
  const given = {
    side: side ? readName(side) : null,
    orders: { ...orders },
    owner: ownerHere(game, bot ? "bot" : "gm"),
  };
  for (const each of game.hidden) if (fold(each.team.name) === fold(name)) each.team = { ...each.team, ...given };
  const team = named(game.teams, name);
  const led = leader ? pick(team ? membersOf(game, team) : [], leader, `member of ${name} in the open`) : null;
  if (team) Object.assign(team, given, { leader: led?.id ?? null });
}
