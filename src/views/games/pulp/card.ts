import { moveLengthOf, movesLeft } from "../../../rules/pulp/moving.ts";
import { pointsOf, unitOf } from "../../../rules/pulp/points.ts";
import type { PulpGame, PulpModel } from "../../../rules/pulp/state.ts";
import { ownerOf } from "../../../rules/state/lookup.ts";
import { foesOf, sceneOf } from "../../../rules/state/pieces.ts";
import { namesOf } from "../../../rules/text/names.ts";
import { listed } from "../../../rules/text/refusal.ts";
import { bold, counted, subtext } from "../../message/markdown.ts";

function headline(game: PulpGame, up: readonly PulpModel[]): string {
  const [first] = up;
  const who = `▶️ ${listed(namesOf(up).map(bold), "and", up.length > 3 ? 2 : 3)} ${up.length > 1 ? "are" : "is"} up`;
  const points = `**${counted(pointsOf(up), "point")}**`;
  if (!first) return who;
  if (up.length === 1)
    return `${who}: ${points}, ${counted(movesLeft(game, first), "move")}${game.field || first.masked ? "" : ` of ${moveLengthOf(game, first)} cm`}`;
  if (unitOf(game, first).length === up.length) return `${who}: ${points} to share`;
  return `${who}: ${up.every((model) => model.points === first.points) ? "" : "at most "}${points} each`;
}

/** With no map, whether any of these models has foes and no range yet. */
function anyUnmeasured(game: PulpGame, models: readonly PulpModel[]): boolean {
  const measured = new Set<number>();
  for (const { between } of sceneOf(game).ranges) measured.add(between[0]).add(between[1]);
  return !game.field && models.some((model) => !measured.has(model.id) && foesOf(game, model).length > 0);
}

export function turnLines(game: PulpGame, up: readonly PulpModel[]): string[] {
  const unmeasured = up.length > 1 && up.every((model) => ownerOf(game, model) === "gm") && anyUnmeasured(game, up);
  return [
    headline(game, up),
    ...(unmeasured ? [subtext("Some have no range yet. `/gm place at:12` states it for a whole group.")] : []),
  ];
}
