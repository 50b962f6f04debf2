import { poolText } from "../../../rules/dice/goals.ts";
import { coverCounts, inCover } from "../../../rules/play/moving/cover.ts";
import { itemsIn } from "../../../rules/roster-files/items.ts";
import { membersOf, modelById, modelsById } from "../../../rules/state/lookup.ts";
import { inPlay, isInPlay, sceneOf } from "../../../rules/state/pieces.ts";
import { capOf, teamRating } from "../../../rules/supersystem/cap.ts";
import type { OwnPower } from "../../../rules/supersystem/powers/custom.ts";
import { ownPowerSentence, ownPowerText, usesOf, whyText } from "../../../rules/supersystem/powers/custom.ts";
import { usesLeft } from "../../../rules/supersystem/powers/effects.ts";
import { ATTRIBUTES, attackPowerOf } from "../../../rules/supersystem/powers/standard.ts";
import { ratingOf } from "../../../rules/supersystem/rating.ts";
import { activeModel } from "../../../rules/supersystem/round.ts";
import { powersOf } from "../../../rules/supersystem/sheets/format.ts";
import { primaryDamage } from "../../../rules/supersystem/sheets/sheet.ts";
import type { SuperModel } from "../../../rules/supersystem/state.ts";
import { holdersOf, isHeld, type SuperGame } from "../../../rules/supersystem/state.ts";
import { plain, subtext } from "../../message/markdown.ts";
import type { GameView } from "../game-view.ts";
import { itemLines } from "../items.ts";
import { measured, turnLines } from "./card.ts";

function usesText(game: SuperGame, model: SuperModel, power: OwnPower): string {
  const left = usesLeft(game, model, power);
  return left < usesOf(power) ? ` Uses left: ${left}.` : "";
}

export const superSystemView: GameView<SuperGame> = {
  firstSteps: [
    "1. Each player takes a character: `/character sample` or `/character create`.",
    "2. `/scene start` begins the battle. From there, buttons are enough.",
  ],

  vitals: (game, model) =>
    `♥ ${model.vitality}/${model.maxVitality} · ${isInPlay(game, model) && !game.scene?.free ? `${model.points}/` : ""}${model.sheet.ap} AP`,

  sheet(game, model) {
    const { sheet } = model;
    const pools = ATTRIBUTES.map(({ key, name }) => `${name} **${poolText(sheet[key])}**`);
    const primary = primaryDamage(sheet);
    return [
      pools.slice(0, 2).join(" · "),
      pools.slice(2, 4).join(" · "),
      pools.slice(4).join(" · "),
      `Damage **${poolText(primary)}**${primary === sheet.close ? "" : `, or ${poolText(sheet.close)} in close combat`}`,
      `Rating **${ratingOf(sheet)}**, by our estimate`,
      ...powersOf(sheet).map((power) => `✦ ${plain(power)}`),
      ...(sheet.ownPowers ?? []).flatMap((power) => [
        `✦ ${plain(ownPowerText(power))}`,
        subtext(plain(ownPowerSentence(power) + usesText(game, model, power))),
      ]),
      ...sheet.otherPowers.flatMap((power) => {
        const why = whyText(power);
        return [`✧ ${plain(power)} (text only)`, ...(why ? [subtext(plain(why))] : [])];
      }),
      ...itemLines(itemsIn(sheet)),
    ];
  },

  summary: (_, { sheet }) =>
    `Stk ${poolText(sheet.strike)} · Dge ${poolText(sheet.dodge)} · Tou ${poolText(sheet.toughness)} · Dmg ${poolText(primaryDamage(sheet))}${attackPowerOf(sheet) ? ` ${attackPowerOf(sheet)}` : ""}`,

  aboutTeam(game, team) {
    const { leader } = team;
    const named = leader === null ? undefined : modelById(game, leader);
    const cap = capOf(game, team);
    const secret = membersOf(game, team).some(({ masked }) => masked);
    return [
      `Leader: ${named ? plain(named.name) : "whoever has the best Sense"}`,
      ...(secret ? [] : [`Rating: ${teamRating(game, team)}${cap === null ? "" : `, of a cap of ${cap}`}`]),
    ];
  },

  weapons: () => [],
  turnLines,
  done: "End turn",
  shoot: "Shoot",
  actsOnCard: false,
  costText: ({ cost }) => (cost > 0 ? `${cost} AP` : ""),
  wholeTurn: ({ intent }, _, expected) =>
    intent.kind === "attack" ? { kind: "do", expected, shortcut: { ...intent, endTurn: true } } : undefined,
  wholeTurnLabel: ({ name }) => `${name} & end`,
  ranges: measured,
  roundNote: (game, model) =>
    `${!game.field && coverCounts(game) && inCover(game, model) ? " · in cover" : ""}${holdersOf(game, model).length > 0 ? " · held" : ""}${sceneOf(game).turn.acted.includes(model.id) ? " ✓" : ""}`,

  marks(game) {
    const { turn } = sceneOf(game);
    const model = activeModel(game);
    return {
      active: model ? [model] : [],
      acted: modelsById(game, turn.acted),
      held: inPlay(game).filter((other) => isHeld(game, other)),
    };
  },
};
