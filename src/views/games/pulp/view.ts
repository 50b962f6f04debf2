import { distanceText } from "../../../rules/battlefield/distances.ts";
import { inCover } from "../../../rules/play/moving/cover.ts";
import { itemised, purseOf } from "../../../rules/pulp/budget.ts";
import { weaponText } from "../../../rules/pulp/gear/armoury.ts";
import { weaponUsesLeft } from "../../../rules/pulp/gear/uses.ts";
import { carried, countsAs, itemsOn } from "../../../rules/pulp/gear/weapons.ts";
import { strideOf } from "../../../rules/pulp/moving.ts";
import { squadsOf } from "../../../rules/pulp/points.ts";
import { savePool } from "../../../rules/pulp/saves.ts";
import { costOf } from "../../../rules/pulp/sheets/sheet.ts";
import { CENTIMETRES, type PulpGame, type PulpModel } from "../../../rules/pulp/state.ts";
import { modelsUp } from "../../../rules/pulp/turn-order.ts";
import { itemsIn, itemText } from "../../../rules/roster-files/items.ts";
import { membersOf, teamOf } from "../../../rules/state/lookup.ts";
import { actingThisRound, isInPlay } from "../../../rules/state/pieces.ts";
import { namesOf } from "../../../rules/text/names.ts";
import { capitalised, counted, plain, subtext } from "../../message/markdown.ts";
import { nameList } from "../../message/telling.ts";
import type { GameView } from "../game-view.ts";
import { itemLines } from "../items.ts";
import { turnLines } from "./card.ts";
import { rolledAs } from "./dice.ts";

function skillsText({ sheet }: PulpModel): string {
  const skills = sheet.skills.map(({ name, level }) => `${plain(name)} ${level}`);
  if (sheet.rank === "extra") skills.push(skills.length > 0 ? "the rest 2" : "2 in everything");
  return skills.join(" · ") || "no skills yet";
}

function luckText({ luck, maxLuck }: PulpModel): string {
  return maxLuck > 0 ? ` · Luck ${luck}/${maxLuck}` : "";
}

function gearLines(game: PulpGame, model: PulpModel): string[] {
  const weapons = carried(game.weapons, model.sheet).map((weapon) => {
    const own = itemsIn(model.sheet).flatMap((item) =>
      countsAs(game.weapons, item.name) === weapon ? itemText(item) : [],
    );
    const name = own.join(", ") || weapon.name;
    return `✦ ${plain(weaponText({ ...weapon, name }))}${weapon.uses ? ` (${weaponUsesLeft(game, model, weapon)} left)` : ""}`;
  });
  return [...weapons, ...itemLines(itemsOn(game.weapons, model.sheet))];
}

export const pulpView: GameView<PulpGame> = {
  firstSteps: [
    "1. Each player takes a Hero: `/character sample` or `/character create`.",
    "2. The GM opens a ready-made story from `/gm adventure`, or tells their own with `/say`.",
    "3. Players try things with `/act`, and the GM names the difficulty. `/scene start` plays a fight in turns.",
  ],

  vitals: (game, model) =>
    `♥ ${model.vitality}/${model.maxVitality}${luckText(model)}${isInPlay(game, model) && !game.scene?.free ? ` · ${model.points} AP` : ""}`,

  sheet: (game, model) => [
    `${capitalised(model.sheet.rank)}: ${skillsText(model)}`,
    `Moves ${strideOf(model)} cm · saves with ${counted(savePool(model).dice, "die", "dice")}`,
    ...gearLines(game, model),
    ...(purseOf(game, teamOf(game, model)) ? [subtext(plain(itemised(model.sheet)))] : []),
  ],

  summary: (game, model) =>
    `${capitalised(model.sheet.rank)}${purseOf(game, teamOf(game, model)) ? `, ${costOf(model.sheet).total} points` : ""}: ${skillsText(model)}`,

  aboutTeam(game, team) {
    const purse = purseOf(game, team);
    const squads = squadsOf(game, membersOf(game, team)).filter((squad) => squad.length > 1);
    const balance =
      purse &&
      (purse.spent > purse.budget ? `${purse.spent - purse.budget} over budget` : `${purse.budget - purse.spent} left`);
    return [
      ...(purse ? [`Points: ${purse.spent} of ${purse.budget} spent, ${balance}`] : []),
      ...squads.map((squad) => `Squad: ${nameList(namesOf(squad))}`),
    ];
  },

  weapons: (game) => game.weapons.map((weapon) => plain(weaponText(weapon))),
  turnLines,
  done: "Done",
  shoot: "Fire at",
  actsOnCard: true,
  costText: ({ walk, blow }) =>
    blow?.pool
      ? `${rolledAs(blow.pool)}: ${counted(blow.pool.dice, "die", "dice")}`
      : walk
        ? distanceText(CENTIMETRES, walk.length)
        : "",
  wholeTurn: ({ kind, intent }, model, expected) =>
    kind === "attack" && intent.kind === "attack" && model.points > 1
      ? { kind: "all-out", expected, model: model.id, target: intent.target }
      : undefined,
  wholeTurnLabel: ({ whom }) => `All points on ${whom}`,
  roundNote: (game, model) =>
    `${!game.field && inCover(game, model) ? " · in cover" : ""}${model.sheet.rank === "extra" || model.maxLuck === 0 ? "" : ` · 🍀${model.luck}`}${model.points > 0 ? ` · ${model.points} AP` : " ✓"}`,

  marks: (game) => ({
    active: modelsUp(game),
    acted: actingThisRound(game).filter(({ points }) => points === 0),
    held: [],
  }),
};
