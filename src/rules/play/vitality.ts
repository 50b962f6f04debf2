import type { Model } from "../state/game.ts";
import { pieceOf } from "../state/pieces.ts";
import type { Step } from "../state/rule-set.ts";
import { standUp } from "./placing.ts";

/** Changes Vitality, within 0 and the model's maximum. `source` is credited with a wound. */
export function changeVitality(step: Step, model: Model, by: number, source?: Model): void {
  const { game } = step;
  const before = model.vitality;
  model.vitality = Math.min(model.maxVitality, Math.max(0, before + by));
  const change = model.vitality - before;
  step.events.push({ kind: "vitality", name: model.name, change, vitality: model.vitality, max: model.maxVitality });

  if (before === 0 && change > 0) standUp(game, model);
  if (change >= 0) return;
  model.played = true;
  const [own, theirs] = [pieceOf(game, model), source && pieceOf(game, source)];
  if (own) own.record.taken -= change;
  if (theirs) theirs.record.dealt -= change;
  if (model.vitality > 0) return;
  model.points = 0;
  if (theirs) theirs.record.downed++;
}
