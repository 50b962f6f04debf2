import type { Cell } from "../../battlefield/cells.ts";
import { distance, sameCell } from "../../battlefield/cells.ts";
import { touching } from "../../battlefield/contact.ts";
import { cellsAround, terrainAt } from "../../battlefield/field.ts";
import { highest } from "../../play/highest.ts";
import { allTheWay } from "../../state/destinations.ts";
import type { Intent } from "../../state/intents.ts";
import { attempt, Refusal } from "../../text/refusal.ts";
import { longestTeleport, teleportRange } from "../options/powers.ts";
import { planTeleport } from "../powers/actions.ts";
import { purposeOf } from "../powers/custom.ts";
import type { SuperSheet } from "../sheets/sheet.ts";
import type { SuperGame } from "../state.ts";
import { ACTION_COST } from "../state.ts";
import type { Viewpoint } from "./viewpoint.ts";
import { dangerAt, gainAt, remoteness } from "./viewpoint.ts";

/** A teleport must be this much better than a walk, since it may be needed later. */
const MARGIN = 1.15;
/** What an attack counts for if it takes a walk after the teleport, where a wall may be in the way. */
const AFTER_A_WALK = 0.8;
const CARE = 0.2;

export function teleports({ ownPowers }: SuperSheet): boolean {
  return ownPowers?.some((power) => purposeOf(power) === "travel") ?? false;
}

/** A teleport that leads to a better attack, or as good a one from a safer place, than going on foot to `walk`. */
export function bestTeleport(game: SuperGame, viewpoint: Viewpoint, walk: Cell): Intent | undefined {
  const { field, model, cell: from, rivals, figures } = viewpoint;
  const stride = model.points - 2 * ACTION_COST;
  const power = stride >= 0 && longestTeleport(game, model);
  if (!power) return undefined;

  const gainFrom = (cell: Cell, stride: number): number =>
    Math.max(
      0,
      ...rivals.map((rival) => {
        const charges = stride > 0 && remoteness(rival, cell) - 1 <= stride;
        return Math.max(gainAt(field, rival, cell), charges ? AFTER_A_WALK * rival.ours.contact : 0);
      }),
    );
  const freeAttacks = rivals
    .filter((rival) => touching(field, from, rival.cell) && !touching(field, walk, rival.cell))
    .reduce((sum, rival) => sum + rival.theirs.contact, 0);
  const toBeat = MARGIN * gainFrom(walk, 0) - freeAttacks - CARE * dangerAt(viewpoint, walk);
  const merit = (cell: Cell): number => {
    if (distance(from, cell) > teleportRange(power) || terrainAt(field, cell) === "wall") return -Infinity;
    const gain = gainFrom(cell, stride);
    if (gain === 0 || gain <= toBeat || figures.some((figure) => sameCell(figure.cell, cell))) return -Infinity;
    return gain - CARE * dangerAt(viewpoint, cell);
  };
  const best = highest(cellsAround(field, from, teleportRange(power)), merit);
  if (!best || merit(best) <= toBeat) return undefined;
  const move = { kind: "move", character: model.id, to: allTheWay(best), with: power.name } as const;
  return attempt(() => planTeleport(game, model, power, move)) instanceof Refusal ? undefined : move;
}
