import { reachable } from "../../../rules/battlefield/paths.ts";
import { poolText } from "../../../rules/dice/goals.ts";
import { coverCounts, inCover } from "../../../rules/play/moving/cover.ts";
import { membersOf, modelById, modelsById } from "../../../rules/state/lookup.ts";
import { cellOf, groundFor, inPlay, isInPlay, sceneOf } from "../../../rules/state/pieces.ts";
import { capOf, teamRating } from "../../../rules/supersystem/cap.ts";
import type { OwnPower } from "../../../rules/supersystem/powers/custom.ts";
import { ownPowerSentence, ownPowerText, usesOf, whyText } from "../../../rules/supersystem/powers/custom.ts";
import { usesLeft } from "../../../rules/supersystem/powers/effects.ts";
import { ATTRIBUTES, attackPowerOf, flies } from "../../../rules/supersystem/powers/standard.ts";
import { ratingOf } from "../../../rules/supersystem/rating.ts";
import { activeModel } from "../../../rules/supersystem/round.ts";
import { powersOf } from "../../../rules/supersystem/sheets/format.ts";
import { primaryDamage } from "../../../rules/supersystem/sheets/sheet.ts";
import type { SuperModel } from "../../../rules/supersystem/state.ts";
import { ACTION_COST, holdersOf, isHeld, type SuperGame } from "../../../rules/supersystem/state.ts";
import { plain, subtext } from "../../message/markdown.ts";
import type { GameView } from "../game-view.ts";
import { superMoves, turnCard } from "./card.ts";
import { isShooter, superFooting } from "./options.ts";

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
    `♥ ${model.vitality}/${model.maxVitality} · ${isInPlay(game, model) ? `${model.points}/` : ""}${model.sheet.ap} AP`,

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
  turn: turnCard,
  finerMoves: superMoves,
  footing: superFooting,
  shoots: (_, model) => isShooter(model),
  roundNote: (game, model) =>
    `${!game.field && coverCounts(game) && inCover(game, model) ? " · in cover" : ""}${holdersOf(game, model).length > 0 ? " · held" : ""}${sceneOf(game).turn.acted.includes(model.id) ? " ✓" : ""}`,

  marks(game) {
    const { turn } = sceneOf(game);
    const model = activeModel(game);
    const from = model && !isHeld(game, model) && cellOf(game, model);
    const routes =
      from && game.field ? reachable(groundFor(game, game.field, model, flies(model.sheet)), from, model.points) : [];
    const spare = model && !turn.attacked ? model.points - ACTION_COST : 0;
    return {
      active: model ? [model] : [],
      acted: modelsById(game, turn.acted),
      held: inPlay(game).filter((other) => isHeld(game, other)),
      reach: routes.map(({ to }) => to),
      reachAndAttack: routes.filter(({ length }) => length <= spare).map(({ to }) => to),
    };
  },
};
