import { onField, terrainAt } from "../battlefield/field.ts";
import { modelsNamedIn, thingsIn } from "../play/goals/goals.ts";
import { kindOf } from "../play/goals/kinds.ts";
import { rulesOf } from "../referee/registry.ts";
import { demand, demandModels, demandNames } from "../state/demands.ts";
import type { Game, Scene } from "../state/game.ts";
import { findModel } from "../state/lookup.ts";
import { isInPlay } from "../state/pieces.ts";
import { thingById } from "../state/places.ts";
import { isHidden } from "../state/secrets.ts";
import type { SceneGoal, Thing } from "../state/things.ts";
import { MOST_CELLS } from "../state/things.ts";
import { oneLine } from "../text/names.ts";
import { attempt } from "../text/refusal.ts";

function demandThing(game: Game, thing: Thing): void {
  const { field } = game;
  const { name, kind, cells, under, open, locked, carrier, key, body, ruling } = thing;
  const isDoor = kind === "door";
  demand(
    field ? cells.length > 0 && cells.length <= MOST_CELLS[kind] : cells.length === 0,
    `${name} covers ${cells.length} cells`,
  );
  const hung = isDoor && (!thing.hidden || under.length > 0);
  demand(under.length === (hung ? cells.length : 0), `${name} does not match the ground under it`);
  for (const cell of cells) {
    demand(field && onField(field, cell), `${name} is off the battlefield`);
    const terrain = terrainAt(field, cell);
    demand(!hung || terrain === (open ? "open" : "wall"), `the battlefield does not show ${name} as it stands`);
  }
  demand(isDoor ? !(open && locked) : !open && !locked && key === null, `${name} cannot be open or locked as it is`);
  demand(key === null || thingById(game, key)?.kind === "prize", `the key of ${name} is not a prize`);
  demand(
    !body || (body.vitality <= body.maxVitality && (isDoor || kind === "prop")),
    `${name} cannot have that Vitality`,
  );
  if (carrier !== null) {
    demandModels(game, [carrier], name);
    demand(
      kind === "prize" && isInPlay(game, findModel(game, carrier)),
      `${name} cannot be carried by model ${carrier}`,
    );
  }
  if (!ruling) return;
  const { hardness, skill, uncovers } = ruling;
  const rules = rulesOf(game);
  demand(uncovers === null || thingById(game, uncovers), `${name} uncovers thing ${uncovers}, and there is none`);
  demand(
    hardness === null || attempt(() => rules.readHardness(String(hardness))) === hardness,
    `${name} has a difficulty of another game`,
  );
  demand(skill === null || oneLine(skill) !== "", `${name} has a skill with no name`);
}

function demandGoal(game: Game, goal: SceneGoal): void {
  const { field } = game;
  const teams = [...game.teams, ...game.hidden.map(({ team }) => team)];
  demandModels(
    game,
    modelsNamedIn(goal).filter((id) => !isHidden(game, id)),
    "a goal",
  );
  for (const id of thingsIn(goal)) demand(thingById(game, id), `a goal names thing ${id}, and there is none`);
  demand(
    typeof goal.whose !== "number" || teams.some(({ id }) => id === goal.whose),
    `a goal belongs to team ${goal.whose}, and there is none`,
  );
  const { thing, exit: place } = kindOf(goal).names(goal);
  demand(
    !thing || thingById(game, thing.id)?.kind === thing.kind,
    `a goal needs a ${thing?.kind}, and names another thing`,
  );
  demand(
    !place || "thing" in place || (field && ("edge" in place || onField(field, place))),
    "a goal is off the battlefield",
  );
}

export function demandThingsAndGoals(game: Game, { things, goals }: Scene): void {
  demandNames(things, "thing");
  for (const thing of things) demandThing(game, thing);
  for (const goal of goals) demandGoal(game, goal);
}
