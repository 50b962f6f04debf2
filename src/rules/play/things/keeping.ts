import { sameItem } from "../../roster-files/items.ts";
import type { Model } from "../../state/game.ts";
import { MOST_TALLIES } from "../../state/game.ts";
import { itemsOf } from "../../state/items.ts";
import { modelById } from "../../state/lookup.ts";
import { sceneOf, usualSceneName } from "../../state/pieces.ts";
import { thingsOf } from "../../state/places.ts";
import type { Step } from "../../state/rule-set.ts";
import { note } from "../../state/step.ts";
import type { Thing } from "../../state/things.ts";
import { fold, oneLine } from "../../text/names.ts";
import { attempt, Refusal } from "../../text/refusal.ts";
import { thingsIn } from "../goals/goals.ts";
import { changeItem, countOf } from "../roster/stock.ts";

/** Our ruling: a scene that is played again has the same prize, and not a second. It leaves whoever kept it before. */
function takeBack(step: Step, carrier: Model, prize: string): void {
  const { game } = step;
  const scene = sceneOf(game).name;
  // Scenes that nobody has named are all called alike.
  if (scene === usualSceneName(game) && scene !== game.bookmark?.title) return;
  const before = game.kept?.find((each) => fold(each.scene) === fold(scene) && sameItem(each.prize, prize));
  if (!before) game.kept = [...(game.kept ?? []), { scene, prize }].slice(-MOST_TALLIES);
  const holder = before && [carrier, ...game.models].find((model) => countOf(itemsOf(model), prize) > 0);
  if (holder) changeItem(game, holder, { name: prize, count: -1 });
  if (holder && holder !== carrier) note(step, "roster", `${holder.name} no longer has the ${prize} from last time.`);
}

/** The prize is an item from now on, and the doors that it opens know it by name. */
function keep(step: Step, carrier: Model, prize: Thing): void {
  const { game } = step;
  const scene = sceneOf(game);
  // Quotes mark a name off on a sheet.
  const item = { name: oneLine(prize.name.replace(/["“”„]/g, "″")), count: 1 };
  if (attempt(() => changeItem({ ...game, stock: [] }, { ...carrier }, item)) instanceof Refusal) {
    note(step, "setback", `${carrier.name} can carry no more, and does not keep ${prize.name}.`);
    return;
  }
  takeBack(step, carrier, item.name);
  changeItem(game, carrier, item);
  note(step, "roster", `${carrier.name} keeps ${prize.name}.`);
  scene.things = scene.things.filter((thing) => thing !== prize);
  scene.goals = scene.goals.filter((goal) => !thingsIn(goal).includes(prize.id));
  for (const thing of scene.things) {
    if (thing.key === prize.id) Object.assign(thing, { key: null, keyName: item.name });
    if (thing.ruling?.uncovers === prize.id) thing.ruling.uncovers = null;
  }
}

/** Puts the prizes that `leave` the scene on their carriers' sheets. A ready scenario's are only tokens. */
export function keepPrizes(step: Step, leave: (carrier: Model, prize: Thing) => boolean): void {
  const { game } = step;
  for (const prize of sceneOf(game).scenario ? [] : thingsOf(game)) {
    const carrier = prize.carrier === null ? undefined : modelById(game, prize.carrier);
    if (carrier && carrier.vitality > 0 && leave(carrier, prize)) keep(step, carrier, prize);
  }
}
