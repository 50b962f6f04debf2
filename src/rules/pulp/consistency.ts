import { demand, demandNames, demandOnce, demandPastModels, hardnessesIn } from "../state/demands.ts";
import { fold, named } from "../text/names.ts";
import { BANDS } from "./gear/weapons.ts";
import type { PulpGame, Task } from "./state.ts";

function modelsIn(task: Task): (number | null)[] {
  return task.kind === "offer" ? [task.model, ...task.to, ...task.attackers] : [task.action.model, task.action.target];
}

export function demandPulpGame(game: PulpGame): void {
  const { weapons } = game;
  for (const hardness of hardnessesIn(game))
    demand(typeof hardness !== "number", `Pulp Action has no target number, such as ${hardness}`);
  for (const { kind, id } of game.questions)
    demand(
      kind !== "first" && kind !== "draw",
      `question ${id} is about ${kind === "draw" ? "a draw" : "initiative"}, and Pulp Action has none`,
    );

  demandNames(weapons, "weapon");
  for (const name of ["Fists", "Pistol"]) demand(named(weapons, name), `the weapons table has no ${name}`);
  for (const weapon of weapons)
    demand(
      BANDS.some((band) => weapon[band] !== null),
      `${weapon.name} has no range`,
    );
  for (const { name, sheet } of game.models) {
    demandOnce(
      sheet.skills.map((skill) => fold(skill.name)),
      (skill) => `${name} has the skill ${skill} twice`,
    );
  }
  if (!game.scene) return;
  const { units, up, moves, freeReactions, covered, firstRolls, rollOffs, agenda } = game.scene.turn;
  const rolled = firstRolls.map(({ model }) => model);
  demandPastModels(game, [...units.flat(), ...up, ...moves, ...freeReactions, ...covered, ...rolled], "the turn");
  demandPastModels(game, agenda.flatMap(modelsIn), "an interrupted action");
  for (const face of [...firstRolls.map((roll) => roll.face), ...rollOffs.flatMap(({ faces }) => faces)])
    demand(face >= 1 && face <= 6, `the turn has a d6 that shows ${face}`);
}
