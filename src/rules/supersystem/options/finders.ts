import { gap } from "../../battlefield/contact.ts";
import { towards } from "../../state/destinations.ts";
import type { Option } from "../../state/options.ts";
import { sceneOf } from "../../state/pieces.ts";
import { moveTo } from "../../tactics/moves.ts";
import { SHARED_FINDERS } from "../../tactics/options.ts";
import { type Finders, WORTH } from "../../tactics/outlook.ts";
import { rides } from "../../tactics/riding.ts";
import { LONG_RANGE } from "../attack-pools.ts";
import { ACTION_COST, captorsOf, isHeld, type SuperGame } from "../state.ts";
import { attacks, blasts, charges, type SuperOutlook } from "./attacks.ts";
import { aids, teleports } from "./powers.ts";

/** A grab is worth one try before the attack, since the grabber can be fought anyway. Any other hold is worth every try. */
function escapes({ game, model }: SuperOutlook): Option[] {
  const { spent } = sceneOf(game).turn;
  return (model.points < ACTION_COST && !game.scene?.free ? [] : captorsOf(game, model)).map((captor) => {
    const free = !spent && model.points >= 2 * ACTION_COST;
    const worth = free ? WORTH.freeEscape : captor === model ? WORTH.escape : WORTH.idle;
    const intent = { kind: "attack", character: model.id, target: captor.id, with: "escape" } as const;
    return { kind: "escape", intent, cost: ACTION_COST, risk: null, worth, target: captor };
  });
}

function followUp(outlook: SuperOutlook): Option[] {
  const { field, scene } = outlook.game;
  const shot = outlook.footing.attacks === 0 && scene?.lastShot;
  if (!field || !shot || gap(field, shot.from, shot.to) <= LONG_RANGE) return [];
  return moveTo(outlook, "follow-up", towards(shot.to), WORTH.advance);
}

/** A shooter can step up or back, and still fire. */
function sidesteps(outlook: SuperOutlook): Option[] {
  const { game, footing } = outlook;
  if (!game.field || !footing.shoots || footing.spare === 0) return [];
  return (["nearest", "away"] as const).flatMap((kind) =>
    moveTo(outlook, "sidestep", { kind }, WORTH.idle, footing.spare),
  );
}

export const SUPER_FINDERS: Finders<SuperGame> = {
  attack: attacks,
  blast: blasts,
  charge: charges,
  aid: aids,
  escape: escapes,
  "follow-up": followUp,
  ...SHARED_FINDERS,
  board: (outlook) => (isHeld(outlook.game, outlook.model) ? [] : rides(outlook)),
  sidestep: sidesteps,
  teleport: teleports,
};
