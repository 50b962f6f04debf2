import { actionOdds, shotOdds } from "../../odds/action.ts";
import { conditionOf } from "../../play/conditions.ts";
import type { Footing, Option } from "../../state/options.ts";
import { ferriesPlayers } from "../../state/riders.ts";
import { walkOf } from "../../tactics/moves.ts";
import { SHARED_FINDERS } from "../../tactics/options.ts";
import { type Finders, WORTH } from "../../tactics/outlook.ts";
import { ESCAPE, isEscape, moveAction, moveLengthOf, movesLeft, planPulpMove } from "../moving.ts";
import { aimShot, bestShot, readyWeapons } from "../shots.ts";
import { poolFor } from "../skill-rolls.ts";
import type { PulpGame, PulpModel } from "../state.ts";
import { canPass } from "../turn-order.ts";
import { attacks, blasts, isPossible, type PulpOutlook, weaponWanted } from "./attacks.ts";
import { batches, manoeuvres } from "./batches.ts";

export function pulpFooting(game: PulpGame, model: PulpModel, using?: string | null): Footing {
  const stride = moveLengthOf(game, model);
  const left = movesLeft(game, model) > 0 && !ferriesPlayers(game, model) ? stride : 0;
  // A knife that can be thrown at a pinch does not make a shooter.
  const shoots = readyWeapons(game, model).some(({ simple, normal }) => (normal ?? simple ?? 0) > 0);
  return {
    stride,
    left,
    spare: model.points > 1 ? left : 0,
    attacks: model.points,
    flies: false,
    shoots,
    hasShot: (foe: PulpModel, range) =>
      shoots && isPossible(aimShot(game, model, foe, { weapon: weaponWanted(game, model, using), luck: false, range })),
    dent({ body }) {
      const { pool, weapon } = bestShot(game, model, 0, false, { weapon: null, luck: false });
      if (!pool || !body?.vitality) return 0;
      const { toughness: saveDice, vitality } = body;
      return (
        shotOdds({ shot: pool, saveDice, targetRank: "extra", damage: weapon.damage, vitality }).meanLossCapped /
        vitality
      );
    },
    knack: () => actionOdds(poolFor(game, model, "Agility", "normal", false)),
    walk: (to, ways) => walkOf(planPulpMove(game, moveAction(model, { to }), ways), 1),
  };
}

function escapes({ game, model }: PulpOutlook): Option[] {
  const intent = { kind: "attack", character: model.id, target: model.id, with: ESCAPE } as const;
  const held = conditionOf(game, model, "held") && isEscape(game, ESCAPE);
  return held ? [{ kind: "escape", intent, cost: 1, risk: null, worth: WORTH.escape, target: model }] : [];
}

export const PULP_FINDERS: Finders<PulpGame> = {
  batch: batches,
  manoeuvre: manoeuvres,
  attack: attacks,
  blast: blasts,
  escape: escapes,
  ...SHARED_FINDERS,
  pass: ({ game }) =>
    canPass(game) ? [{ kind: "pass", intent: { kind: "pass" }, cost: 0, risk: null, worth: WORTH.idle }] : [],
};
