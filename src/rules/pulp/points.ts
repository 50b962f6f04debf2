import type { Owner } from "../dice/dice.ts";
import { conditionOf } from "../play/conditions.ts";
import { idsOf, modelsById, ownerOf } from "../state/lookup.ts";
import { actingThisRound, isActing, isInPlay, sceneOf } from "../state/pieces.ts";
import { namesOf } from "../text/names.ts";
import type { PulpGame, PulpModel, PulpStep } from "./state.ts";
import { isCast } from "./state.ts";

/** Named squads; and of the rest, a team's Sidekicks with its first Hero, and other Heroes alone. */
export function squadsOf(game: PulpGame, models: readonly PulpModel[]): PulpModel[][] {
  const squads = new Map<string, PulpModel[]>();
  for (const model of models) {
    const firstHero = models.find(
      (other) => other.team === model.team && !other.side && other.squad === null && other.sheet.rank === "hero",
    );
    const alone =
      isCast(game, model) ||
      model.side ||
      (model.squad === null && model.sheet.rank !== "sidekick" && model !== firstHero);
    const key = alone ? `${model.id}` : `${model.team}:${model.squad ?? ""}`;
    squads.set(key, [...(squads.get(key) ?? []), model]);
  }
  return [...squads.values()];
}

/** Our ruling: a stunned member is a unit apart, so the turn that it loses is not its squad's. */
function apartIfStunned(game: PulpGame, squad: PulpModel[]): PulpModel[][] {
  const stunned = squad.length > 1 ? squad.filter((model) => conditionOf(game, model, "stunned")) : [];
  return [squad.filter((model) => !stunned.includes(model)), ...stunned.map((model) => [model])];
}

/** This turn's units, each as its members that are still in play. */
export function unitsOf(game: PulpGame): PulpModel[][] {
  const acting = new Set(actingThisRound(game));
  const units = (game.scene?.turn.units ?? []).map((ids) => modelsById(game, ids).filter((model) => acting.has(model)));
  return units.flatMap((unit) => apartIfStunned(game, unit)).filter((unit) => unit.length > 0);
}

export function unitOf(game: PulpGame, model: PulpModel): PulpModel[] {
  const ids = game.scene?.turn.units.find((unit) => unit.includes(model.id)) ?? [model.id];
  const squad = modelsById(game, ids).filter((member) => (member === model ? isInPlay : isActing)(game, member));
  const units = apartIfStunned(game, squad);
  return units.find((unit) => unit.includes(model)) ?? units[0] ?? [];
}

export function pointsOf(unit: readonly PulpModel[]): number {
  return Math.max(0, ...unit.map((model) => model.points));
}

export function setPoints(unit: readonly PulpModel[], points: number): void {
  for (const model of unit) model.points = points;
}

function rollPoints(step: PulpStep, squad: readonly PulpModel[], owner: Owner): number {
  const { game } = step;
  const { firstRolls } = sceneOf(game).turn;
  const first = firstRolls.find(({ model }) => idsOf(squad).includes(model));
  const thrown = first && game.settings["points-rolled"] === "once" ? null : step.dice.roll(1, 6, owner);
  const face = thrown?.faces[0] ?? first?.face ?? 1;
  if (!first) firstRolls.push(...squad.map(({ id }) => ({ model: id, face })));
  // A lone model is no squad, and adds nothing.
  const sidekicks = squad.length > 1 ? squad.filter((model) => model.sheet.rank === "sidekick").length : 0;
  step.events.push({ kind: "action-points", names: namesOf(squad), thrown, sidekicks, points: face + sidekicks });
  return face + sidekicks;
}

/** Gives this turn's points to whoever has had none, and says whether there was anyone. */
export function dealPoints(step: PulpStep): boolean {
  const { game } = step;
  const { turn, begun } = sceneOf(game);
  // Until play begins, a unit that has gone and comes back is dealt afresh.
  if (!begun) turn.units = turn.units.filter((ids) => modelsById(game, ids).some((model) => isActing(game, model)));
  const dealt = new Set(turn.units.flat());
  const squads = squadsOf(
    game,
    actingThisRound(game).filter(({ id }) => !dealt.has(id)),
  );
  for (const squad of squads) {
    const [first] = squad;
    setPoints(
      squad,
      !first || isCast(game, first) ? game.settings["gm-points"] : rollPoints(step, squad, ownerOf(game, first)),
    );
    turn.units.push(idsOf(squad));
  }
  // A member who is brought back, or comes back, has whatever its squad has, the turn included.
  for (const unit of unitsOf(game)) {
    setPoints(unit, pointsOf(unit));
    if (unit.some(({ id }) => turn.up.includes(id))) turn.up = [...new Set([...turn.up, ...idsOf(unit)])];
  }
  return squads.length > 0;
}
