import { type Destination, isModel, towards } from "../../state/destinations.ts";
import type { Intent } from "../../state/intents.ts";
import { findModel, ownerOf } from "../../state/lookup.ts";
import type { Choice, Option, OptionKind } from "../../state/options.ts";
import { actingThisRound, foesOf, rangeBetween } from "../../state/pieces.ts";
import { isHidden } from "../../state/secrets.ts";
import { WORTH } from "../../tactics/outlook.ts";
import { attempt, Refusal } from "../../text/refusal.ts";
import { moveAction, movesLeft, planPulpMove } from "../moving.ts";
import { withinReach } from "../shots.ts";
import { CENTIMETRES, isCast, type PulpGame, type PulpModel } from "../state.ts";
import { modelsUp } from "../turn-order.ts";
import type { PulpOutlook } from "./attacks.ts";

/** Of a crowd, only the first few are asked whether they can move. */
const MOVERS_TRIED = 12;

/** The foes that a whole batch can be sent against. */
const BATCH_TARGETS = 6;

/** While the GM's cast is up, all of it that has points can act together. */
function troupeOf(game: PulpGame): PulpModel[] {
  const isGms = (model: PulpModel): boolean => ownerOf(game, model) === "gm" && isCast(game, model);
  const troupe = modelsUp(game).every(isGms)
    ? actingThisRound(game).filter((model) => isGms(model) && model.points > 0)
    : [];
  return troupe.length > 1 ? troupe : [];
}

function anyCanMove({ game, scout }: PulpOutlook, models: readonly PulpModel[], to: Destination): boolean {
  return models
    .filter((model) => movesLeft(game, model) > 0)
    .slice(0, MOVERS_TRIED)
    .some(
      (model) => !(attempt(() => planPulpMove(game, moveAction(model, { to }, true), scout.ways)) instanceof Refusal),
    );
}

function forAll(kind: OptionKind, intent: Choice, worth: number, target?: PulpModel): Option {
  return { kind, intent, cost: 1, risk: null, worth, target };
}

/** Everyone fires at the nearest foe, or advances on it, or each does whichever they can. */
export function batches(outlook: PulpOutlook): Option[] {
  const { game, model } = outlook;
  const troupe = troupeOf(game);
  const foes = foesOf(game, model).filter(({ id }) => !isHidden(game, id));
  const [foe] = outlook.foes;
  if (troupe.length === 0) return [];
  const done = { ...forAll("done", { kind: "done", all: true }, WORTH.done), cost: 0 };
  if (!foe) return [done];
  const [armed, unsighted]: [PulpModel[], PulpModel[]] = [[], []];
  for (const each of troupe) {
    // It is enough to know that there are some of each.
    if (armed.length > 0 && unsighted.length >= MOVERS_TRIED) break;
    (withinReach(game, each, foes).length > 0 ? armed : unsighted).push(each);
  }
  const nearest = { kind: "nearest" } as const;
  const unmeasured = unsighted.some(
    (each) => movesLeft(game, each) > 0 && rangeBetween(game, CENTIMETRES, each, foe) === null,
  );
  const advances = anyCanMove(outlook, unsighted, nearest) || (unmeasured && outlook.supposed.includes(foe));
  const fire = { kind: "attack", all: true, nearest: true, target: foe.id } as const;
  const offers = [
    armed.length > 0 && advances && forAll("charge", { ...fire, approach: true }, WORTH.batch + 1, foe),
    armed.length > 0 && forAll("attack", fire, WORTH.batch, foe),
    (advances || anyCanMove(outlook, troupe, nearest)) &&
      forAll("advance", { kind: "move", all: true, to: nearest }, WORTH.batch - 1, foe),
  ];
  return [...offers.filter((offer) => offer !== false), done];
}

export function manoeuvres(outlook: PulpOutlook): Option[] {
  const { game } = outlook;
  const troupe = troupeOf(game);
  if (troupe.length === 0 || outlook.foes.length === 0) return [];
  const foes = outlook.foes.slice(0, BATCH_TARGETS);
  const inReach = new Set(troupe.flatMap((model) => withinReach(game, model, foes)));
  const move = (kind: OptionKind, to: Destination, foe?: PulpModel): Option[] =>
    anyCanMove(outlook, troupe, to) ? [forAll(kind, { kind: "move", all: true, to }, WORTH.idle, foe)] : [];
  return [
    ...foes
      .filter((foe) => inReach.has(foe))
      .map((foe) => forAll("attack", { kind: "attack", all: true, target: foe.id }, WORTH.idle, foe)),
    ...foes.flatMap((foe) => move("approach", towards(foe), foe)),
    ...move("cover", { kind: "cover" }),
    ...move("retreat", { kind: "away" }),
  ];
}

/** The cast spends a point each in one volley, so that each target is asked once. A player's models go one by one. */
export function together(game: PulpGame, options: readonly Option[]): Intent[] {
  const intents = options.map(({ intent }) => intent);
  const alone = options.find(
    ({ handling, blow, target, through }) => handling || (blow && (through || !isModel(target))),
  );
  if (alone) return [alone.intent];
  const deeds = intents.filter((intent) => intent.kind === "move" || intent.kind === "attack");
  const cast = deeds.length > 0 && deeds.every(({ character }) => isCast(game, findModel(game, character ?? 0)));
  return cast ? [{ kind: "volley", deeds }] : deeds;
}
