import type { Game, Model, ModelOf } from "../state/game.ts";
import type { IntentOf, Ref } from "../state/intents.ts";
import { findWho, idsOf, ownerOf, ownModels, teamOf } from "../state/lookup.ts";
import { actingThisRound, inPlay, pieceOf } from "../state/pieces.ts";
import type { Step } from "../state/rule-set.ts";
import { readSetting } from "../state/settings.ts";
import { note, noteForGm, requireControl, requireGm, requireStanding } from "../state/step.ts";
import { candidates, fold, named, namesOf, readName } from "../text/names.ts";
import { listed, referToGm, refuse } from "../text/refusal.ts";
import { clearConditions, setConditions } from "./conditions.ts";
import { placeModels } from "./moving/placing.ts";
import { CAST, enlist, requireNothingOwed, showSheet } from "./roster/characters.ts";
import { readSide, sideFor } from "./roster/sides.ts";
import { takeSpent } from "./roster/spent.ts";
import { foundTeam, teamFor } from "./roster/teams.ts";
import { bringIn } from "./scene/scenes.ts";
import { turnSide } from "./scene/turning.ts";
import { changeVitality } from "./vitality.ts";

/** Whom the GM calls on. `all` is everyone in the scene, or between scenes everyone whose player is here. */
export function calledOn<G extends Game>(game: G, who: Ref): ModelOf<G>[] {
  const present = game.scene ? inPlay(game) : game.models.filter((model) => !teamOf(game, model).benched);
  const models = findWho(game, who, present);
  const standing = models.filter((model) => model.vitality > 0);
  if (standing.length === 0) models.forEach(requireStanding);
  return standing;
}

export function changeSetting(step: Step, intent: IntentOf<"setting">): void {
  const { game, rules } = step;
  const [setting, value] = readSetting(rules.settings, intent.name, intent.value);
  game.settings = { ...game.settings, [setting.name]: value };
  // A setting may change everyone's maximum. Wounds stay, but it puts nobody out.
  for (const each of game.hidden) each.model = { ...each.model };
  for (const model of [...game.models, ...game.hidden.map((each) => each.model)]) {
    const { vitality } = rules.vitalsOf(game, model.sheet);
    if (model.vitality > 0) model.vitality = Math.max(1, model.vitality + vitality - model.maxVitality);
    model.maxVitality = vitality;
  }
  step.events.push({ kind: "setting", name: setting.name, value: String(value), about: setting.about });
}

export function setDifficulty(step: Step, { level }: IntentOf<"set-difficulty">): void {
  const { game } = step;
  game.standing = ["ask", "off", "none"].includes(fold(level)) ? null : step.rules.readHardness(level);
  const words = typeof game.standing === "number" ? `TN ${game.standing}` : game.standing;
  note(
    step,
    "gm",
    words
      ? `Actions now roll at once, as ${words}. A retry after a failure still asks the GM.`
      : "The GM names the difficulty of each action.",
  );
}

export function heal(step: Step, { who, amount }: IntentOf<"heal">): void {
  const models = findWho(step.game, who);
  const hurt = models.filter((model) => model.vitality < model.maxVitality);
  if (hurt.length === 0) refuse(`Already at full Vitality: ${listed(namesOf(models))}.`);
  for (const model of hurt) changeVitality(step, model, amount);
}

function setPoints(step: Step, model: Model, points: number): void {
  const { game, rules } = step;
  if (!actingThisRound(game).includes(model))
    refuse(`${model.name} is not acting in this round of a scene, so has no points to set.`);
  for (const sharer of rules.sharesPoints(game, model)) sharer.points = points;
  note(step, "gm", `${model.name} has ${points} ${points === 1 ? "point" : "points"} left to act with.`);
}

/** Where the GM allows it, players keep their own Vitality and Luck between scenes. */
function requireMayMark(step: Step, { who, points, conditions }: IntentOf<"set">): void {
  const { game, by } = step;
  if (by.gm) return;
  if (game.settings.marking !== "players")
    referToGm(
      "",
      "Only the GM can set Vitality, Luck, points or conditions. Ask them; /game settings setting:marking value:players lets players mark their own.",
    );
  if (game.scene) requireGm(step, "set Vitality or Luck during a scene");
  if (typeof points === "number" || conditions) requireGm(step, "set points or conditions");
  for (const model of findWho(game, who, ownModels(game, by))) {
    requireControl(step, model);
    requireNothingOwed(step, model);
  }
}

