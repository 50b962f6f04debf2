import { removeCharacters } from "../play/roster/characters.ts";
import type { Team } from "../state/game.ts";
import type { IntentOf } from "../state/intents.ts";
import { findModel, findWho, idsOf, modelsById, ownerOf, teamOf } from "../state/lookup.ts";
import type { QuestionRule } from "../state/rule-set.ts";
import { ask, note } from "../state/step.ts";
import { referToGm, refuse } from "../text/refusal.ts";
import { costOf, levelOf, type PulpSheet } from "./sheets/sheet.ts";
import type { PulpGame, PulpModel, PulpStep } from "./state.ts";

export interface Purse {
  spent: number;
  budget: number;
}

/** A player's points, over all their teams. The GM's cast and the bot have no budget. */
export function purseOf(game: PulpGame, { owner }: Team): Purse | null {
  if (typeof owner === "string") return null;
  const models = game.models.filter((model) => ownerOf(game, model) === owner);
  const teams = game.teams.filter((team) => team.owner === owner);
  return {
    spent: models.reduce((sum, model) => sum + costOf(model.sheet).total, 0),
    budget: Math.max(
      0,
      teams.reduce((sum, team) => sum + team.award, game.settings.budget),
    ),
  };
}

export function itemised(sheet: PulpSheet): string {
  const { items, total } = costOf(sheet);
  return `${items.map(({ name, points }) => `${name} (${points})`).join(" + ")} = ${total} points`;
}

function refunds(before: PulpSheet, after: PulpSheet | null): boolean {
  return !after || after.rank !== before.rank || before.skills.some(({ name, level }) => levelOf(after, name) < level);
}

export function bill(
  { game, by }: PulpStep,
  model: PulpModel,
  before: PulpSheet | null,
  after: PulpSheet | null,
  onCredit = false,
): string | null {
  const team = teamOf(game, model);

  const purse = purseOf(game, team);
  if (!purse) return null;
  if (before && model.played && !by.gm && refunds(before, after)) {
    referToGm(
      `${model.name} has played, so you can only spend the points that are left.`,
      "Only the GM can take points back.",
    );
  }
  if (!after) return null;
  if (after.rank === "extra" && (before?.rank !== "extra" || !by.gm))
    refuse("Extras belong to the GM, who makes them with /gm spawn. Choose hero or sidekick.");

  if (onCredit) return null;
  const counted = game.models.includes(model) ? costOf(model.sheet).total : 0;
  const spent = purse.spent - counted + costOf(after).total;
  if (spent > purse.budget && costOf(after).total > (before ? costOf(before).total : 0)) {
    const over = spent - purse.budget;
    referToGm(
      `${team.name} would be ${over} ${over === 1 ? "point" : "points"} over budget, at ${spent} of ${purse.budget}. ${model.name} costs ${itemised(after)}.`,
      "Lower a skill, or ask the GM for a /gm award.",
    );
  }
  return `${itemised(after)}\n${team.name} has spent ${spent} of ${purse.budget} points.`;
}

export function award(step: PulpStep, { who, points }: IntentOf<"award">): void {
  const { game } = step;
  const teams = findWho(game, who).map((model) => teamOf(game, model));
  const onePerPlayer = teams.filter(
    (team, index) => purseOf(game, team) && teams.findIndex(({ owner }) => owner === team.owner) === index,
  );
  if (onePerPlayer.length === 0) refuse("The GM's cast has no budget. Name a player's team or character.");
  for (const team of onePerPlayer) {
    const had = purseOf(game, team)?.budget ?? 0;
    if (had + points < 0)
      refuse(`${team.name} has a budget of ${had}, which cannot go below zero. Take ${had} at most.`);
    team.award += points;
    const { spent = 0, budget = 0 } = purseOf(game, team) ?? {};
    const how = spent < budget && !game.selfRun ? " with /character edit" : "";
    const left =
      spent > budget ? `is ${spent - budget} over its budget` : `has ${budget - spent || "none"} to spend${how}`;
    note(step, "gm", `${team.name} ${points < 0 ? "loses" : "is awarded"} ${Math.abs(points)} points, and ${left}.`);
  }
}

export function settleCredit(step: PulpStep, team: Team, arrivals: readonly PulpModel[]): void {
  const { game } = step;
  const purse = purseOf(game, team);
  const [first] = arrivals;
  if (!purse || !first) return;
  note(step, "roster", `${team.name} has spent ${purse.spent} of ${purse.budget} points.`);
  if (purse.spent <= purse.budget) return;
  if (
    game.questions.some(({ kind, model }) => kind === "budget" && ownerOf(game, findModel(game, model)) === team.owner)
  )
    referToGm(
      "",
      "The GM has yet to rule on the last team that you brought over budget. Wait for that; /turn shows it.",
    );
  ask(game, { kind: "budget", model: first.id, models: idsOf(arrivals), ...purse, holdsTurn: false });
}

/** Yes awards just what is lacking. No sends the newcomers away again. */
export const OVER_BUDGET: QuestionRule<PulpGame, "budget"> = {
  choices: () => ["yes", "no"],
  byDefault: () => "no",
  answer(step, { model, models }, choice) {
    const { game } = step;
    const first = findModel(game, model);
    const team = teamOf(game, first);
    const { spent = 0, budget = 0 } = purseOf(game, team) ?? {};
    if (choice === "no") {
      const who = idsOf(modelsById(game, models));
      const { scars } = game;
      removeCharacters({ ...step, by: { ...step.by, gm: true } }, { kind: "remove", who });
      // Their wounds were never this game's.
      game.scars = scars;
    } else if (spent > budget) award(step, { kind: "award", who: first.id, points: spent - budget });
    else note(step, "gm", `${team.name} is within its budget now.`);
  },
};

export function requireBudgetsSettled(game: PulpGame): void {
  if (game.questions.some(({ kind }) => kind === "budget"))
    referToGm("A team is over budget.", "It waits for the GM's yes or no, and /gm rulings has the buttons.");
}
