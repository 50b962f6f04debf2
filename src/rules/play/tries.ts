import type { Game, Model, Try } from "../state/game.ts";
import type { Named } from "../text/names.ts";
import { referToGm, refuse } from "../text/refusal.ts";

/*
 * Our ruling: a try in free play costs no points, so each model gets one at each thing.
 * To try again it must risk its Luck, or find another way and ask the GM.
 */

export function hasTried({ scene }: Game, model: Model, target: number | null | undefined, how: Try["how"]): boolean {
  const tried = (scene?.free && scene.tried) || [];
  return tried.some((each) => each.model === model.id && each.target === target && each.how === how);
}

export function noteTried(game: Game, model: Model, target: number, how: Try["how"]): void {
  const { scene } = game;
  if (scene?.free && !hasTried(game, model, target, how))
    scene.tried = [...(scene.tried ?? []), { model: model.id, target, how }];
}

const TRIED = { use: "tried", force: "tried force on", aid: "done what they can for" };

export function requireUntried(
  game: Game,
  model: Model,
  target: Named & { id: number },
  how: keyof typeof TRIED,
  luck?: boolean | null,
): void {
  if (!hasTried(game, model, target.id, how) || (luck && model.luck > 0)) return;
  const lucky = model.luck > 0 ? ` Or ${model.name} can risk some Luck on another try, with luck:True.` : "";
  const why = `${model.name} has ${TRIED[how]} ${target.name} already. Somebody else can try.${lucky}`;
  if (game.selfRun) refuse(why, `More… on the card lists what is left for ${model.name}.`);
  referToGm(why, `To try it another way, use /act with target:${target.name}, and the GM will rule on it.`);
}