export function adjust(step: Step, intent: IntentOf<"set">): void {
  const { game, by } = step;
  const { who, vitality, luck, points, conditions, side } = intent;
  if (side) requireGm(step, "change a model's side");
  requireMayMark(step, intent);
  if (
    [vitality, luck, points, intent.speed, conditions, side].every((value) => value === null || value === undefined)
  ) {
    refuse("Say what to set: vitality, luck, points, speed, conditions or side.");
  }
  for (const model of findWho(game, who, by.gm ? game.models : ownModels(game, by))) {
    if (!by.gm) note(step, "table", `${model.name}'s player marks the sheet.`);
    step.rules.outfit(step, model, intent);
    const tooHigh = (what: string, max: number, command: string): never =>
      refuse(`${model.name}'s ${what} is at most ${max}. To raise that, use ${command}`);
    if (typeof vitality === "number") {
      if (vitality > model.maxVitality)
        tooHigh("Vitality", model.maxVitality, step.rules.raiseVitality(model, vitality));
      changeVitality(step, model, vitality - model.vitality);
    }
    if (typeof luck === "number") {
      if (model.maxLuck === 0) refuse(`${model.name} has no Luck on their sheet. Leave luck out.`);
      model.luck =
        luck > model.maxLuck
          ? tooHigh("Luck", model.maxLuck, `/character edit name:${model.name} stats:luck ${luck}`)
          : luck;
      note(step, "gm", `${model.name}'s Luck is set to ${luck} of ${model.maxLuck}.`);
    }
    if (side) turnSide(step, model, side);
    if (typeof points === "number") setPoints(step, model, points);
    if (conditions) setConditions(step, model, conditions);
  }
}

/** With nobody named, the players rest. Fallen members of the cast stay down unless they are named. */
export function rest(step: Step, { who }: IntentOf<"rest">): void {
  const { game } = step;
  const players = game.models.filter((model) => ownerOf(game, model) !== "gm" || model.vitality > 0);
  const models = who ? findWho(game, who) : players;
  if (models.length === 0) refuse("There is nobody here to rest yet. Try /character sample.");
  if (!who || (typeof who === "string" && fold(who) === "all")) {
    game.scars = [];
    delete game.scene?.spent;
  }
  const cleared: string[] = [];
  for (const model of models) {
    const conditions = clearConditions(game, model);
    if (conditions.length > 0) cleared.push(`${model.name} (${conditions.join(", ")})`);
    delete pieceOf(game, model)?.used;
    takeSpent(game, model);
    if (model.vitality === 0) changeVitality(step, model, model.maxVitality);
    Object.assign(model, { vitality: model.maxVitality, luck: model.maxLuck, failedAt: null });
  }
  if (game.scene?.tried) game.scene.tried = game.scene.tried.filter(({ model }) => !idsOf(models).includes(model));
  const luck = models.some((model) => model.maxLuck > 0) ? " and Luck" : "";
  note(step, "gm", `A rest restores all Vitality${luck} to ${listed(namesOf(models))}.`);
  if (cleared.length > 0) note(step, "gm", `It clears the conditions of ${listed(cleared)}.`);
}

export function spawn(step: Step, intent: IntentOf<"spawn">): void {
  const { game, rules } = step;
  const name = readName(intent.name);
  const count = intent.count ?? 1;
  const sample = named(rules.sheets.samples, intent.stats ?? (intent.rank ? "" : name));
  const rankless = !intent.rank && !/\b(hero|sidekick)\b/i.test(intent.stats ?? "");
  const sheet =
    sample?.sheet ??
    rules.sheets.read(intent.stats ?? "", { rank: intent.rank ?? (rankless ? rules.castRank : undefined) });
  const known = intent.team && candidates(game.teams, intent.team).length > 0;
  const team =
    intent.team && !known
      ? foundTeam(game, readName(intent.team), "gm")
      : teamFor(step, { owner: "gm", team: intent.team }, CAST);

  let number = 0;
  const next = (): Model => {
    let free = count === 1 && !named(game.models, `${name} 1`) ? name : "";
    while (free === "" || named(game.models, free)) free = `${name} ${++number}`;
    return enlist(step, team, free, structuredClone(sheet))[0];
  };
  const models: [Model, ...Model[]] = [next(), ...Array.from({ length: count - 1 }, next)];
  const told = !intent.scripted || !game.scene;
  if (told) showSheet(step, "created", models, null);
  const { speed } = intent;
  if (speed) for (const model of models) rules.outfit(step, model, { kind: "set", who: model.id, speed });
  const side = intent.side && readSide(game, team, intent.side);
  if (side) {
    for (const model of models) model.side = side;
    const name = sideFor(step, models[0]);
    note(step, "gm", name === null ? "Bystanders: nobody's foe, and nobody's ally." : `On the side of ${name}.`);
  }

  if (game.scene) {
    bringIn(step, models);
    if (intent.at) placeModels(told ? step : { ...step, events: [] }, models, intent.at, !told);
    const late = game.scene.begun && !game.scene.free && !intent.hidden && side !== "none";
    const when = late ? ", to act from the next round" : "";
    if (!told) note(step, "turn", `Into the scene: ${listed(namesOf(models), "and", 3)}${when}.`);
    else if (late) note(step, "turn", "They are in the scene, and act from the next round.");
  } else if (intent.at) step.followUps.push({ kind: "place", who: idsOf(models), at: intent.at });
  if (intent.hidden) noteForGm(step, "gm", "Hidden, until they are noticed, they act, or you /gm reveal them.");
}
